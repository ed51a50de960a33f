use super::{described, sample, samples};

#[test]
fn a_fault_names_its_line_its_value_and_the_bound_or_rule() {
    #[rustfmt::skip]
    let faults = [
        ("cheapest", "2\n1 5\n3 5\n1", "line 3: `id` is 3, outside `1..N` (here 1..2)"),
        ("cheapest", "2\n1 5\n1 1001\n1", "line 3: `price` is 1001, outside `1..1000`"),
        ("cheapest", "2\n1 5\n1 5\n2", "line 4: `K` is 2, outside `1..min(100, distinct(id))` (here 1)"),
        ("cheapest", "1\n1 5.5\n1", "line 2: expected `price` (a whole number in `1..1000`), found `5.5`"),
        ("cheapest", "1\n1 5 7\n1", "line 2: expected the end of the line, found `7`"),
        ("cheapest", "1\n1\n1", "line 2: expected `price` (a whole number in `1..1000`), found the end of the line `1`"),
        ("cheapest", "1\n1 5\n1\n\n1", "line 5: expected the end of the input, found `1`"),
        ("cheapest", "3\n1 5\n\n", "line 2: the input ends after 1 of the 3 rows of `repeat N`"),
        ("library", "1\nfind 4", "line 2: expected `ADD id title` or `FIND id` or `COUNT`, found `find`"),
        ("library", "1\nADD 4 año", "line 2: expected `title` (`[A-Za-z_]{1,100}`), found `año`"),
        ("roads", "2 1\n0\n1 2 3 road", "line 2: the line ends after 1 of the 2 values of `height[V]`"),
        ("roads", "2 1\n0 0\n1 1 3 road", "line 3: this line breaks `u != v`: `u` is 1 and `v` is 1"),
        ("roads", "2 2\n0 0\n1 2 3 road\n2 1 3 road", "line 4: `u` is 2 and `v` is 1 for the second time; that breaks `unique(u, v)`"),
        ("roads", "4 3\n0 0 0 0\n1 2 3 road\n2 3 3 road\n1 3 3 road", "line 5: the graph is in 2 pieces; that breaks `connected(V, u, v)`"),
        ("streets", "2\n1\n1 2 1 1 1 1\n", ""),
        ("streets", "3\n2\n1 2 1 1 1 1\n8 9 2 1 1 1", "line 4: the edges name 4 vertices, not 3; that breaks `connected(B, from, to)`"),
        ("tree", "3\n0 1\n1 0\n1\n0 0", "line 3: this edge closes a cycle; that breaks `tree(N, a, b)`"),
        ("tasks", "3 3\n1 2\n2 1\n2 3", "line 3: this edge is on a cycle; that breaks `acyclic(N, before, after)`"),
        ("kitchen", "2\nORDER 1 a b\nORDER 1 c", "line 3: `id` is 1, which is already present; that breaks `new(id)`"),
        ("kitchen", "3\nORDER 1 a\nSERVE 1\nASK 1", "line 4: `id` is 1, which is not present; that breaks `old(id)`"),
        ("kitchen", "3\nORDER 1 a\nSERVE 1\nORDER 1 b", ""),
        ("kitchen", "1\nUNDO", "line 2: this line breaks `count(UNDO) < count(ORDER)`: it comes to 0"),
        ("flights", "2\nRoma\nLima\n1\nRoma Oslo 9:05 1.5", "line 5: expected `to` (`among(city)`), found `Oslo`"),
        ("flights", "2\nRoma\nLima\n1\nRoma Lima 09:05 1.500", ""),
        ("flights", "2\nRoma\nLima\n1\nRoma Lima 9:05 1.505", "line 5: expected `price` (a number with at most 2 decimals in `0.00..999.99`), found `1.505`"),
        ("maze", "2 3\n.#.\n..", "line 3: expected `line` (`[.#]{C}` (here 3 characters)), found `..`"),
        ("several", "2\n2 1\n1 2\n2 1\n2 1", ""),
        ("sentinel", "1 2\n0 1\n", "line 2: the input ends before `repeat until 0 0` does"),
        ("search", "2 1\n5 4\n1 2 0", "line 2: `a` is 4, after 5; that breaks `sorted(a)`"),
        ("shares", "2 5\n1 2", "line 2: the input up to here breaks `sum(share) == S`: `S` is 5 and it comes to 3"),
        ("ranking", "", "line 1: the count of `repeat 1..10^4 until end` is 0, outside `1..10^4`"),
        ("missions", "2\n1 5 2 0\n2 7 0\n6", "line 4: `C` is 6, outside `max(city)..50` (here 7..50)"),
    ];
    for (name, input, expected) in faults {
        assert_eq!(
            sample(name).validate(input).err().map(|fault| fault.to_string()).unwrap_or_default(),
            expected,
            "{input}"
        );
    }
}

#[test]
fn spacing_and_line_ends_do_not_matter() {
    for (name, description) in samples() {
        let input = description.generate("random", 6, 1).unwrap();
        let spaced = if name == "kitchen" { input.clone() } else { input.replace(' ', " \t ") };
        let variants = [
            input.replace('\n', "\r\n"),
            input.replace('\n', "\r"),
            spaced.replace('\n', " \n\n  "),
            format!("\u{feff}\n{}", input.trim_end()),
        ];
        for variant in variants {
            assert_eq!(description.validate(&variant), Ok(()), "{name}: {variant:?}");
        }
    }
}

#[test]
fn a_claimed_count_costs_nothing() {
    let huge = described(
        "V E\nrepeat E\n  u v",
        "V = 1..10^18; E = 0..10^18; u = 1..V; v = 1..V",
        &["connected(V, u, v)"],
    );
    assert!(
        huge.validate("1000000000000000000 1\n1 999999999999999999")
            .unwrap_err()
            .message
            .contains("pieces")
    );
    let empty = described("N K\nrepeat N\n  a[K]", "N = 1..10^18; K = 0..5; a = 1..5", &[]);
    assert!(empty.validate("1000000000000000000 0").is_err());
    assert_eq!(empty.validate("2 0\n\n"), Ok(()));
}

#[test]
fn values_may_be_written_as_statements_do() {
    #[rustfmt::skip]
    let forms = [
        ("1 <= x <= 2·10^5", "200000", "200001"), ("0 < x < 1e3", "999", "0"), ("-2^63..2^64-1", "18446744073709551615", "18446744073709551616"),
        ("1 … 1_000", "+1000", "1001"), ("−5..5", "-5", "-6"), ("( | ) | [ | ]", "[", "x"), ("New York | New | C++", "New York", "York"),
        ("x | y | 01", "01", "1"), ("-1 | 5..7", "-1", "0"), ("-1.5..1.5", "-.5", "1.55"), ("[ñáa-z]+", "ñandá", "Ña"), (".+", "a b, c", ""),
        ("(a|ab)(c|bcd)d?", "abcd", "abd"), ("(a*)*b", "aaab", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"), ("[a-z]{0,3}", "", "abcd"),
        ("'a|b' | c", "a|b", "a"), ("[()]{2..4}", "(()", "("), ("^\\d+$ | none", "none", "1n"),
    ];
    for (form, valid, invalid) in forms {
        let source = super::Source {
            values: vec![("x".into(), form.into())],
            ..super::source("x", "", &[])
        };
        let description = super::Description::parse(&source)
            .unwrap_or_else(|mistake| panic!("{form}: {mistake}"));
        assert_eq!(
            (description.validate(valid), description.validate(invalid).is_err()),
            (Ok(()), true),
            "{form}"
        );
        assert_eq!(description.check_generation(), Ok(()), "{form}");
    }
}

/// Every directed graph on four vertices, against a transitive closure.
#[test]
fn rules_about_graphs_agree_with_a_naive_check() {
    let rules = ["connected(V, u, v)", "tree(V, u, v)", "acyclic(V, u, v)"];
    let descriptions = rules.map(|rule| {
        described("V E\nrepeat E\n  u v", "V = 4; E = 0..12; u = 0..3; v = 0..3", &[rule])
    });
    let pairs: Vec<_> = (0..16).map(|pair| (pair / 4, pair % 4)).filter(|(u, v)| u != v).collect();
    for chosen in 0..1 << 12 {
        let edges: Vec<(usize, usize)> =
            (0..12).filter(|at| chosen >> at & 1 == 1).map(|at| pairs[at]).collect();
        let closure = |both_ways: bool| {
            let mut reach: [[bool; 4]; 4] = std::array::from_fn(|u| {
                std::array::from_fn(|v| {
                    edges.contains(&(u, v)) || both_ways && edges.contains(&(v, u))
                })
            });
            (0..64)
                .map(|step| (step / 16, step / 4 % 4, step % 4))
                .for_each(|(k, u, v)| reach[u][v] |= reach[u][k] && reach[k][v]);
            reach
        };
        let connected = closure(true)[0][1..] == [true; 3];
        let expected =
            [connected, connected && edges.len() == 3, (0..4).all(|u| !closure(false)[u][u])];
        let input = edges
            .iter()
            .fold(format!("4 {}\n", edges.len()), |text, (u, v)| format!("{text}{u} {v}\n"));
        assert_eq!(
            descriptions.each_ref().map(|each| each.validate(&input).is_ok()),
            expected,
            "{input}"
        );
    }
}
