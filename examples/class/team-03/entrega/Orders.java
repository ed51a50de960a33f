package entrega;

import java.util.*;

public class Orders {
    static class Order {
        long id;
        int priority;
        boolean toGo;
        String items;
    }

    public static void main(String[] args) {
        Input in = new Input();
        in.number();
        Map<Long, Order> pending = new HashMap<>();
        for (long left = in.number(); left > 0; left--) {
            String letter = in.word();
            long id = in.number();
            if (letter.equals("I")) {
                Order order = new Order();
                order.id = id;
                order.priority = (int) in.number();
                order.toGo = Boolean.parseBoolean(in.word());
                order.items = in.restOfLine();
                pending.put(id, order);
            } else if (letter.equals("C")) {
                pending.get(id).toGo = !pending.get(id).toGo;
            } else {
                pending.remove(id);
            }
        }
        List<Order> orders = new ArrayList<>(pending.values());
        orders.sort(Comparator.<Order>comparingInt(o -> o.priority).thenComparing(o -> !o.toGo).thenComparing(o -> o.id));
        StringBuilder out = new StringBuilder();
        for (Order o : orders) out.append(o.id).append(' ').append(o.toGo).append(' ').append(o.items).append('\n');
        System.out.print(out);
    }
}
