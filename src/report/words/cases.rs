//! The cases that the teacher should look at, in words.

use super::Matter;
use crate::report::locale::Locale;
use crate::results::{CaseInfo, Flaw, Results};

impl Locale {
    /// The cases that nobody passes, and those whose input the validator rejects.
    pub(super) fn doubtful_cases(self, results: &Results) -> Vec<Matter<'_>> {
        let failed = results.passed_by_nobody().into_iter();
        let failed = failed.map(|(case, ran)| (&*case.name, self.why_nobody_passes(case, ran)));
        let cases = results.problems.iter().flat_map(|problem| &problem.cases);
        let rejected = cases.filter_map(|case| Some((&*case.name, case.objection.clone()?)));
        let matters = [
            (self.pick("Cases that nobody passes", "Casos que nadie pasa"), Vec::from_iter(failed)),
            (
                self.pick(
                    "Cases whose input the validator rejects",
                    "Casos cuya entrada rechaza el validador",
                ),
                Vec::from_iter(rejected),
            ),
        ];
        let matters = matters.into_iter().filter(|(_, entries)| !entries.is_empty());
        matters
            .map(|(title, entries)| Matter {
                title: format!("{title} ({})", entries.len()),
                blocking: false,
                message: "",
                link: None,
                entries,
            })
            .collect()
    }

    fn why_nobody_passes(self, case: &CaseInfo, ran: usize) -> String {
        match case.flaw {
            None => tr!(self, "all {ran} programs fail it", "lo fallan los {ran} programas"),
            Some(Flaw::EmptyAnswer) => tr!(self, "its answer is empty", "su respuesta está vacía"),
            Some(Flaw::CtrlZInAnswer) => tr!(
                self,
                "its answer ends with Ctrl-Z: delete that character",
                "su respuesta termina con Ctrl-Z: hay que borrar ese carácter"
            ),
            Some(Flaw::Utf16Answer) => tr!(
                self,
                "its answer looks like UTF-16 without a byte-order mark: save it as UTF-8",
                "su respuesta parece UTF-16 sin marca de orden de bytes: hay que guardarla como UTF-8"
            ),
            Some(Flaw::Utf16Input) => tr!(
                self,
                "its input looks like UTF-16 without a byte-order mark: save it as UTF-8",
                "su entrada parece UTF-16 sin marca de orden de bytes: hay que guardarla como UTF-8"
            ),
        }
    }
}
