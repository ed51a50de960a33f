//! What a class has in common: its hardest cases, and its shared mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{CaseInfo, CaseResult, Results, SubmissionResult, Verdict};

/// How the class did on one case.
pub(crate) struct CaseRuns<'a> {
    pub info: &'a CaseInfo,
    /// How many programs ran it.
    pub ran: usize,
    /// Each submission that failed it.
    pub failures: Vec<(&'a SubmissionResult, &'a CaseResult)>,
}

/// Submissions that print one wrong output on a case.
pub(crate) struct SharedOutput<'a> {
    pub info: &'a CaseInfo,
    /// The first one's result, which stands for all.
    pub result: &'a CaseResult,
    pub names: Vec<&'a str>,
}

impl Results {
    /// The cases that some program failed, the most failed first.
    pub(crate) fn most_failed(&self) -> Vec<CaseRuns<'_>> {
        let mut all = Vec::new();
        for (index, info) in self.problems.iter().enumerate() {
            let mut cases = BTreeMap::new();
            for submission in &self.submissions {
                let own = submission.problems.get(index).into_iter().flat_map(|p| info.pair(p));
                for (place, (info, case)) in own.enumerate() {
                    let fresh = || (place, CaseRuns { info, ran: 0, failures: Vec::new() });
                    let (_, runs) = cases.entry(&*info.name).or_insert_with(fresh);
                    if case.verdict.is_failed_run() && case.verdict != Verdict::GraderError {
                        runs.failures.push((submission, case));
                    } else if case.verdict != Verdict::Accepted {
                        continue;
                    }
                    runs.ran += 1;
                }
            }
            all.extend(cases.into_values().map(|(place, runs)| (index, place, runs)));
        }
        all.retain(|(.., runs)| !runs.failures.is_empty());
        all.sort_by_key(|(index, place, runs)| (Reverse(runs.failures.len()), *index, *place));
        all.into_iter().map(|(.., runs)| runs).collect()
    }

    /// The largest group first. A group that shares outputs on several cases comes once.
    pub(crate) fn shared_outputs(&self) -> Vec<SharedOutput<'_>> {
        let mut groups = Vec::new();
        for CaseRuns { info, failures, .. } in self.most_failed() {
            let mut by_digest = BTreeMap::new();
            for (submission, result) in failures {
                if let Some(evidence) =
                    result.evidence.as_ref().filter(|e| !e.output_digest.is_empty())
                {
                    let fresh = || SharedOutput { info, result, names: Vec::new() };
                    by_digest
                        .entry(&evidence.output_digest)
                        .or_insert_with(fresh)
                        .names
                        .push(&submission.name);
                }
            }
            groups.extend(by_digest.into_values().filter(|group| group.names.len() > 1));
        }
        groups.sort_by(|a, b| (b.names.len(), &a.names).cmp(&(a.names.len(), &b.names)));
        groups.dedup_by(|a, b| a.names == b.names);
        groups
    }

    /// Each problem with the submissions that `stress` found to fail it in one way.
    pub(crate) fn failing_alike(&self) -> Vec<(&str, Vec<&str>)> {
        let mut groups: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for submission in &self.submissions {
            for (index, problem) in submission.problems.iter().enumerate() {
                if let Some(found) = problem.counterexample.as_ref().filter(|found| found.group > 0)
                {
                    let key = (index, found.group, problem.name.as_str());
                    groups.entry(key).or_default().push(&submission.name);
                }
            }
        }
        let shared = groups.into_iter().filter(|(_, names)| names.len() > 1);
        shared.map(|((.., problem), names)| (problem, names)).collect()
    }
}
