use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Lexer, Syntax};

fn split(source: &str, syntax: Syntax) -> String {
    let tokens: Vec<_> = Lexer::new(source, syntax).with_comments().map(|it| it.text).collect();
    tokens.join("·")
}

#[test]
fn each_language_has_its_own_literals_and_comments() {
    for (syntax, source, tokens) in [
        (Syntax::C, "año+=1'000.5f;// it's", "año·+·=·1'000.5f·;·// it's"),
        (Syntax::C, r#"R"x(a)"b)x" '\'' /* /* */ z"#, r#"R"x(a)"b)x"·'\''·/* /* */·z"#),
        (Syntax::C, "\"open\nnext", "\"open·\n·next"),
        (Syntax::Java, "s=\"\"\"\n\"a\"\n\"\"\";", "s·=·\"\"\"\n\"a\"\n\"\"\"·;"),
        (Syntax::Python, "a//b \\\n'''x\n''' # c", "a·/·/·b·'''x\n'''·# c"),
        (Syntax::Rust, "&'a 'ñ' 0..n /* /* */ */", "&·'·a·'ñ'·0·.·.·n·/* /* */ */"),
        (Syntax::Rust, "r#\"a\"b\"# r#fn", "r#\"a\"b\"#·r·#·fn"),
    ] {
        assert_eq!(split(source, syntax), tokens);
    }
}

#[test]
fn any_text_is_read_whole() {
    let pieces: Vec<char> = "\"\"''//**#\n \u{a0}\\ñRr(1.".chars().collect();
    let mut random = Pcg32::new(1, 1);
    for _ in 0..2000 {
        let source: String =
            (0..24).map(|_| pieces[random.next_u32() as usize % pieces.len()]).collect();
        let ink = |text: &str| text.replace(|c: char| c.is_whitespace() || "·\\".contains(c), "");
        for syntax in [Syntax::C, Syntax::Java, Syntax::Python, Syntax::Rust] {
            assert_eq!(ink(&split(&source, syntax)), ink(&source));
        }
    }
}
