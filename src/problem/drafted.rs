//! A draft of the input's description, for a problem that has nothing else to make inputs.

use std::sync::Arc;

use super::described::Described;
use super::inputs::Generator;
use super::teacher_program::Use;
use super::{Error, Problem};
use crate::cache::{Cache, Key, KeyBuilder};
use crate::corpus::{Answer, Case, Input};
use crate::description::Description;
use crate::draft::{self, Draft, MAX_BYTES, NoDraft};
use crate::kinds::Recipe;

/// The inputs that a draft is made from.
#[derive(Default)]
pub struct Examples<'a> {
    /// Their cases.
    pub cases: Vec<&'a Case>,
    /// The cases that cannot be read, or that no longer fitted in [`MAX_BYTES`].
    pub unread: Vec<&'a Case>,
    texts: Vec<String>,
}

impl<'a> Examples<'a> {
    /// Reads the inputs that `cases` state. One that the reference must reject is no example.
    pub fn read(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let (mut examples, mut room) = (Self::default(), MAX_BYTES);
        for case in cases.into_iter().filter(|case| !matches!(case.answer, Answer::Error(_))) {
            let Input::Stated(input) = &case.input else { continue };
            match input.read() {
                Ok(text) if text.len() <= room => {
                    room -= text.len();
                    examples.cases.push(case);
                    examples.texts.push(text);
                }
                _ => examples.unread.push(case),
            }
        }
        examples
    }

    /// Drafts a description of them.
    pub fn draft(&self) -> Result<Draft, NoDraft> {
        if self.cases.is_empty() && !self.unread.is_empty() {
            return Err(NoDraft::TooLarge);
        }
        draft::draft(&self.texts.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn draft_or_recall(&self, cache: &Cache) -> Result<Draft, NoDraft> {
        let mut key = KeyBuilder::new("draft");
        self.texts.iter().for_each(|text| _ = key.bytes(text));
        let key = key.value(&self.unread.is_empty()).finish();
        cache.get(key).unwrap_or_else(|| {
            let draft = self.draft();
            cache.put(key, &draft);
            draft
        })
    }
}

impl Problem<'_> {
    /// The problem with a draft to make and shrink its inputs, if nothing else makes them. `cases` may be a whole corpus's.
    ///
    /// A draft is a guess, and it repeats words and numbers of hidden cases. So only the commands that search for the
    /// teacher ask for one, and its generator [says what it is](Generator::is_draft). It never judges a case invalid.
    #[must_use]
    pub fn or_drafted(mut self, cases: &[Case], cache: &Cache) -> Self {
        if self.inputs.generator.as_ref().is_some_and(|it| !it.is_draft()) {
            return self;
        }
        // An earlier draft may be of other cases.
        (self.inputs.generator, self.inputs.shrinker) = (None, None);
        let own =
            || cases.iter().filter(|case| case.problem == self.spec.name && case.kind.is_none());
        let description =
            match own().any(|case| !case.arguments.is_empty() || !case.files.is_empty()) {
                true => Err("its cases have arguments or files, which a draft cannot make"),
                false => usable(Examples::read(own()).draft_or_recall(cache)),
            };
        match description {
            Ok(description) => {
                let description = Arc::new(description);
                self.inputs.generator = Some(Arc::new(Drafted(Described(description.clone()))));
                self.inputs.shrinker = Some(Arc::new(Described(description)));
            }
            Err(why) => self.no_draft = Some(why),
        }
        self
    }
}

/// The reasons quote no input, since one may be hidden. `cotejo describe` gives the details.
fn usable(draft: Result<Draft, NoDraft>) -> Result<Description, &'static str> {
    const UNSAID: &str = "its inputs have rules that a draft cannot follow";
    match draft {
        Ok(draft) if draft.obstacle.is_none() => {
            Description::parse(&draft.source()).map_err(|_| UNSAID)
        }
        Ok(_) | Err(NoDraft::Inexpressible(_)) => Err(UNSAID),
        Err(NoDraft::NoInputs) => Err("it has no inputs to draft one from"),
        Err(NoDraft::TooLarge) => Err("its inputs are too large to draft one from"),
        Err(NoDraft::NoStructure) => Err("no layout was found in its inputs"),
    }
}

struct Drafted(Described);

impl Generator for Drafted {
    fn generate(&self, recipe: &Recipe, usage: Use) -> Result<String, Error> {
        self.0.generate(recipe, usage)
    }

    fn profiles(&self) -> Vec<Option<String>> {
        self.0.profiles()
    }

    fn scale_profiles(&self) -> Vec<Option<String>> {
        self.0.scale_profiles()
    }

    fn min_size(&self) -> u64 {
        self.0.min_size()
    }

    fn max_size(&self) -> Option<u64> {
        self.0.max_size()
    }

    fn is_draft(&self) -> bool {
        true
    }

    fn identity(&self) -> Result<Key, Error> {
        Ok(KeyBuilder::new("drafted").key(self.0.identity()?).finish())
    }
}
