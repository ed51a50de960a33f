//! Offers the linker a submission's other sources as a library, from which it takes only what the program needs. So an
//! unfinished file that nothing uses does no harm.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::link::{PROGRAM, link, link_quickly};
use super::linker::LinkOptions;
use super::{C, CPP, Dialect};
use crate::results::{BuildFailure, Note};
use crate::submission::{Claim, Helper};
use crate::toolchain::Error;
use crate::toolchain::build::Product;
use crate::toolchain::find::{locate, words};
use crate::toolchain::workspace::{Step, Workspace};

/// The most other sources that are tried.
const MOST_HELPERS: usize = 100;

/// A helper, compiled.
#[derive(Clone)]
struct Member<'a> {
    object: String,
    helper: &'a Helper<'a>,
}

/// A link that succeeded.
struct Linked<'a> {
    taken: Vec<&'a Helper<'a>>,
    standalone: bool,
}

/// A program that `objects` alone did not make.
pub(super) struct Library<'a> {
    pub dialect: &'a Dialect,
    pub workspace: &'a Workspace<'a>,
    pub objects: &'a [&'a str],
}

fn is_c(path: &str) -> bool {
    path.to_lowercase().ends_with(".c")
}

impl Library<'_> {
    /// Adds helpers, the likeliest first, until it links. `last` is the link that failed without any.
    pub fn complete(&self, mut last: Step) -> Result<Result<Product, BuildFailure>, Error> {
        let Self { dialect, workspace, .. } = self;
        let mut helpers = workspace.build.sources.helpers(&workspace.build.entry);
        helpers.retain(|helper| dialect.name == CPP.name || is_c(helper.path));
        helpers.truncate(MOST_HELPERS);

        let (mut members, mut failed) = (Vec::new(), Vec::<(&Helper<'_>, Step)>::new());
        for group in helpers.chunk_by(|a, b| a.claim == b.claim) {
            let known = members.len();
            for helper in group {
                // Another exercise's version is no stand-in for a nearer one that does not compile.
                if failed
                    .iter()
                    .any(|(it, _)| it.name == helper.name && it.distance < helper.distance)
                {
                    continue;
                }
                match self.compile(helper, &mut members)? {
                    Some(step) if !step.is_worth_retrying() => return Ok(Err(step.failure())),
                    failure => failed.extend(failure.map(|step| (helper, step))),
                }
            }
            if members.len() == known {
                continue;
            }
            match self.link(&members)? {
                Ok(linked) => return self.product(linked, &members, &failed).map(Ok),
                Err(step) => last = step,
            }
        }
        let broken = failed.iter().find(|(helper, _)| helper.claim == Claim::Namesake);
        Ok(Err(broken.map_or_else(|| last.failure(), |(_, step)| dialect.failure(step))))
    }

    /// Adds `helper` to `members`, or else returns how it failed.
    fn compile<'h>(
        &self,
        helper: &'h Helper<'h>,
        members: &mut Vec<Member<'h>>,
    ) -> Result<Option<Step>, Error> {
        // `g++ *.c` takes a `.c` file for C++ and an IDE takes it for C, so the library offers both.
        let is_mixed = self.dialect.name == CPP.name && is_c(helper.path);
        let (known, mut failure) = (members.len(), None);
        for dialect in [self.dialect].into_iter().chain(is_mixed.then_some(&C)) {
            let object = format!("helper{}.o", members.len());
            let step = dialect.compile(self.workspace, helper.path, &in_work(&object), None)?;
            if step.succeeded {
                members.push(Member { object, helper });
            } else if !step.is_worth_retrying() {
                return Ok(Some(step));
            } else {
                failure.get_or_insert(step);
            }
        }
        Ok(failure.filter(|_| members.len() == known))
    }

    /// Of two members that define one thing, the linker takes the first.
    fn link<'h>(&self, members: &[Member<'h>]) -> Result<Result<Linked<'h>, Step>, Error> {
        let library = in_work("helpers.a");
        // `ar` would keep an earlier archive's order.
        let _ = std::fs::remove_file(self.workspace.source_folder().join(&library));
        let mut archive = words(&[&locate("ar", "install binutils")?, "rcs", &library]);
        archive.extend(members.iter().map(|member| in_work(&member.object)));
        let archived = self.workspace.run(archive, None)?;
        if !archived.succeeded {
            return Ok(Err(archived));
        }
        let inputs = [self.objects, &[&library]].concat();
        // Asked twice, the linker names the members that it takes.
        let traced = [&inputs[..], &["-Wl,-t,-t"]].concat();
        let (step, standalone) = link_quickly(self.dialect, self.workspace, &traced)?;
        if !step.succeeded {
            return Ok(Err(link(self.workspace, &inputs, &LinkOptions::default())?));
        }
        let taken = members.iter().filter(|member| step.log.contains(&member.object));
        Ok(Ok(Linked { taken: taken.map(|member| member.helper).collect(), standalone }))
    }

    /// The program, with the helpers between which only a guess chose.
    fn product<'h>(
        &self,
        mut linked: Linked<'h>,
        members: &[Member<'h>],
        failed: &[(&Helper<'_>, Step)],
    ) -> Result<Product, Error> {
        let paths = |helpers: &[&Helper<'_>]| -> BTreeSet<String> {
            helpers.iter().map(|helper| helper.path.to_owned()).collect()
        };
        let standing = |helper: &Helper<'_>| (helper.claim, helper.distance);
        let first = paths(&linked.taken);
        let mut rivals = BTreeSet::new();

        // A file that stands in for a namesake which does not compile may be its successor, or its draft.
        for (broken, _) in failed.iter().filter(|(helper, _)| helper.claim == Claim::Namesake) {
            let stands_in = |it: &&&Helper<'_>| {
                it.claim > Claim::Namesake
                    || it.name == broken.name && it.distance == broken.distance
            };
            for taken in linked.taken.iter().filter(stands_in) {
                rivals.extend(paths(&[broken, taken]));
            }
        }
        let is_tied = |member: &Member<'_>| {
            !first.contains(member.helper.path)
                && linked.taken.iter().any(|taken| standing(taken) == standing(member.helper))
        };
        if members.iter().any(is_tied) {
            let mut reversed = members.to_vec();
            reversed.sort_by_key(|member| (standing(member.helper), Reverse(member.helper.path)));
            if let Ok(other) = self.link(&reversed)? {
                let (files, second) = (&self.workspace.build.sources.files, paths(&other.taken));
                let texts = |paths: &BTreeSet<String>| -> BTreeSet<&String> {
                    paths.iter().map(|path| &files[path]).collect()
                };
                if texts(&first) != texts(&second) {
                    rivals.extend(first.symmetric_difference(&second).cloned());
                }
            }
            // That link replaced the program.
            linked = self.link(members)?.map_err(|step| Error::System(step.log))?;
        }
        Ok(Product {
            standalone: linked.standalone,
            notes: vec![Note::Linked(first.into_iter().collect())],
            rivals: rivals.into_iter().collect(),
            ..Product::at(PROGRAM)
        })
    }
}

fn in_work(name: &str) -> String {
    format!("{}/{name}", Workspace::WORK)
}
