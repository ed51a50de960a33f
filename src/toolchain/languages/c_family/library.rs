//! Offers the linker a program's other sources as a library, from which it takes only what is called. So a source
//! that is declared but never used does no harm, even if it does not compile.

use super::dialect::{C, CPP, Dialect};
use super::linker::{PROGRAM, link_quickly};
use crate::results::BuildFailure;
use crate::toolchain::build::Product;
use crate::toolchain::error::Error;
use crate::toolchain::find::{locate, words};
use crate::toolchain::workspace::{Step, Workspace};

/// A program that `objects` alone did not make.
pub(super) struct Library<'a> {
    pub dialect: &'a Dialect,
    pub workspace: &'a Workspace<'a>,
    pub objects: &'a [&'a str],
}

impl Library<'_> {
    /// Links with the other sources. `last` is the link that failed without them.
    pub fn complete(&self, mut last: Step) -> Result<Result<Product, BuildFailure>, Error> {
        let Self { dialect, workspace, objects } = *self;
        let (mut members, mut broken) = (Vec::new(), None);
        for source in &workspace.build.sources.linked {
            match self.compile(source, &mut members)? {
                Some(step) if !step.is_worth_retrying() => return Ok(Err(step.failure())),
                failure => broken = broken.or(failure),
            }
        }
        if !members.is_empty() {
            let library = format!("{}/helpers.a", Workspace::WORK);
            let archive = words(&[&locate("ar", "install binutils")?, "rcs", &library]);
            let archived = workspace.run([archive, members].concat(), None)?;
            if !archived.succeeded {
                return Ok(Err(archived.failure()));
            }
            let (step, standalone) = link_quickly(workspace, &[objects, &[&library]].concat())?;
            if step.succeeded {
                return Ok(Ok(Product { standalone, ..Product::at(PROGRAM) }));
            }
            last = step;
        }
        Ok(Err(broken.map_or_else(|| last.failure(), |step| dialect.failure(&step))))
    }

    /// Adds the object of `source` to `members`, or else returns how it failed.
    fn compile(&self, source: &str, members: &mut Vec<String>) -> Result<Option<Step>, Error> {
        // `g++ *.c` takes a `.c` file for C++ and an IDE takes it for C, so the library offers both.
        let is_mixed = self.dialect.name == CPP.name && source.to_lowercase().ends_with(".c");
        let (known, mut failure) = (members.len(), None);
        for dialect in [self.dialect].into_iter().chain(is_mixed.then_some(&C)) {
            let object = format!("{}/helper{}.o", Workspace::WORK, members.len());
            let step = dialect.compile(self.workspace, source, &object, None)?;
            if step.succeeded {
                members.push(object);
            } else if !step.is_worth_retrying() {
                return Ok(Some(step));
            } else {
                failure.get_or_insert(step);
            }
        }
        Ok(failure.filter(|_| members.len() == known))
    }
}
