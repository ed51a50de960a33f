//! The commands `grade` and `test`: which problems are in play, and what is checked on each.

use rayon::prelude::*;

use super::grader::{Checks, Grader};
use super::listing::{Entries, Listing};
use super::prepare::{self, Answers};
use super::{Context, Error, copies, deep, notice, outputs};
use crate::corpus::ProblemSpec;
use crate::problem::Problem;
use crate::results::{Command, Criterion, Level, Results};

/// In a class, the diffs and logs that are kept of one submission.
const EVIDENCE_BYTES: usize = 96 << 10;

/// Judges a class as `grade` does, or named submissions as `test` does.
pub fn grade(context: Context<'_>, entries: Entries<'_>) -> Result<Results, Error> {
    let is_class = matches!(entries, Entries::Class(_));
    let specs = problems_in_play(context, entries)?;
    outputs::check_folder(context)?;
    let lazy_tools = context.tools(entries.paths());
    let tools = lazy_tools.as_ref().map_err(Clone::clone)?;
    let listing = Listing::new(context, entries, tools, &specs)?;
    let problems = specs.into_par_iter().map(|spec| match Problem::new(spec, &lazy_tools) {
        problem if context.options.deep => problem.or_drafted(&context.corpus.cases, tools.cache()),
        problem => problem,
    });
    let problems = problems.collect();
    let (mut problems, mut notices) = prepare::prepare(context, tools, problems, Answers::Any)?;

    // Shards split `grade` by submission, and `test` by case.
    let mut numbers = 0..;
    for prepared in &mut problems {
        if is_class {
            notices.extend(super::validate::note_objections(prepared, tools));
        }
        prepared.barred = super::rules::barred(&prepared.problem.spec, tools);
        prepared.checks = checks(context, &prepared.problem, is_class || context.owns(0));
        if (prepared.checks.stress || prepared.checks.scale)
            && let Err(why) = prepared.problem.check_search(&context.corpus.cases)
        {
            // Those items then wait for the teacher.
            (prepared.checks.stress, prepared.checks.scale) = (false, false);
            notices.push(notice(Level::Warning, None, why));
        }
        // A student who runs `test` wants the failures of their file, even if a brute force beside it passes more.
        prepared.checks.rivals = is_class;
        for (case, number) in prepared.cases.iter_mut().zip(&mut numbers) {
            case.is_reported = is_class || context.owns(number);
        }
    }
    let evidence_bytes = if is_class { EVIDENCE_BYTES / problems.len() } else { usize::MAX };
    let grader = Grader {
        context,
        tools,
        listing: &listing,
        problems: &problems,
        recalls_findings: true,
        keeps_programs: context.options.deep,
        evidence_bytes,
    };
    let mut graded = grader.grade_all(&listing.of_this_shard(context, is_class));

    let specs: Vec<&ProblemSpec> = problems.iter().map(|it| &*it.problem.spec).collect();
    let copies = (is_class && (context.owns(0) || context.options.deep))
        .then(|| copies::of_class(context, tools, &listing, &specs));
    if let Some(copies) = copies.as_ref().filter(|_| context.options.deep) {
        let (disputes, warnings) = deep::look_deeper(&grader, &mut graded, copies);
        notices.extend(warnings);
        problems.iter_mut().zip(disputes).for_each(|(it, found)| it.info.disputes = found);
    }

    let command = if is_class { Command::Grade } else { Command::Test };
    let infos = problems.into_iter().map(|prepared| prepared.info).collect();
    let mut results = listing.results(context, command, infos, graded, notices);
    results.copies = copies.filter(|_| context.owns(0));
    results.adopt(&listing.decisions)?;
    Ok(results)
}

/// What the rubric and the flags ask for. Without `explores`, another shard searches and measures.
fn checks(context: Context<'_>, problem: &Problem<'_>, explores: bool) -> Checks {
    // A students' copy may lack the teacher's programs, which leaves those items pending.
    let explores = explores && problem.can_mark_by_search();
    Checks {
        every_case: false,
        explanations: true,
        rules: true,
        rivals: false,
        memory: context.options.sanitize || has_item(&problem.spec, &Criterion::Memory),
        stress: explores && has_item(&problem.spec, &Criterion::Stress),
        scale: explores && has_item(&problem.spec, &Criterion::Complexity),
    }
}

fn has_item(spec: &ProblemSpec, criterion: &Criterion) -> bool {
    spec.rubric.items.iter().any(|item| item.by == *criterion)
}

fn case_count(context: Context<'_>, spec: &ProblemSpec) -> usize {
    let (corpus, name) = (context.corpus, &spec.name);
    let valid = corpus.cases.iter().filter(|case| case.problem == *name && !case.reference_only);
    valid.count() + corpus.broken.iter().filter(|case| case.problem.as_ref() == Some(name)).count()
}

fn problems_in_play(context: Context<'_>, entries: Entries<'_>) -> Result<Vec<ProblemSpec>, Error> {
    let (corpus, is_class) = (context.corpus, matches!(entries, Entries::Class(_)));
    // A folder that cannot be listed may hold cases, and marks given without them would be wrong.
    if let Some(fault) = corpus.notices.iter().find(|notice| notice.level == Level::Error) {
        let folder = fault.file.as_deref().unwrap_or_default();
        return Err(Error::Nothing(format!("{folder}: {}", fault.message)));
    }
    if let Some(case) = corpus.broken.iter().find(|case| is_class && case.problem.is_none()) {
        return Err(Error::Nothing(format!(
            "the case {} is broken and may count for any problem; run `cotejo check`",
            case.name
        )));
    }
    let mut specs = corpus.problems.clone();
    // A problem without cases can still be marked by hand or by measurement, unless a filter is what left it none.
    specs.retain(|spec| {
        case_count(context, spec) > 0 || corpus.whole && !spec.rubric.items.is_empty()
    });
    if specs.is_empty() {
        return Err(Error::Nothing(corpus.no_cases(&context.options.cases)));
    }
    entries.narrow(&mut specs)?;
    Ok(specs)
}
