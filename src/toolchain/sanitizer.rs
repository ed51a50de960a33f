//! AddressSanitizer and UBSan: their flags, and their reports as findings.

use crate::results::{Finding, FindingKind};

/// Without optimisation, so that no faulty access or allocation is compiled away. A position-independent program can
/// land in the sanitizer's own address range on recent kernels.
pub(super) const FLAGS: [&str; 6] =
    ["-O0", "-g", "-fsanitize=address,undefined", "-fno-omit-frame-pointer", "-fno-pie", "-no-pie"];

pub(super) const ENVIRONMENT: [&str; 2] = [
    "ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1:new_delete_type_mismatch=1:print_legend=0",
    "LSAN_OPTIONS=max_leaks=20",
];

/// The faults in a sanitizer's `report`, each at its innermost frame in one of `files`.
pub(super) fn findings(report: &str, files: &[&str]) -> Vec<Finding> {
    let mut found: Vec<Finding> = Vec::new();
    // Only the first stack of a report is the fault's own; the others say where its memory came from.
    let mut placing = false;
    for line in report.lines() {
        let heading = if let Some((_, fault)) = line.split_once("ERROR: AddressSanitizer: ") {
            let name = fault
                .trim_start_matches("attempting ")
                .split([' ', ':'])
                .next()
                .unwrap_or_default();
            Some((
                FindingKind::InvalidAccess,
                if name == "free" { "bad-free" } else { name }.to_owned(),
            ))
        } else if line.starts_with("Direct leak of ")
            || line.starts_with("Indirect leak of ")
                && found.iter().all(|f| f.kind != FindingKind::Leak)
        {
            // Blocks that point to each other in a ring are all indirect leaks.
            Some((FindingKind::Leak, "memory-leak".to_owned()))
        } else {
            line.split_once(": runtime error: ").map(|(_, fault)| undefined(fault))
        };
        if let Some((kind, what)) = heading {
            found.push(Finding { kind, what, name: None, file: None, line: None, case: None });
            placing = true;
        }
        if let (true, Some(last)) = (placing, found.last_mut()) {
            if let Some((file, number)) = place(line, files) {
                (last.file, last.line) = (Some(file.to_owned()), Some(number));
            }
            placing =
                last.file.is_none() && !line.is_empty() && !line.contains(": runtime error: ");
        }
    }
    found.sort();
    found.dedup();
    found
}

/// UBSan's sentence without the values, which differ from case to case.
fn undefined(fault: &str) -> (FindingKind, String) {
    let words = fault
        .split(':')
        .next()
        .unwrap_or_default()
        .split(" for type")
        .next()
        .unwrap_or_default()
        .split(' ');
    let what = words
        .filter(|word| !word.contains(|c: char| c.is_ascii_digit()))
        .take(8)
        .collect::<Vec<_>>()
        .join(" ");
    let touches_memory = ["out of bounds", "null pointer", "insufficient space"]
        .iter()
        .any(|sign| what.contains(sign));
    (if touches_memory { FindingKind::InvalidAccess } else { FindingKind::Undefined }, what)
}

/// The file and line in a frame such as `#1 0x4011 in main util/../list.h:12` or `list.h:12:3: runtime error: …`.
fn place<'a>(line: &str, files: &[&'a str]) -> Option<(&'a str, usize)> {
    let places = files.iter().filter_map(|&file| {
        let name = file.rsplit('/').next()?;
        let (before, after) = line.split_once(&format!("{name}:"))?;
        let folder = before.rsplit(' ').next()?;
        let whole_name = (folder.is_empty() || folder.ends_with('/')) && !folder.starts_with('/');
        let number = after.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        whole_name.then_some((format!("{before}{name}").ends_with(file), file.len(), file, number))
    });
    places.max().map(|(_, _, file, number)| (file, number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_is_at_the_students_innermost_frame() {
        let report = "\
main.cpp:7:5: runtime error: signed integer overflow: 1 + 2147483647 cannot be represented in type 'int'
==2==ERROR: AddressSanitizer: heap-use-after-free on address 0x602 at pc 0x40
READ of size 4 at 0x602 thread T0
    #0 0x4011 in std::swap /usr/include/c++/12/bits/list.h:204
    #1 0x4012 in List::pop() ej1/../tads/list.h:12
    #2 0x4013 in main main.cpp:9

freed by thread T0 here:
    #0 0x4014 in main main.cpp:8
";
        let found = findings(report, &["main.cpp", "tads/list.h"]);
        let places: Vec<_> = found
            .iter()
            .map(|f| (f.what.as_str(), f.file.as_deref().unwrap(), f.line.unwrap()))
            .collect();
        assert_eq!(
            places,
            [
                ("heap-use-after-free", "tads/list.h", 12),
                ("signed integer overflow", "main.cpp", 7)
            ]
        );
    }
}
