use std::io;

fn main() {
    let mut events = Vec::new();
    for line in io::stdin().lines() {
        let line = line.unwrap();
        let numbers: Vec<i64> = line.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        match numbers[..] {
            [priority, _, code] => events.push((priority, format!("[{}]", code as u8 as char))),
            [priority, _, x, y] => events.push((priority, format!("({x},{y})"))),
            _ => {}
        }
    }
    events.sort_by_key(|event| event.0);
    for (_, text) in events {
        println!("{text}");
    }
}
