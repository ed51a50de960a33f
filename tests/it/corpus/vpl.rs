//! VPL's `.cases` files.

use cotejo::compare::matches;
use cotejo::results::Criterion;

use super::*;

fn load(text: &str) -> Corpus {
    Tree::new(&[("tests/p/vpl_evaluate.cases", text)]).load("tests")
}

#[test]
fn each_case_has_its_input_arguments_and_comparison() {
    let corpus = load(
        "# Sums\r\nTime limit = 2,5\r\n\r\nCase = a/b\r\nInput =2\r\nx = 3\r\nOutput = 5\r\n\r\n\
         case=exact\nprogram arguments = -v 'a b'\nmultiline end = END\ninput=\noutput=1\nEND\n\
         output=\"Hola,\n mundo\"\nfail message = Mal\ny peor\n\
         case =\ninput=7\noutput=Es primo\ntime limit = 1\n",
    );
    assert_eq!(listed(&corpus), "p/3:p p/a-b:p p/exact:p");
    let [words, numbers, exact] = &corpus.cases[..] else { panic!() };
    assert_eq!((texts(numbers).0.as_str(), numbers.limits.time_ms), ("2\nx = 3\n", 2500));
    assert_eq!((texts(exact).0.as_str(), words.limits.time_ms), ("\noutput=1\n", 1000));
    assert_eq!(exact.arguments, ["-v", "a b"]);
    for (case, right, wrong) in [
        (numbers, "La suma es 5\n", "2 + 3 = 5\n"),
        (exact, "Hola,\n mundo\n", "Hola,\nmundo\n"),
        (words, "7 es primo.\n", "primo\n"),
    ] {
        let passes = |output: &str| matches(&texts(case).1, output.as_bytes(), &case.compare);
        assert!(passes(right) && !passes(wrong), "{}", case.name);
    }
}

#[test]
fn grade_reductions_become_weights_or_all_or_nothing() {
    let with = |first: &str, second: &str| {
        let case = |name, lost| format!("case={name}\noutput=1\ngrade reduction={lost}\n");
        load(&(case("a", first) + &case("b", second)))
    };
    for corpus in [with("75%", "25%"), with("7.5", "2.5")] {
        assert_eq!([corpus.cases[0].points, corpus.cases[1].points], [1.5, 0.5]);
    }
    let by = Criterion::Cases { names: vec!["p/a".into(), "p/b".into()], all_or_nothing: true };
    assert_eq!(with("100%", "100%").problems[0].rubric.items[0].by, by);
    assert_says(&with("100%", "50%").broken[0].fault.message, "add up to 150%");
}

#[test]
fn what_cotejo_cannot_do_is_refused_by_name() {
    for (lines, name) in [
        ("output = /^5$/i", "regular expressions"),
        ("output = 5\noutput = cinco", "several outputs"),
        ("output = 5\nexpected exit code = 3", "`expected exit code`"),
        ("output = 5\nprogram to run = x.sh", "`program to run`"),
        ("output = 5\nvariation = a", "`variation`"),
        ("ouput = 5", "no statement of VPL"),
        ("input = 5", "has no `output`"),
    ] {
        let corpus = load(&format!("case = fine\noutput = 1\ncase = other\n{lines}\n"));
        assert_eq!((corpus.cases.len(), corpus.broken[0].problem.as_deref()), (0, Some("p")));
        assert_says(&corpus.broken[0].fault.message, name);
    }
}
