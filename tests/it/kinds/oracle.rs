//! The plainest solution of each problem, which shares nothing with the real ones. Each takes a valid input with one header number on a line.

use std::collections::{BTreeMap, HashSet};

pub fn solve(kind: &str, input: &str) -> String {
    match kind {
        "orders" => orders(input, |_| true),
        "events" => events(input, |rows| rows.sort_by_key(|row| number(row[1]))),
        _ => streets(input, |street| [street[3], street[5], -street[4], street[2]]),
    }
}

pub fn number(word: &str) -> i64 {
    word.parse().unwrap()
}

/// The words of each line after the header's.
pub fn rows(input: &str, header: usize) -> Vec<Vec<&str>> {
    input.lines().skip(header).map(|line| line.split(' ').collect()).collect()
}

/// `change` is what `C` does to an order's to-go flag.
pub fn orders(input: &str, change: fn(bool) -> bool) -> String {
    let mut pending = BTreeMap::new();
    for row in rows(input, 2) {
        let id = number(row[1]);
        match row[0] {
            "I" => _ = pending.insert(id, (number(row[2]), row[3] == "true", row[4])),
            "E" => _ = pending.remove(&id),
            _ => _ = pending.entry(id).and_modify(|order| order.1 = change(order.1)),
        }
    }
    let mut pending: Vec<_> = pending.into_iter().collect();
    pending.sort_by_key(|(id, (priority, to_go, _))| (*priority, !to_go, *id));
    pending.iter().map(|(id, (_, to_go, items))| format!("{id} {to_go} {items}\n")).collect()
}

pub fn events(input: &str, sort: fn(&mut Vec<Vec<&str>>)) -> String {
    let mut rows = rows(input, 1);
    sort(&mut rows);
    let line = |row: &Vec<&str>| match row[0] {
        "keyboard" => format!("[{}]\n", number(row[3]) as u8 as char),
        _ => format!("({},{})\n", row[3], row[4]),
    };
    rows.iter().map(line).collect()
}

/// Prim's algorithm, where the solver uses Kruskal's. O(B·L).
pub fn streets(input: &str, key: fn(&[i64]) -> [i64; 4]) -> String {
    let mut streets: Vec<Vec<i64>> =
        rows(input, 2).iter().map(|row| row.iter().map(|word| number(word)).collect()).collect();
    let mut inside: HashSet<i64> = streets.iter().take(1).map(|street| street[0]).collect();
    streets.sort_by_key(|street| key(street));
    let mut chosen = Vec::new();
    while let Some(at) =
        streets.iter().position(|street| inside.contains(&street[0]) != inside.contains(&street[1]))
    {
        inside.extend(&streets[at][..2]);
        chosen.push(at);
    }
    chosen.sort_unstable();
    let sum = |column: usize| chosen.iter().map(|at| streets[*at][column]).sum::<i64>();
    let mean = (sum(5) as f64 / chosen.len().max(1) as f64).round_ties_even();
    let line =
        |at: &usize| streets[*at].iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let lines: String = chosen.iter().map(line).collect();
    format!(
        "{lines}Distancia total a reparar: {}\nEstado promedio de las calles reparadas: {mean}\n",
        sum(3)
    )
}
