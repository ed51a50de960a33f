//! A student's files that the teacher commented on, with the lines far from any comment folded away.

use std::collections::BTreeMap;

use super::listing;
use crate::results::{Code, ProblemResult};

/// The lines that show above and below a comment.
const CONTEXT: usize = 6;

pub(super) struct CommentedFile<'a> {
    pub path: &'a str,
    pub parts: Vec<Part<'a>>,
}

/// Lines that follow each other.
pub(super) struct Part<'a> {
    pub is_folded: bool,
    pub lines_before: usize,
    /// Each line's markup, and the comments on it.
    pub lines: Vec<(String, Vec<&'a str>)>,
}

impl CommentedFile<'_> {
    /// Whether this very comment, and not just its words, stands on one of the lines.
    pub(super) fn shows(&self, comment: &str) -> bool {
        let lines = self.parts.iter().flat_map(|part| &part.lines);
        lines.flat_map(|(_, comments)| comments).any(|it| std::ptr::eq(*it, comment))
    }
}

pub(super) fn files<'a>(code: &'a Code, problem: &'a ProblemResult) -> Vec<CommentedFile<'a>> {
    let files = problem.program().map(|program| code.files(program)).unwrap_or_default();
    let mut comments: Vec<BTreeMap<usize, Vec<&str>>> = vec![BTreeMap::new(); files.len()];
    for (_, remark) in problem.remarks().filter(|(_, remark)| !remark.reason.is_empty()) {
        let Some(at) = &remark.at else { continue };
        // A comment still holds after its file moves to another folder.
        let is_namesake = |path: &str| path.rsplit('/').next() == at.file.rsplit('/').next();
        let exact = files.iter().position(|(path, _)| *path == at.file);
        if let Some(file) = exact.or_else(|| files.iter().position(|(path, _)| is_namesake(path))) {
            comments[file].entry(at.line).or_default().push(&remark.reason);
        }
    }
    let commented = files.into_iter().zip(comments).filter(|(_, comments)| !comments.is_empty());
    commented.map(|((path, text), comments)| file(path, text, &comments)).collect()
}

fn file<'a>(
    path: &'a str,
    text: &str,
    comments: &BTreeMap<usize, Vec<&'a str>>,
) -> CommentedFile<'a> {
    let mut parts: Vec<Part> = Vec::new();
    for (line, number) in listing::lines(path, text).into_iter().zip(1usize..) {
        let near = number.saturating_sub(CONTEXT)..=number + CONTEXT;
        let is_folded = comments.range(near).next().is_none();
        let line = (line, comments.get(&number).cloned().unwrap_or_default());
        match parts.last_mut().filter(|part| part.is_folded == is_folded) {
            Some(part) => part.lines.push(line),
            None => parts.push(Part { is_folded, lines_before: number - 1, lines: vec![line] }),
        }
    }
    CommentedFile { path, parts }
}
