use std::collections::HashMap;
use std::io;

fn root(parent: &mut HashMap<i64, i64>, mut label: i64) -> i64 {
    while let Some(&up) = parent.get(&label) {
        if let Some(&above) = parent.get(&up) {
            parent.insert(label, above);
        }
        label = up;
    }
    label
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut streets: Vec<&[i64]> = numbers[2..].chunks(6).collect();
    streets.sort_by_key(|s| (s[3], s[5], -s[4], s[2]));
    let mut parent = HashMap::new();
    let (mut total, mut conditions) = (0, 0);
    for s in streets {
        let (a, b) = (root(&mut parent, s[0]), root(&mut parent, s[1]));
        if a != b {
            parent.insert(a, b);
            println!("{} {} {} {} {} {}", s[0], s[1], s[2], s[3], s[4], s[5]);
            total += s[3];
            conditions += s[5];
        }
    }
    let mean = conditions as f64 / parent.len().max(1) as f64;
    println!("Distancia total a reparar: {total}");
    println!("Estado promedio de las calles reparadas: {}", mean.round());
}
