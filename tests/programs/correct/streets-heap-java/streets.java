// Kruskal's algorithm, taking the streets from a heap, with union by size.
import java.io.*;
import java.util.*;

class Streets {
    static int[] parent;

    static int root(int label) {
        while (parent[label] > 0) label = parent[label];
        return label;
    }

    static long read(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (long) in.nval;
    }

    // A street is from, to, id, distance, flow and condition.
    static int compare(long[] a, long[] b) {
        if (a[3] != b[3]) return Long.compare(a[3], b[3]);
        if (a[5] != b[5]) return Long.compare(a[5], b[5]);
        if (a[4] != b[4]) return Long.compare(b[4], a[4]);
        return Long.compare(a[2], b[2]);
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int districts = (int) read(in), count = (int) read(in);
        PriorityQueue<long[]> streets = new PriorityQueue<>(Streets::compare);
        for (int i = 0; i < count; i++) {
            streets.add(new long[] {read(in), read(in), read(in), read(in), read(in), read(in)});
        }
        parent = new int[1000001];
        Arrays.fill(parent, -1);
        StringBuilder out = new StringBuilder();
        long total = 0, conditions = 0;
        while (!streets.isEmpty()) {
            long[] s = streets.poll();
            int a = root((int) s[0]), b = root((int) s[1]);
            if (a == b) continue;
            int large = parent[a] < parent[b] ? a : b, small = a + b - large;
            parent[large] += parent[small];
            parent[small] = large;
            out.append(s[0] + " " + s[1] + " " + s[2] + " " + s[3] + " " + s[4] + " " + s[5] + "\n");
            total += s[3];
            conditions += s[5];
        }
        long mean = districts == 1 ? 0 : Math.round((double) conditions / (districts - 1));
        System.out.print(out);
        System.out.println("Distancia total a reparar: " + total);
        System.out.println("Estado promedio de las calles reparadas: " + mean);
    }
}
