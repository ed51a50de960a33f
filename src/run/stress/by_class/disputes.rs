//! The inputs on which the class does not agree, made small for the teacher to read.

use std::sync::Arc;
use std::time::Instant;

use super::vote::{self, Outcome, Tally};
use super::{Class, MOST_VOTES, Sample};
use crate::problem::Error;
use crate::results::Verdict;
use crate::run::stress::Side;

const MOST_DISPUTES: usize = 2;

impl Class<'_> {
    /// The smallest disputed inputs, each with other sides than those before it.
    pub(super) fn disputes(
        &self,
        tallies: &[(&Sample, Tally)],
    ) -> Result<Vec<(String, Vec<Side>)>, Error> {
        let jury = &self.jury;
        let is_disputed = |sample: &Sample, tally: &Tally| {
            tally.is_disputed() || tally.has_rival_answers() && !self.trust.covers(sample)
        };
        let (mut disputes, mut seen) = (Vec::new(), Vec::new());
        let (mut votes, deadline) = (0, Instant::now() + self.budget.time);
        for (sample, known) in tallies.iter().filter(|(sample, tally)| is_disputed(sample, tally)) {
            if disputes.len() == MOST_DISPUTES || votes >= MOST_VOTES && Instant::now() > deadline {
                break;
            }
            if seen.contains(&known.sides()) {
                continue;
            }
            votes += 1;
            let tally = jury.vote(&sample.text)?;
            let sides = tally.sides();
            if !is_disputed(sample, &tally) || seen.contains(&sides) {
                continue;
            }
            let mut smallest = sample.text.clone();
            jury.problem.inputs.shrink_until(
                &sample.text,
                self.shrinking_deadline(),
                |candidate| {
                    let candidate: Arc<str> = candidate.into();
                    let is_same = jury.vote(&candidate)?.sides() == sides;
                    Ok(is_same.then(|| smallest = candidate).is_some())
                },
            )?;
            seen.push(sides);
            jury.wait_longer(&smallest)?;
            let tally = jury.known_tally(&smallest)?;
            // If every program is slow on it, the input is hard and nobody is wrong.
            let all_slow =
                tally.groups.iter().all(|it| it.outcome == Outcome::Failed(Verdict::TimeLimit));
            if is_disputed(sample, &tally) && !all_slow {
                let side = |group: vote::Group| Side {
                    outcome: match group.outcome {
                        Outcome::Output(output) => Ok(output.to_string()),
                        Outcome::Failed(verdict) => Err(verdict),
                    },
                    programs: group.programs,
                };
                let with_voters = tally.groups.into_iter().filter(|group| group.weight() > 0);
                disputes.push((smallest.to_string(), with_voters.map(side).collect()));
            }
        }
        Ok(disputes)
    }
}
