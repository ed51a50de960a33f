//! Which submission each row of a worksheet belongs to. Where that is in doubt, none.

use std::collections::{HashMap, HashSet};

use crate::results::SubmissionResult;
use crate::results::sheet::fold;
use crate::sites::moodle::{group_as_written, person_as_written};

/// What a download calls each student under blind marking.
const BLIND: [&str; 2] = ["participant", "participante"];

/// The cells that say whose row it is. The name and the group may be empty.
pub(super) struct Person {
    pub id: String,
    pub name: String,
    pub group: String,
}

impl Person {
    pub(super) fn label(&self) -> String {
        if self.name.is_empty() { self.id.clone() } else { format!("{} ({})", self.name, self.id) }
    }

    /// `123` for `Participant 123`.
    pub(super) fn participant(&self) -> &str {
        self.id.trim_start_matches(|c: char| !c.is_ascii_digit())
    }

    /// Whether a submission that has this person's number is theirs. Groups are numbered apart from
    /// participants, so the number alone may be a group's.
    fn could_own(&self, submission: &str, in_groups: bool) -> bool {
        let words = |name: &str| -> HashSet<String> {
            let name = fold(name);
            let own = name.split_whitespace().filter(|word| *word != self.participant());
            own.filter(|word| !BLIND.contains(word)).map(str::to_owned).collect()
        };
        let (owner, name) = (words(submission), words(&person_as_written(&self.name)));
        if in_groups {
            // Up to Moodle 3, each member has a copy called `Group-Full Name`.
            let member = words(&person_as_written(&format!("{}-{}", self.group, self.name)));
            owner == name || owner == member
        } else {
            owner.is_subset(&name) || name.is_subset(&owner)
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

/// For each of `names` whose `key` is no other's, the one submission that has that key.
fn paired<'a>(
    names: impl Iterator<Item = (&'a str, &'a str)>,
    key: impl Fn(&str) -> String,
    submissions: impl Iterator<Item = (String, usize)>,
) -> HashMap<&'a str, usize> {
    let submissions = unique(submissions);
    let owners = unique(names.map(|(name, owner)| (key(name), owner)));
    owners.into_iter().filter_map(|(key, owner)| Some((owner, *submissions.get(&key)?))).collect()
}

/// For each person, the position of their submission.
pub(super) fn submissions_of(
    people: &[Person],
    submissions: &[SubmissionResult],
) -> Vec<Option<usize>> {
    let all = || submissions.iter().zip(0..);
    let folded = |(submission, at): (&SubmissionResult, usize)| (fold(&submission.name), at);
    // These are named by the teacher. One with another id is a namesake's.
    let without_id = || all().filter(|(submission, _)| submission.id.is_none()).map(folded);

    let groups = || people.iter().map(|person| (&*person.group, &*person.group));
    let by_group = [
        paired(groups(), group_as_written, all().map(|(it, at)| (it.name.clone(), at))),
        paired(groups(), |group| fold(&group_as_written(group)), all().map(folded)),
        paired(groups(), fold, without_id()),
    ];
    let by_name = paired(people.iter().map(|it| (&*it.name, &*it.id)), fold, without_id());

    let group_names: HashSet<_> = groups().map(|(it, _)| fold(&group_as_written(it))).collect();
    let in_groups = people.iter().any(|person| !person.group.is_empty());
    let ids = all().filter_map(|(submission, at)| {
        let id = submission.id.clone()?;
        let name = submission.name.strip_suffix(&format!(" ({id})")).unwrap_or(&submission.name);
        (!group_names.contains(&fold(name))).then_some((id, at))
    });
    let by_id = unique(ids);

    let of = |person: &Person| {
        let with_id = by_id.get(person.participant());
        (with_id.filter(|&&at| person.could_own(&submissions[at].name, in_groups)))
            .or_else(|| by_group.iter().find_map(|groups| groups.get(&*person.group)))
            .or_else(|| by_name.get(&*person.id))
            .copied()
    };
    people.iter().map(of).collect()
}
