//! Standard headers: the one that is worth precompiling, and the ones that a program forgot.

use std::sync::Arc;

use tempfile::TempDir;

use super::driver::driver;
use crate::cache::KeyBuilder;
use crate::submission::opening_includes;
use crate::toolchain::artifact;
use crate::toolchain::build::Variant;
use crate::toolchain::find::words;
use crate::toolchain::settings::Feature;
use crate::toolchain::workspace::Workspace;

/// The name of the precompiled header in its folder.
pub(super) const PRECOMPILED: &str = "opening.h";

/// Making it takes about as long as it saves in this many builds.
const WORTH_MAKING: usize = 5;

/// Standard headers whose order makes no difference, because none defines a macro that another looks at.
const ORDER_FREE: &str = "algorithm array bits/stdc++.h bitset cassert cctype cfloat chrono climits cmath cstddef \
    cstdint cstdio cstdlib cstring ctime deque exception fstream functional iomanip iostream istream iterator limits \
    list map memory numeric ostream queue random set sstream stack stdexcept string tuple unordered_map unordered_set \
    utility vector assert.h ctype.h float.h limits.h math.h stddef.h stdint.h stdio.h stdlib.h string.h time.h";

/// A folder with a precompiled header that the entry file itself opens with. Any other header would let a program
/// compile that otherwise does not.
pub(super) fn precompiled(workspace: &Workspace<'_>) -> Option<Arc<TempDir>> {
    if !workspace.host.settings.uses(Feature::Precompiling)
        || workspace.build.variant != Variant::Plain
    {
        return None;
    }
    // clang refuses a precompiled header that has moved from where it was made.
    if workspace.toolchain.is_clang() {
        return None;
    }
    let opening = opening_includes(workspace.build.sources.files.get(&workspace.build.entry)?);
    let opening: Vec<_> = opening
        .into_iter()
        .take_while(|name| ORDER_FREE.split(' ').any(|free| free == *name))
        .collect();
    let header =
        ["bits/stdc++.h", "iostream"].into_iter().find(|header| opening.contains(header))?;
    let key = KeyBuilder::new("precompiled header").key(workspace.identity).bytes(header).finish();
    workspace.host.shared_files(key, || {
        if workspace.host.programs() < WORTH_MAKING {
            return None;
        }
        // On a workspace of its own, where no student's file can stand in for a system header.
        let blank = workspace.blank().ok()?;
        artifact::write(
            &blank.output_folder(),
            PRECOMPILED,
            format!("#include <{header}>\n").as_bytes(),
        )
        .ok()?;
        let mut command = driver(&blank);
        command.extend(words(&["-x", "c++-header", &format!("{}/{PRECOMPILED}", Workspace::OUT)]));
        blank.run(command, None).ok().filter(|step| step.succeeded)?;
        artifact::pack(&blank.output_folder()).ok()
    })
}

/// Names that gcc does not trace to their header by itself, with that header in C++ and in C.
const DECLARED_IN: [(&str, &str, &str); 12] = [
    (
        "cmath",
        "math.h",
        "sqrt pow round lround floor ceil fabs log log2 log10 exp sin cos fmod hypot INFINITY M_PI",
    ),
    (
        "climits",
        "limits.h",
        "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULLONG_MAX",
    ),
    ("cfloat", "float.h", "DBL_MAX DBL_MIN FLT_MAX FLT_MIN"),
    (
        "cstdint",
        "stdint.h",
        "uint8_t uint16_t uint32_t uint64_t int64_t INT32_MAX INT64_MAX UINT32_MAX UINT64_MAX",
    ),
    ("cstring", "string.h", "strlen strcmp strcpy strncpy strtok memset memcpy memmove"),
    ("cassert", "assert.h", "assert"),
    (
        "algorithm",
        "",
        "sort stable_sort reverse find max_element min_element unique push_heap pop_heap make_heap",
    ),
    ("iomanip", "", "setprecision setw setfill"),
    ("limits", "", "numeric_limits"),
    (
        "sstream",
        "",
        "stringstream istringstream ostringstream basic_stringstream basic_istringstream",
    ),
    ("functional", "", "function"),
    ("memory", "", "unique_ptr shared_ptr make_unique make_shared"),
];

/// Headers that gcc names by itself and clang does not, with what they declare.
const CONTAINERS: [(&str, &str); 12] = [
    ("array", "array"),
    ("bitset", "bitset"),
    ("deque", "deque"),
    ("fstream", "ifstream ofstream basic_ifstream basic_ofstream"),
    ("list", "list"),
    ("map", "map multimap"),
    ("queue", "queue priority_queue"),
    ("set", "set multiset"),
    ("stack", "stack"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("vector", "vector"),
];

/// How each compiler says that it does not know a name.
const GCC_SIGNS: [&str; 4] = ["declared", "not a member of", "does not name a", "incomplete type"];
const CLANG_SIGNS: [&str; 5] = [
    "undeclared identifier",
    "in namespace 'std'",
    "no template named",
    "undefined template",
    "unknown type name",
];

/// The standard headers that would declare what the compiler's `log` misses.
pub(super) fn missing(log: &str, cpp: bool) -> Vec<String> {
    let mut headers = Vec::new();
    for line in log.lines() {
        let notes = ["is defined in header", "include the header <"];
        if line.contains("note: ") && notes.iter().any(|sign| line.contains(sign)) {
            headers.extend(
                line.split_once('<')
                    .and_then(|(_, rest)| rest.split_once('>'))
                    .map(|(name, _)| name),
            );
        } else if let Some((_, error)) = line.split_once("error: ")
            && GCC_SIGNS.iter().chain(&CLANG_SIGNS).any(|sign| error.contains(sign))
        {
            let quoted = error.split(['‘', '’', '\'']).nth(1).unwrap_or_default();
            let name =
                quoted.trim_start_matches("std::").split([' ', '<']).next().unwrap_or_default();
            let row = DECLARED_IN
                .iter()
                .find(|(_, _, names)| names.split(' ').any(|known| known == name));
            headers.extend(row.map(|&(in_cpp, in_c, _)| if cpp { in_cpp } else { in_c }));
            if cpp && CLANG_SIGNS.iter().any(|sign| error.contains(sign)) {
                let row =
                    CONTAINERS.iter().find(|(_, names)| names.split(' ').any(|it| it == name));
                headers.extend(row.map(|&(header, _)| header));
            }
        }
    }
    // The log quotes the student's text, and these names become arguments.
    headers.retain(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
    });
    headers.sort_unstable();
    headers.dedup();
    words(&headers)
}

#[cfg(test)]
mod tests {
    use super::missing;

    #[test]
    fn clangs_errors_name_their_headers() {
        let log = "\
m.cpp:2:18: error: no member named 'vector' in namespace 'std'
m.cpp:2:30: error: use of undeclared identifier 'v'
m.cpp:2:38: error: no member named 'sort' in namespace 'std'; did you mean 'qsort'?
m.cpp:2:81: error: implicit instantiation of undefined template 'std::basic_stringstream<char>'
m.cpp:2:128: error: use of undeclared identifier 'INT_MAX'
m.cpp:2:171: error: no template named 'map'
m.cpp:3:9: error: no member named 'list' in 'Graph'
";
        assert_eq!(missing(log, true), ["algorithm", "climits", "map", "sstream", "vector"]);
        let log = "m.c:1:20: note: include the header <ctype.h> or explicitly provide a declaration for 'isdigit'";
        assert_eq!(missing(log, false), ["ctype.h"]);
    }
}
