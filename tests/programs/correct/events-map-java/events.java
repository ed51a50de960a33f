// A tree of the levels in use, each with its queue.
import java.io.*;
import java.util.*;

class Events {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        in.readLine();
        Map<Integer, ArrayDeque<String>> levels = new TreeMap<>();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.trim().split(" ");
            int priority = Integer.parseInt(words[1]);
            long timestamp = Long.parseLong(words[2]);
            String text;
            if (words[0].equals("keyboard")) {
                text = "[" + (char) Integer.parseInt(words[3]) + "]";
            } else {
                text = "(" + Integer.parseInt(words[3]) + "," + Integer.parseInt(words[4]) + ")";
            }
            levels.computeIfAbsent(priority, level -> new ArrayDeque<>()).addLast(text);
        }
        StringBuilder out = new StringBuilder();
        for (ArrayDeque<String> queue : levels.values()) {
            for (String text : queue) out.append(text).append('\n');
        }
        System.out.print(out);
    }
}
