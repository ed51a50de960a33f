//! Chooses the operation for a `one of`.

use super::profile::Mix;
use super::writer::{Stuck, Writer};
use crate::description::formula::Number;
use crate::description::model::{Branch, Duty, Key, Node};

impl Writer<'_> {
    pub(super) fn menu(&mut self, index: usize) -> Result<(), Stuck> {
        let branches = &self.model.menus[index].branches;
        let wanted =
            if self.strain > 1 { self.random.index(branches.len()) } else { self.wanted(index) };
        let mut branch = &branches[wanted];
        if !self.is_possible(branch) {
            let start = self.random.index(branches.len());
            match branches[start..]
                .iter()
                .chain(&branches[..start])
                .find(|other| self.is_possible(other))
            {
                Some(other) => branch = other,
                None => {
                    return self
                        .unmet(branch.guard.as_ref().map_or(&branch.quote, |guard| &guard.quote));
                }
            }
        }
        self.block(&branch.body)
    }

    fn wanted(&mut self, index: usize) -> usize {
        let menu = &self.model.menus[index];
        let (row, rows) = self.progress(menu.within);
        let others = || (0..menu.branches.len()).filter(|at| !menu.branches[*at].writes);
        let only_writes = match self.plan.mix {
            Mix::Even | Mix::Uneven => false,
            _ if 2 * row < rows => menu.within.is_some(),
            Mix::Mostly(of, branch) if of == index && self.random.chance(9, 10) => return branch,
            Mix::InTurn => match others()
                .nth(((2 * row - rows) * others().count() as Number / rows) as usize)
            {
                Some(branch) => return branch,
                None => false,
            },
            Mix::Mostly(..) | Mix::AfterWrites => false,
        };
        self.random.choose(&self.plan.lots[index][usize::from(only_writes)])
    }

    /// Whether its condition holds, and the keys that its first line needs exist.
    fn is_possible(&self, branch: &Branch) -> bool {
        let has_key = |node: &Node| {
            let Node::Field(index) = *node else { return true };
            let field = &self.model.fields[index];
            field.key.is_none()
                || field.duties.iter().all(|duty| match duty {
                    Duty::Key(Key::Old | Key::Drop, set) => self.state.sets[*set].len() > 0,
                    _ => true,
                })
        };
        branch.guard.as_ref().is_none_or(|guard| self.state.holds(guard))
            && (branch.writes
                || branch.body.iter().take_while(|node| **node != Node::EndOfLine).all(has_key))
    }
}
