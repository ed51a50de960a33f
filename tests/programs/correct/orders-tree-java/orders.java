// A balanced tree in delivery order, and an array by id.
import java.io.*;
import java.util.*;

class Orders {
    static class Order implements Comparable<Order> {
        int id, priority;
        boolean toGo;
        String items;

        public int compareTo(Order other) {
            if (priority != other.priority) return Integer.compare(priority, other.priority);
            if (toGo != other.toGo) return toGo ? -1 : 1;
            return Integer.compare(id, other.id);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        int operations = Integer.parseInt(in.readLine().trim());
        Order[] byId = new Order[100001];
        TreeSet<Order> pending = new TreeSet<>();
        for (int i = 0; i < operations; i++) {
            String[] words = in.readLine().trim().split(" ", 5);
            int id = Integer.parseInt(words[1]);
            if (words[0].equals("I")) {
                Order order = new Order();
                order.id = id;
                order.priority = Integer.parseInt(words[2]);
                order.toGo = words[3].equals("true");
                order.items = words[4];
                byId[id] = order;
                pending.add(order);
            } else if (words[0].equals("E")) {
                pending.remove(byId[id]);
            } else {
                Order changed = byId[id];
                pending.remove(changed);
                changed.toGo = true;
                pending.add(changed);
            }
        }
        StringBuilder out = new StringBuilder();
        while (!pending.isEmpty()) {
            Order next = pending.pollFirst();
            out.append(next.id + " " + next.toGo + " " + next.items + "\n");
        }
        System.out.print(out);
    }
}
