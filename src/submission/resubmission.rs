//! Tells the numbers that Canvas adds to a file sent again, as in `main-1.cpp`, from a student's own.

use std::collections::{BTreeMap, BTreeSet};

use super::{adapt, names};
use crate::results::sheet::fold;
use crate::sites::canvas::before_resubmission;

/// For each of `uploads`, which come oldest first, the name that its author gave it, or `None` if a
/// later one replaces it. `included` is what the sources include, by [`adapt::loose_path`].
pub(super) fn original_names(
    uploads: &[&str],
    included: &BTreeSet<String>,
    problems: &[String],
) -> Vec<Option<String>> {
    let letters = |name: &str| fold(name).replace(' ', "");
    let is_named = |file: &str| {
        problems.iter().any(|problem| letters(problem) == letters(names::without_extension(file)))
    };
    // `ej1-1.py` is a second `ej1.py`, even in a course that has an `ej11`.
    let solves =
        |file: &str| is_named(file) && !before_resubmission(file).is_some_and(|it| is_named(&it));
    let is_own = |file: &str| solves(file) || included.contains(&adapt::loose_path(file));
    let mut versions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, &file) in uploads.iter().enumerate() {
        let original = before_resubmission(file).filter(|_| !is_own(file));
        versions.entry(original.unwrap_or_else(|| file.to_owned())).or_default().push(at);
    }
    // `ej-1.cpp` and `ej-2.cpp`, for `ejercicio1` and `ejercicio2`.
    let numbers_a_problem = |file: &str| {
        let number = names::without_extension(file).rsplit_once('-').map(|(_, number)| number);
        problems
            .iter()
            .any(|it| Some(it.trim_start_matches(|c: char| !c.is_ascii_digit())) == number)
    };
    let mut names = vec![None; uploads.len()];
    for (original, all) in versions {
        match all.as_slice() {
            [_, _, ..]
                if !is_own(&original) && all.iter().all(|&at| numbers_a_problem(uploads[at])) =>
            {
                all.iter().for_each(|&at| names[at] = Some(uploads[at].to_owned()));
            }
            [.., latest] => names[*latest] = Some(original),
            [] => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_upload_wins_unless_the_number_is_the_students() {
        let expected = [
            ("suma", "suma.cpp suma-1.cpp", "- suma.cpp"),
            ("suma", "suma-2.cpp suma-1.cpp list-1.h", "- suma.cpp list.h"),
            ("suma", "work.zip work-1.zip part-1.h", "- work.zip part-1.h"),
            ("ej1 ej2", "ej-1.cpp ej-2.cpp ej-1-1.cpp", "- ej-2.cpp ej-1.cpp"),
            ("ej1 ej11", "ej1-1.py ej1-2.py", "- ej1.py"),
            ("ejercicio1 ejercicio2", "e-1.py e-2.py", "e-1.py e-2.py"),
        ];
        for (problems, uploads, kept) in expected {
            let problems: Vec<_> = problems.split(' ').map(str::to_owned).collect();
            let uploads: Vec<_> = uploads.split(' ').collect();
            let names =
                original_names(&uploads, &[adapt::loose_path("part-1.h")].into(), &problems);
            let names: Vec<_> = names.iter().map(|name| name.as_deref().unwrap_or("-")).collect();
            assert_eq!(names.join(" "), kept);
        }
    }
}
