//! `cotejo copies`, and its part in `grade`, through the real binary.

mod command;
mod grading;

use crate::course::{Course, repository};

/// A comment that only the copy and its source have.
const MISSPELT: &str = "# recieve the ordres zzyzx";

fn program(path: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/programs/correct/{path}"))).unwrap()
}

/// Ana and Beto have one program for `orders`, and Beto's has Windows line ends and other spacing. All else differs.
fn course() -> Course {
    let course = Course::new();
    course.pair("orders/1", "1\n1\nI 1 5 false Pizza\n", "1 false Pizza\n");
    course.run(&words("gen events --size 3 --case cases/events-1")).expect(0, &[]);
    let shared = format!("{MISSPELT}\n{}", program("orders-lazy-python/orders.py"));
    course
        .write("class/Ana Núñez/orders.py", format!("# Ana Nunez\n{shared}print('<b>mine</b>')\n"));
    course.write("class/Ana Núñez/events.py", program("events-sort-python/events.py"));
    let disguised = shared.replace(", ", ",").replace("    ", "\t").replace('\n', "\r\n");
    course.write("class/=Beto/src/Orders.py", disguised + "print('<b>mine</b>')\r\n");
    course.write("class/Caro/orders.py", program("orders-dict-python/orders.py"));
    course.write("class/Dani/orders.py", "print(1)\n");
    course
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
