//! A source file as numbered, coloured lines.
//!
//! The colours come from the lexer that reads imports and finds copies. A highlighter with grammars would take minutes
//! over a large class.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::lexer::{Kind, Lexer, Syntax, Token};
use crate::report::visible::markup;

const C: &str = "alignas alignof and auto bool break case catch char class concept const const_cast constexpr \
    continue decltype default delete do double dynamic_cast else enum explicit extern false final float for friend \
    goto if inline int long mutable namespace new noexcept not NULL nullptr operator or override private protected \
    public register reinterpret_cast requires return short signed size_t sizeof static static_assert static_cast \
    struct switch template this throw true try typedef typeid typename union unsigned using virtual void volatile while";
const JAVA: &str = "abstract assert boolean break byte case catch char class continue default do double else enum \
    extends false final finally float for if implements import instanceof int interface long native new null package \
    private protected public record return sealed short static super switch synchronized this throw throws transient \
    true try var void volatile while yield";
const PYTHON: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return self try while with yield";
const RUST: &str = "as async await break const continue crate dyn else enum extern false fn for if impl in let loop \
    match mod move mut pub ref return self Self static struct super trait true type unsafe use where while";

fn keywords(syntax: Syntax) -> &'static HashSet<&'static str, foldhash::fast::RandomState> {
    static SETS: LazyLock<[HashSet<&str, foldhash::fast::RandomState>; 4]> =
        LazyLock::new(|| [C, JAVA, PYTHON, RUST].map(|words| words.split(' ').collect()));
    &SETS[match syntax {
        Syntax::C => 0,
        Syntax::Java => 1,
        Syntax::Python => 2,
        Syntax::Rust => 3,
    }]
}

/// The markup of each line of the file at `path`.
pub(super) fn lines(path: &str, text: &str) -> Vec<String> {
    let syntax = Syntax::of(path);
    let mut lines = vec![String::new()];
    let mut done = 0;
    for token in Lexer::new(text, syntax).with_comments() {
        let Some(class) = class(&token, text, syntax) else { continue };
        push(&mut lines, &text[done..token.at], None);
        push(&mut lines, token.text, Some(class));
        done = token.at + token.text.len();
    }
    push(&mut lines, &text[done..], None);
    lines.pop_if(|last| last.is_empty());
    lines
}

/// The token's class in `code.css`, if it has a colour.
fn class(token: &Token, text: &str, syntax: Syntax) -> Option<&'static str> {
    let (before, after) = (&text[..token.at], &text[token.at + token.text.len()..]);
    match token.kind {
        Kind::Comment => Some("c"),
        Kind::Quoted => Some("s"),
        Kind::Number => Some("n"),
        Kind::Mark if syntax == Syntax::C && token.text == "#" => Some("k"),
        Kind::Word if before.ends_with('#') || keywords(syntax).contains(token.text) => Some("k"),
        Kind::Word if after.starts_with('(') => Some("f"),
        Kind::Word if token.text.starts_with(char::is_uppercase) => Some("t"),
        Kind::Word | Kind::Mark | Kind::LineEnd => None,
    }
}

/// Adds `text`, which may span lines. Tabs stay, and anything else that is invisible is spelled out.
fn push(lines: &mut Vec<String>, text: &str, class: Option<&str>) {
    for (index, part) in text.split('\n').enumerate() {
        if index > 0 {
            lines.push(String::new());
        }
        let part = part.trim_end_matches('\r');
        let Some(line) = lines.last_mut().filter(|_| !part.is_empty()) else { continue };
        line.extend(class.into_iter().flat_map(|class| ["<span class=", class, ">"]));
        if part.bytes().all(|b| matches!(b, b' '..=b'~' | b'\t') && !b"<>&\"".contains(&b)) {
            line.push_str(part);
        } else {
            line.push_str(&part.split('\t').map(markup).collect::<Vec<_>>().join("\t"));
        }
        line.extend(class.map(|_| "</span>"));
    }
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn a_token_that_spans_lines_is_closed_on_each() {
        assert_eq!(
            lines("a.cpp", "/* <b>\r\n\n*/\tint f(\"é\u{202E}\");\n"),
            [
                "<span class=c>/* &lt;b&gt;</span>",
                "",
                "<span class=c>*/</span>\t<span class=k>int</span> <span class=f>f</span>(<span class=s>&quot;é&lt;U+202E&gt;&quot;</span>);",
            ]
        );
    }

    #[test]
    fn each_language_has_its_own_keywords() {
        assert_eq!(
            lines("a.py", "def int # x"),
            ["<span class=k>def</span> int <span class=c># x</span>"]
        );
        assert_eq!(lines("a.c", "def int"), ["def <span class=k>int</span>"]);
    }
}
