//! The normal form, unused code and tiling.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::copies::passages::{RUN, Runs, tiles};
use crate::copies::program::{Program, Template};
use crate::copies::{Aliases, Class, Source, Work, compare};

fn work(path: &str, text: &str) -> Work {
    let files = vec![Source { path: path.into(), text: text.into() }];
    Work { name: path.into(), past: false, files, programs: vec![vec![0]] }
}

fn program(work: &Work) -> Program<'_> {
    Program::new(0, work, 0, &Template::default())
}

fn shapes(path: &str, text: &str) -> Vec<u32> {
    program(&work(path, text)).atoms.iter().map(|atom| atom.shape).collect()
}

#[test]
fn cheap_disguises_leave_the_same_shapes() {
    for (path, plain, disguised) in [
        ("a.c", "f(); g();", "f(); int d = 1; if (0) { h(); } d++; g(); d = d * 2;"),
        ("a.py", "f()\ng()\n", "f()\nd = 1\nif False:\n  h()\ng()\n"),
        ("a.cpp", "int main() { f(); }", "using namespace std; int main() { f(); }"),
        ("a.c", "for (i = 0; i < n; i++) f(i);", "k = 0; while (k < m) { g(k); k = k + 1; }"),
        (
            "a.c",
            "for (;a;++i) for (;b;j--) if (c) f(); else g(); h(i, j);",
            "while (a) { while (b) { if (c) { f(); } else { g(); } j -= 1; } i++; } h(i, j);",
        ),
        (
            "a.cpp",
            "int n = p.x; cout << n;",
            "#include <map>\nconst long long n = this->p->x; std::cout << n;",
        ),
        (
            "a.cpp",
            "int main() { return 0; }",
            "int a() { b(); } int b() { a(); } int main() { return 0; }",
        ),
        (
            "A.java",
            "class A { void main() { } }",
            "import a.b;\npublic class B { class C { C() { } } static void main() { } int f() { } }",
        ),
        (
            "a.py",
            "def f(a):\n  return g(a, 1)\nf(2)\n",
            "import os\ndef no():\n\tyield 1\ndef h(b):\n\t'''Doc.'''\n\t# c\n\treturn g(b,\n  1)\n\nh(3)\n",
        ),
        (
            "a.rs",
            "fn main() { let a = 1; f(a); }",
            "use a::{b};\npub fn no() -> u8 { 1 }\nfn main() { let mut b = 2; f(b); }",
        ),
    ] {
        assert_eq!(shapes(path, plain), shapes(path, disguised), "{disguised}");
    }
}

#[test]
fn code_that_may_run_is_kept() {
    for (path, text) in [
        ("a.h", "int f() { return 1; }"),
        ("a.cpp", "int g() { return 1; } int f() { g(); } int main() { sort(f); }"),
        ("a.cpp", "int main() { REP(i, n) { return 1; } }"),
        ("a.cpp", "struct A { bool operator<(A b) { return 1; } }; int main() { }"),
        ("a.cpp", "#define N 5\n#define F(x) x\nint main() { return 1; }"),
        ("A.java", "class A { int compareTo(A b) { return 1; } void main() { } }"),
        ("a.py", "def f():\n  for x in g(1):\n    return 1\nf()\n"),
        ("a.rs", "fn main() { match x { Some(y) => { return 1; } } }"),
        ("a.rs", "fn main() { match x { A::B(y) => { return 1; } } }"),
        ("a.rs", "fn main() { let Some(y) = x else { return 1; }; }"),
    ] {
        assert!(shapes(path, text).contains(&shapes(path, "return")[0]), "{text}");
    }
}

/// Against the definition: tiles are equal and apart, and leave no equal run free in both.
#[test]
fn tiling_is_sound_and_complete() {
    let mut random = Pcg32::new(3, 1);
    let mut found = 0;
    for _ in 0..100 {
        let works = [(); 2].map(|()| {
            let marks: String =
                (0..200).map(|_| ["*", "?"][random.next_u32() as usize % 2]).collect();
            work("a.c", &marks)
        });
        let [a, b] = [&works[0], &works[1]].map(program);
        let [mut x, mut y] =
            [&a, &b].map(|it| Vec::from_iter(it.atoms.iter().map(|it| Some(it.shape))));
        for tile in tiles(&Runs::new(&a), &Runs::new(&b)) {
            assert!(tile.length >= RUN && x[tile.atoms(0)].iter().all(Option::is_some));
            assert_eq!(x[tile.atoms(0)], y[tile.atoms(1)]);
            x[tile.atoms(0)].fill(None);
            y[tile.atoms(1)].fill(None);
            found += 1;
        }
        let mut free = x.windows(RUN).filter(|run| run.iter().all(Option::is_some));
        assert!(!free.any(|run| y.windows(RUN).any(|other| other == run)));
    }
    assert!(found > 300);
}

#[test]
fn any_text_can_be_compared_and_has_its_passages_within_its_lines() {
    let pieces: Vec<&str> =
        "for|(|)|{|}|;|else|a|main|class|\n|\n  |\"|'''|/*|*/|#|\\\n|+|=|1|ñ|def |:|import |@"
            .split('|')
            .collect();
    let mut random = Pcg32::new(5, 1);
    for round in 0..200 {
        let mut text = || -> String {
            (0..300)
                .map(|_| pieces[random.next_u32() as usize % pieces.len()].to_owned() + " ")
                .collect()
        };
        let (path, first, second) = (["a.c", "a.java", "a.py", "a.rs"][round % 4], text(), text());
        let two = || {
            let mut both = work(path, &first);
            both.files.extend(work(path, &second).files);
            Work { programs: vec![vec![0, 1]], ..both }
        };
        let works = vec![two(), two(), work(path, "")];
        let class =
            Class { problems: vec![String::new()], works, closest: true, ..Class::default() };
        let copies = compare(&class, |scored| assert!((0.0..=1.0001).contains(&scored.score)));
        let copies = Aliases::new([path].into_iter()).apply(&copies);
        for found in copies.pairs.iter().flat_map(|pair| &pair.matches) {
            for span in found.passages.iter().map(|passage| passage.spans[0]) {
                let text = &copies.listings[found.listings[0]].files[span.file].text;
                assert!(span.first <= span.last && span.last <= text.split('\n').count());
            }
        }
    }
}

#[test]
fn the_end_of_a_loop_does_not_span_its_body() {
    let work = work("a.c", "for (;; i++) {\nf(i);\ng();\n}\nh();");
    let program = program(&work);
    let span = program.span(program.atoms.len() - 8..program.atoms.len());
    assert_eq!((span.first, span.last), (4, 5));
}
