package entrega;

import java.io.*;
import java.util.StringTokenizer;

class Input {
    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private StringTokenizer line = new StringTokenizer("");

    String word() {
        try {
            while (!line.hasMoreTokens()) {
                String next = reader.readLine();
                if (next == null) return null;
                line = new StringTokenizer(next);
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return line.nextToken();
    }

    long number() {
        return Long.parseLong(word());
    }

    String restOfLine() {
        return line.nextToken("\n").trim();
    }
}
