//! What each word of a language is to the comparison. Every other word is a name.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::lexer::Syntax;

/// What a reserved word says about a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Part of the program's structure.
    Keyword,
    /// A basic type. One is easily changed for another, so all count as one.
    Type,
    /// A word that can be added or removed without changing what the program does.
    Modifier,
}

const C: [&str; 3] = [
    "break case catch class continue default delete do else enum false for goto if namespace new \
     nullptr NULL operator return sizeof struct switch template this throw true try typedef \
     typename union using while",
    "auto bool char double float int int32_t int64_t long short signed size_t string uint32_t \
     uint64_t unsigned void",
    "const constexpr explicit extern inline noexcept override private protected public register \
     static virtual volatile",
];

const JAVA: [&str; 3] = [
    "assert break case catch class continue default do else enum extends false finally for if \
     implements import instanceof interface new null package return super switch this throw \
     throws true try while",
    "boolean Boolean byte char Character double Double float Float int Integer long Long short \
     String var void",
    "abstract final private protected public static synchronized volatile",
];

const PYTHON: [&str; 3] = [
    "and as assert break class continue def del elif else except False finally for from global if \
     import in is lambda None nonlocal not or raise return self True try while with yield",
    "bool float int str",
    "pass",
];

const RUST: [&str; 3] = [
    "as break continue dyn else enum false fn for if impl in let loop match mod move return self \
     Self struct trait true type use where while",
    "bool char f32 f64 i8 i16 i32 i64 i128 isize str String u8 u16 u32 u64 u128 usize",
    "const mut pub ref static",
];

/// The reserved words of a language.
pub(super) fn roles(syntax: Syntax) -> &'static HashMap<&'static str, Role> {
    static ROLES: LazyLock<[HashMap<&str, Role>; 4]> = LazyLock::new(|| {
        [C, JAVA, PYTHON, RUST].map(|lists| {
            let lists = lists.into_iter().zip([Role::Keyword, Role::Type, Role::Modifier]);
            lists.flat_map(|(words, role)| words.split(' ').map(move |word| (word, role))).collect()
        })
    });
    &ROLES[match syntax {
        Syntax::C => 0,
        Syntax::Java => 1,
        Syntax::Python => 2,
        Syntax::Rust => 3,
    }]
}
