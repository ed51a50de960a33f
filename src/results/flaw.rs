//! Cases that are probably wrong themselves: damaged files, and cases that nobody passes.

use serde::{Deserialize, Serialize};

use super::{CaseInfo, Results};

/// Damage in a case's files that would make every program fail it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// The answer has no text.
    EmptyAnswer,
    /// The answer ends with Ctrl-Z, which `copy` on Windows adds.
    CtrlZInAnswer,
    /// The answer has NUL bytes, as UTF-16 does when no byte-order mark announces it.
    Utf16Answer,
    /// The input has.
    Utf16Input,
}

impl Flaw {
    /// The damage in a case with these texts, if there is any.
    pub fn of(input: &str, answer: &str) -> Option<Self> {
        let is_utf16 = |text: &str| text.bytes().take(64).any(|byte| byte == 0);
        if is_utf16(answer) {
            Some(Self::Utf16Answer)
        } else if answer.trim_end().ends_with('\x1a') {
            Some(Self::CtrlZInAnswer)
        } else if answer.trim_start().is_empty() {
            Some(Self::EmptyAnswer)
        } else {
            is_utf16(input).then_some(Self::Utf16Input)
        }
    }
}

impl Results {
    /// The cases that every program failed, with how many ran each. Those with a known flaw come first.
    ///
    /// One program's failure says nothing about a case, unless the case has a flaw.
    pub(crate) fn passed_by_nobody(&self) -> Vec<(&CaseInfo, usize)> {
        let all = self.most_failed().into_iter().filter(|runs| runs.failures.len() == runs.ran);
        let telling = all.filter(|runs| runs.ran > 1 || runs.info.flaw.is_some());
        let mut cases: Vec<_> = telling.map(|runs| (runs.info, runs.ran)).collect();
        cases.sort_by_key(|(case, _)| case.flaw.is_none());
        cases
    }
}
