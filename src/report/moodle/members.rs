//! Which of a team's rows get the team's results, and which get one member's own.

use std::borrow::Cow;

use super::matching::Person;
use crate::results::{Names, Results, SubmissionResult};

/// Rows of a worksheet that get the same grade, comment and page.
pub(super) struct Share<'a> {
    pub results: Cow<'a, SubmissionResult>,
    pub rows: Vec<usize>,
}

/// The shares of a `team` that has these `rows`. Then the rows that may be those of a member with a mark of their own.
pub(super) fn shares<'a>(
    results: &Results,
    team: &'a SubmissionResult,
    rows: &[usize],
    people: &[Person],
) -> (Vec<Share<'a>>, Vec<usize>) {
    let names = Names::new("student", team.members.iter().map(|member| &*member.name));
    let member_of = |row: usize| names.find_reworded(&people[row].name).ok().flatten();
    let (mut shares, mut others, mut lacks_a_row) = (Vec::new(), rows.to_vec(), false);
    for (at, member) in team.members.iter().enumerate().filter(|(_, it)| !it.remarks.is_empty()) {
        let rows: Vec<usize> = others.extract_if(.., |row| member_of(*row) == Some(at)).collect();
        lacks_a_row |= rows.is_empty();
        let results = Cow::Owned(results.as_member(team, member));
        shares.push(Share { results, rows });
    }
    let in_doubt = others.extract_if(.., |row| lacks_a_row && member_of(*row).is_none()).collect();
    shares.push(Share { results: Cow::Borrowed(team), rows: others });
    shares.retain(|share| !share.rows.is_empty());
    (shares, in_doubt)
}
