//! A problem in three parts: what solves it, what makes its inputs, and what judges an output.
//!
//! Each part is a built-in kind, a description, one of the teacher's programs, or a setting. [`Problem::new`] chooses once. After that,
//! nothing asks which it is.

mod built_in;
mod checker;
mod cut_lines;
mod described;
mod drafted;
mod error;
mod given;
mod inputs;
mod judge;
mod likeness;
mod package_validator;
mod solver;
mod teacher_program;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

pub use drafted::Examples;
pub use error::Error;
pub use given::Given;
pub use inputs::{Generator, Inputs};
pub use judge::{Judge, crash};
pub use solver::Solver;
pub use teacher_program::Use;
pub(crate) use teacher_program::{
    is_in_no_language, read_drivers, read_program, read_with_drivers,
};

use crate::cache::{Key, KeyBuilder};
use crate::compare::Rule;
use crate::corpus::{Case, ProblemSpec};
use crate::kinds::{self, Settings};
use crate::toolchain::LazyTools;
use crate::units::Complexity;
use built_in::BuiltIn;
use checker::Checker;
use described::Described;
use given::GivenReference;
use inputs::OwnGenerator;
use package_validator::PackageValidator;
use teacher_program::TeacherProgram;

/// A problem. The teacher's programs are built when they are first needed.
#[derive(Clone)]
pub struct Problem<'a> {
    /// What the corpus says of it.
    pub spec: Arc<ProblemSpec>,
    /// What gives the right answer to any input.
    pub solver: Option<Arc<dyn Solver + 'a>>,
    /// What makes, validates and shrinks inputs.
    pub inputs: Inputs<'a>,
    /// What decides whether an output is right.
    pub judge: Judge<'a>,
    /// The bound on its time.
    pub complexity: Option<Complexity>,
    teachers: TeachersParts<'a>,
    /// Why [`Problem::or_drafted`] could not give it a generator.
    no_draft: Option<&'static str>,
}

/// The parts that the teacher supplied. Each comes before the kind's.
#[derive(Clone)]
struct TeachersParts<'a> {
    reference: Option<Arc<TeacherProgram<'a>>>,
    generator: Option<Arc<TeacherProgram<'a>>>,
    validator: Option<Arc<TeacherProgram<'a>>>,
    package_validators: Vec<PackageValidator<'a>>,
    checker: Option<Checker<'a>>,
}

impl<'a> Problem<'a> {
    /// Nothing is built yet.
    pub fn new(spec: ProblemSpec, tools: &'a LazyTools) -> Self {
        let program =
            |role, path: &PathBuf| TeacherProgram::new(role, path.clone(), spec.limits, tools);
        let teachers = TeachersParts {
            reference: spec.reference.as_ref().map(|path| program("reference", path).into()),
            generator: spec.generator.as_ref().map(|path| program("generator", path).into()),
            validator: spec.validator.as_ref().map(|path| program("validator", path).into()),
            package_validators: (spec.package.iter().flat_map(|it| &it.input_validators))
                .map(|listed| PackageValidator {
                    listed: listed.clone(),
                    program: program("validator", &listed.path).into(),
                    arguments: Default::default(),
                })
                .collect(),
            checker: spec.checker.as_ref().map(|(path, protocol)| {
                let arguments = spec.package.as_ref().map(|it| it.output_arguments.clone());
                let (program, protocol) = (program("checker", path).into(), *protocol);
                Checker { program, protocol, arguments: arguments.unwrap_or_default() }
            }),
        };
        let spec = Arc::new(spec);
        Self::assemble(&spec, teachers, spec.kind, &spec.options, spec.compare)
    }

    /// The problem with what `case` sets for itself: a kind, options, a comparison, arguments and files.
    pub fn for_case(&self, case: &Case) -> Cow<'_, Self> {
        let (spec, own) = (&self.spec, (case.kind, &case.options, case.compare));
        let is_plain = case.arguments.is_empty() && case.files.is_empty() && spec.package.is_none();
        if is_plain && own == (spec.kind, &spec.options, spec.compare) {
            return Cow::Borrowed(self);
        }
        let mut teachers = self.teachers.clone();
        if let Some(checker) = &mut teachers.checker {
            checker.arguments.clone_from(&case.validator_arguments.output);
        }
        for validator in &mut teachers.package_validators {
            validator.arguments.clone_from(&case.validator_arguments);
        }
        let mut problem = Self::assemble(spec, teachers, own.0, own.1, own.2);
        if let Some(program) = self.teachers.reference.clone() {
            let (arguments, files) = (case.arguments.clone(), case.files.clone());
            problem.solver = Some(Arc::new(GivenReference { program, arguments, files }));
        }
        Cow::Owned(problem)
    }

    fn assemble(
        spec: &Arc<ProblemSpec>,
        teachers: TeachersParts<'a>,
        kind: Option<&str>,
        options: &Settings,
        rule: Rule,
    ) -> Self {
        let mut problem = Self {
            spec: spec.clone(),
            solver: None,
            inputs: Inputs { max_size: spec.max_size, ..Inputs::default() },
            judge: Judge::by_comparison(rule),
            complexity: spec.complexity,
            teachers: teachers.clone(),
            no_draft: None,
        };
        let Self { solver, inputs, judge, complexity, .. } = &mut problem;
        if let Some(kind) = kind.and_then(kinds::find) {
            let built_in = Arc::new(BuiltIn { kind, options: options.clone() });
            *solver = Some(built_in.clone());
            inputs.generator = Some(built_in.clone());
            inputs.shrinker = Some(built_in.clone());
            judge.decider = built_in;
            complexity.get_or_insert(kind.about().complexity);
        }
        if let Some(reference) = teachers.reference {
            *solver = Some(reference);
        }
        if let Some(program) = teachers.generator {
            inputs.generator =
                Some(Arc::new(OwnGenerator { program, profiles: spec.profiles.clone() }));
            // Cutting lines breaks most formats, so it needs a validator to say which cuts are valid.
            inputs.shrinker =
                teachers.validator.as_ref().map(|_| Arc::new(cut_lines::CutLines) as _);
        }
        // A case of another kind than its problem's has another format too.
        if let Some(description) = spec.input.clone().filter(|_| kind == spec.kind) {
            let described = Arc::new(Described(description));
            if spec.generator.is_some() {
                inputs.max_size = inputs.max_size.or(described.max_size());
            } else {
                inputs.generator = Some(described.clone());
            }
            inputs.shrinker = Some(described.clone());
            inputs.validators.push(described);
        }
        inputs.validators.extend(teachers.validator.map(|validator| validator as _));
        inputs
            .validators
            .extend(teachers.package_validators.into_iter().map(|it| Arc::new(it) as _));
        if let Some(checker) = teachers.checker {
            judge.decider = Arc::new(checker);
        }
        problem
    }

    /// Its solver, or the error that says how to give it one.
    pub fn solver(&self) -> Result<&dyn Solver, Error> {
        self.solver.as_deref().ok_or_else(|| self.lacks("reference"))
    }

    /// Its generator, or the error that says how to give it one.
    pub fn generator(&self) -> Result<&dyn Generator, Error> {
        self.inputs.generator.as_deref().ok_or_else(|| match self.no_draft {
            Some(why) => Error::NoDraft { problem: self.spec.name.clone(), why },
            None => self.lacks("generator"),
        })
    }

    /// Whether the teacher supplied both its inputs and their answers, so that a search may decide a mark.
    pub fn can_mark_by_search(&self) -> bool {
        self.solver.is_some() && self.inputs.generator.as_ref().is_some_and(|it| !it.is_draft())
    }

    /// Changes with whatever decides the outcome of a search or a measurement.
    pub fn identity(&self) -> Result<Key, Error> {
        let solver = self.solver.as_ref().map(|solver| solver.identity()).transpose()?;
        let mut key = KeyBuilder::new("problem");
        key.key(self.judge.identity()?).key(self.inputs.identity()?);
        Ok(key.value(&(solver, self.spec.limits, self.complexity)).finish())
    }

    fn lacks(&self, role: &'static str) -> Error {
        Error::Lacks { problem: self.spec.name.clone(), role }
    }
}
