package entrega;

import java.util.TreeMap;

public class Events {
    public static void main(String[] args) {
        Input in = new Input();
        in.number();
        TreeMap<Long, StringBuilder> levels = new TreeMap<>();
        for (String type = in.word(); type != null; type = in.word()) {
            StringBuilder level = levels.computeIfAbsent(in.number(), priority -> new StringBuilder());
            in.word();
            if (type.equals("keyboard") || type.equals("teclado")) {
                level.append('[').append((char) in.number()).append("]\n");
            } else {
                level.append('(').append(in.number()).append(',').append(in.number()).append(")\n");
            }
        }
        System.out.print(String.join("", levels.values()));
    }
}
