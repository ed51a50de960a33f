//! Random C programs, each of which can be written plainly or in disguise.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::copies::{Source, Work};

pub struct Writer {
    random: Pcg32,
    /// Starts every name.
    prefix: String,
    disguised: bool,
}

impl Writer {
    /// One `seed` gives one program. Each `disguise` above 0 writes it in another way.
    pub fn new(seed: u64, disguise: u64) -> Self {
        let prefix = format!("s{seed}d{disguise}");
        Self { random: Pcg32::new(seed, 7), prefix, disguised: disguise > 0 }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn name(&mut self) -> String {
        let number = self.below(6);
        format!("{}v{number}", self.prefix)
    }

    fn expression(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 2 } else { 6 }) {
            0 => self.name(),
            1 => self.below(12).to_string(),
            2 => format!("{}[{}]", self.name(), self.expression(depth - 1)),
            3 => format!("({})", self.expression(depth - 1)),
            _ => {
                let sign = ["+", "*", "/", "%", "<", "&", "^"][self.below(7)];
                format!("{} {sign} {}", self.expression(depth - 1), self.expression(depth - 1))
            }
        }
    }

    fn statement(&mut self) -> String {
        let (name, condition, sort) = (self.name(), self.expression(2), self.below(3));
        let body = format!("{} = {};", self.name(), self.expression(2));
        match (sort, self.disguised) {
            (0, false) => format!("for ({name} = 0; {condition}; {name}++) {body}\n"),
            (0, true) => {
                format!("{name} = 0;\nwhile ({condition})\n{{\n{body}\n{name} += 1;\n}}\n")
            }
            (1, false) => format!("if ({condition}) {body}\n"),
            (1, true) => format!("// my own idea\nif ({condition}) {{\n\t{body}\n}}\n"),
            _ => body + "\n",
        }
    }

    /// Some functions, and the calls to them.
    pub fn functions(&mut self, count: usize) -> (String, String) {
        let (mut functions, mut calls) = (Vec::new(), String::new());
        for number in 0..count {
            let mut statements: Vec<String> = (0..6).map(|_| self.statement()).collect();
            if self.disguised && number % 2 == 0 {
                statements.swap(0, 1);
            }
            functions.push(format!(
                "void {}f{number}() {{\n{}}}\n",
                self.prefix,
                statements.concat()
            ));
            calls += &format!("{}f{number}();\n", self.prefix);
        }
        if self.disguised {
            functions.reverse();
        }
        (functions.concat(), calls)
    }
}

/// A program of `functions` functions, which also uses the `given` ones.
///
/// In disguise it is renamed, reformatted and reordered, has other loops and comments, is padded with
/// code that it never calls, and is split in two files.
pub fn work(seed: u64, disguise: u64, functions: usize, given: &(String, String)) -> Work {
    let (own, calls) = Writer::new(seed, disguise).functions(functions);
    let main = format!("int main() {{\n{}{calls}}}\n", given.1);
    let files = match disguise {
        0 => vec![("main.c", format!("{}{own}{main}", given.0))],
        _ => {
            let padding = Writer::new(1000 * seed + disguise, 0).functions(8).0;
            vec![("a.c", main), ("b.h", format!("{padding}{own}{}", given.0))]
        }
    };
    let files: Vec<Source> =
        files.into_iter().map(|(path, text)| Source { path: path.into(), text }).collect();
    let programs = vec![(0..files.len()).collect()];
    Work { name: format!("{seed}.{disguise}"), past: false, files, programs }
}
