//! Which submission each row of a worksheet belongs to. Where that is in doubt, none.

use std::collections::{HashMap, HashSet};

use crate::results::SubmissionResult;
use crate::results::sheet::fold;

/// The cells that say whose row it is. The name and the group may be empty.
pub(super) struct Person<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub group: &'a str,
}

impl Person<'_> {
    pub(super) fn label(&self) -> String {
        if self.name.is_empty() {
            self.id.to_owned()
        } else {
            format!("{} ({})", self.name, self.id)
        }
    }
}

/// The keys that belong to one value only.
fn unique<T: PartialEq>(pairs: impl Iterator<Item = (String, T)>) -> HashMap<String, T> {
    let (mut map, mut shared) = (HashMap::new(), HashSet::from([String::new()]));
    for (key, value) in pairs {
        if map.get(&key).is_some_and(|other| *other != value) {
            shared.insert(key);
        } else {
            map.insert(key, value);
        }
    }
    map.retain(|key, _| !shared.contains(key));
    map
}

/// For each person, the position of their submission.
pub(super) fn submissions_of(
    people: &[Person],
    submissions: &[SubmissionResult],
) -> Vec<Option<usize>> {
    let all = || submissions.iter().zip(0..);
    let by_name = unique(all().map(|(submission, at)| (fold(&submission.name), at)));
    let groups = unique(people.iter().map(|person| (fold(person.group), person.group)));
    let namesakes = unique(people.iter().map(|person| (fold(person.name), person.id)));
    // A group's id is from another series than the participants', and may equal one of them by chance.
    let own = all().filter(|(submission, _)| !groups.contains_key(&fold(&submission.name)));
    let by_id = unique(own.filter_map(|(submission, at)| Some((submission.id.clone()?, at))));

    let of = |person: &Person| {
        let (name, group) = (fold(person.name), fold(person.group));
        let id = person.id.trim_start_matches(|c: char| !c.is_ascii_digit());
        let could_be_theirs = |&at: &usize| {
            let owner = fold(&submissions[at].name);
            group.is_empty() || name.split(' ').all(|word| owner.contains(word))
        };
        let with_id = || by_id.get(id).copied().filter(could_be_theirs);
        let in_group = || groups.get(&group).and(by_name.get(&group)).copied();
        // A submission with another id is a namesake's.
        let named = || {
            namesakes
                .get(&name)
                .and(by_name.get(&name))
                .copied()
                .filter(|&at: &usize| submissions[at].id.is_none())
        };
        with_id().or_else(in_group).or_else(named)
    };
    people.iter().map(of).collect()
}
