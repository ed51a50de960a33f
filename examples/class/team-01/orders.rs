use std::collections::HashMap;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut pending = HashMap::new();
    for line in input.lines() {
        match line.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["I", id, priority, to_go, items @ ..] => {
                let order = (priority.parse::<i32>().unwrap(), *to_go != "true", items.join(" "));
                pending.insert(id.parse::<u32>().unwrap(), order);
            }
            ["E", id] => drop(pending.remove(&id.parse().unwrap())),
            ["C", id] => pending.get_mut(&id.parse().unwrap()).unwrap().1 = false,
            _ => {}
        }
    }
    let mut orders: Vec<_> = pending.into_iter().collect();
    orders.sort_by_key(|(id, (priority, eat_in, _))| (*priority, *eat_in, *id));
    for (id, (_, eat_in, items)) in orders {
        println!("{id} {} {items}", !eat_in);
    }
}
