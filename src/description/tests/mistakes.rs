use super::{Description, samples, source};
use crate::description::Part;

#[test]
fn a_mistake_is_located_and_explained() {
    const LIST: &str = "N\na[N]";
    const VALUES: &str = "N = 1..9; a = 1..9";
    // The layout, the values, a rule, the text from the mistake's place on, and part of the message.
    #[rustfmt::skip]
    let mistakes = [
        ("", "", "", "", "the layout is empty"),
        ("N\nrepeat N\na", VALUES, "", "repeat N\na", "needs indented lines"),
        ("N\n  a", VALUES, "", "a", "does not line up"),
        ("N\nrepeat\n  a", VALUES, "", "repeat\n  a", "say where `repeat` ends"),
        ("N\nrepeat n\n  a", VALUES, "", "n\n  a", "did you mean `N`?"),
        ("repeat N\n  a\nN", VALUES, "", "N\n  a\nN", "not known yet"),
        ("N\na[N][N]", VALUES, "", "a[N][N]", "for a grid"),
        ("N\na ... a", VALUES, "", "... a", "write `a[N]`"),
        ("N\n<a>", VALUES, "", "<a>", "without the signs"),
        ("N\nprise", "N = 1..9; price = 1..9", "", "price", "did you mean `prise`?"),
        ("N\nold(a)", VALUES, "", "a", "nothing makes `a` present"),
        (LIST, "N = 1..9; a = 1..2N", "", "N", "expected a sign"),
        (LIST, "N = 1..9; a = 10..N", "", "10..N", "no number fits"),
        (LIST, "N = 1-9; a = 1", "", "1-9", "write a range as `1..9`"),
        (LIST, "N = [1, 100]; a = 1", "", "[1, 100]", "write a range as `1..100`"),
        (LIST, "N = 1..1.000.000; a = 1", "", "1.000.000", "separators of thousands"),
        (LIST, "N = 1..9; a = 1..100.000", "", "1..100.000", "write `100000` for a whole number"),
        (LIST, "N = 1..9; a = 0 <= a <= 2.500", "", "0 <= a <= 2.500", "or `0.000` at the other end"),
        (LIST, "N = int; a = 1", "", "int", "write a range such as"),
        (LIST, "N = 1.0..9.0; a = 1", "", "N]", "a whole number is needed"),
        (LIST, "N = 1..9; a = [a-z", "", "[a-z", "not closed"),
        (LIST, "N = 1..9; a = [a-z]{1,M}", "", "M}", "`M` is not in `values`"),
        (LIST, "N = 1..9; a = 1..10^40", "", "1..10^40", "past 10^30"),
        (LIST, "N = 10^9..10^10; a = 1", "", "a[N]", "even the smallest input"),
        ("N\na[N]\nK", "N = 1..9; a = 1..9; K = 1..a", "", "a", "such as `max(a)`"),
        (LIST, VALUES, "a > 9", "a > 9", "can never hold"),
        (LIST, VALUES, "a < b", "b", "`b` is not in `values`"),
        (LIST, VALUES, "uniqe(a)", "uniqe(a)", "did you mean `unique`?"),
        (LIST, VALUES, "unique(N)", "unique(N)", "in a `repeat` or a list"),
        (LIST, VALUES, "connected(a, a)", "connected(a, a)", "as in `connected(V, u, v)`"),
        ("N\na[N]\nb[N]", "N = 1..9; a = 1..9; b = 1..9", "a < b", "a < b", "no point of the layout"),
    ];
    for (layout, values, rule, from, said) in mistakes {
        let source = source(layout, values, &[rule][..usize::from(!rule.is_empty())]);
        let mistake = Description::parse(&source).expect_err(said);
        let text = match mistake.part {
            Part::Name(index) => &source.values[index].0,
            Part::Value(index) => &source.values[index].1,
            Part::Rule(index) => &source.rules[index],
            _ => &source.layout,
        };
        assert!(
            &text[mistake.offset..] == from && mistake.message.contains(said),
            "{said}: {mistake:?}"
        );
    }
}

#[test]
fn what_is_too_deep_or_too_long_is_refused() {
    let nested: String = (0..50).map(|depth| format!("{}repeat 1\n", " ".repeat(depth))).collect();
    let refusal = |layout: &str, value: &str| {
        Description::parse(&source(layout, &format!("a = {value}"), &[])).unwrap_err().message
    };
    assert!(refusal(&nested, "1").contains("at most 10 deep"));
    assert!(refusal("a", &format!("1..{}1", "(".repeat(5000))).contains("too long"));
    assert!(refusal("a", &format!("[a]{}", "(".repeat(400))).contains("at most 10 deep"));
    assert!(refusal(&"a ".repeat(1000), "1").contains("at most 500 words"));
    assert!(refusal(&"a ".repeat(100_000), "1").contains("limit of 10000 bytes"));
}

/// Each sample with one piece of its text swapped for another: it is refused, or what it generates is valid.
#[test]
fn a_damaged_description_is_refused_or_works() {
    let pieces = [
        "",
        " ",
        "\n",
        "\n  ",
        "0",
        "-",
        "..",
        "(",
        "]",
        "|",
        "N",
        "row",
        "*",
        "ñ",
        "until end",
        ",",
        "10^18",
        "\"",
    ];
    let (mut state, mut worked) = (1_u64, 0);
    let mut below = |count: usize| {
        state = crate::description::state::scramble(state + 1) >> 1;
        state as usize % count
    };
    for (_, sample) in samples().iter().cycle().take(1500) {
        let mut source = sample.source().clone();
        let values = source.values.iter_mut().map(|(_, text)| text);
        let mut texts: Vec<_> =
            values.chain(&mut source.rules).chain([&mut source.layout]).collect();
        let text = texts.swap_remove(below(texts.len() + 2).min(texts.len() - 1));
        let at = below(text.len());
        text.replace_range(at..text.len().min(at + below(3)), pieces[below(pieces.len())]);
        let Ok(description) = Description::parse(&source) else { continue };
        let profile = &description.profiles()[below(description.profiles().len())].name;
        if let Ok(input) = description.generate(profile, 2 + below(5) as u64, 1) {
            assert_eq!(description.validate(&input), Ok(()), "{source:?}\n{input}");
            worked += 1;
        }
    }
    assert!(worked > 200, "{worked}");
}
