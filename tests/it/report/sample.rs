//! Results to test with.

use cotejo::compare::{self, Rule};
use cotejo::results::*;
use cotejo::units::{Complexity, Limits};

pub const ANSWER: &str = "3 false Ensalada\n2 true Papas\n1 false BigORT\n";

pub fn problem(name: &str, cases: usize) -> ProblemInfo {
    let case = |number| CaseInfo {
        long_input: None,
        arguments: Vec::new(),
        files: Vec::new(),
        flaw: None,
        objection: None,
        name: format!("{name}/{number}").into(),
        file: format!("cases/{name}/{number}/case.toml"),
        description: None,
        points: 1.0,
        hidden: false,
        limits: Limits::default(),
        compare: Rule::default(),
        input: Some(
            "3\n3\nI 1 5 false BigORT\nI 2 5 true Papas\nI 3 1 false Ensalada\n".to_owned(),
        ),
        digest: format!("d{number}"),
    };
    let rubric = Rubric { points: 10.0, ..Rubric::default() };
    ProblemInfo {
        disputes: Vec::new(),
        name: name.to_owned(),
        rubric,
        cases: (1..=cases).map(case).collect(),
    }
}

pub fn item(name: &str, weight: f64, by: Criterion) -> Item {
    Item { name: name.to_owned(), weight, extra: false, by }
}

pub fn group(names: &[&str], all_or_nothing: bool) -> Criterion {
    Criterion::Cases { names: names.iter().map(|&name| name.to_owned()).collect(), all_or_nothing }
}

pub fn wrong(expected: &str, actual: &[u8]) -> Evidence {
    let rule = Rule::default();
    Evidence {
        difference: compare::difference(expected, actual, &rule),
        hints: compare::clues(expected, actual, &rule).into_iter().map(Hint::Output).collect(),
        output_digest: blake3::hash(actual).to_hex()[..8].to_owned(),
        ..Evidence::default()
    }
}

/// A program's result from a letter for each case, repeated if there are more cases: `a`ccepted,
/// `w`rong order, wrong `s`pacing, `t`ime limit, `r`ight and then a crash, `c`ompile error,
/// `m`issing, `g`rader error, s`k`ipped.
pub fn run(info: &ProblemInfo, letters: &str) -> ProblemResult {
    let case = |(case, letter): (&CaseInfo, char)| {
        let (verdict, evidence) = match letter {
            'a' => (Verdict::Accepted, None),
            'w' => (
                Verdict::WrongAnswer,
                Some(wrong(ANSWER, b"3 false Ensalada\n1 false BigORT\n2 true Papas\n")),
            ),
            's' => (
                Verdict::WrongAnswer,
                Some(wrong(ANSWER, b"3 false Ensalada\n 2 true\tPapas\n1 false BigORT\n")),
            ),
            't' => (Verdict::TimeLimit, None),
            'r' => {
                let evidence = Evidence {
                    exit: Some(Exit::Signal("SIGABRT".to_owned())),
                    stderr: "free(): double free detected in tcache 2\n".to_owned(),
                    hints: vec![Hint::RightThenCrash],
                    ..Evidence::default()
                };
                (Verdict::RuntimeError, Some(evidence))
            }
            'c' => (Verdict::CompileError, None),
            'm' => (Verdict::Missing, None),
            'g' => {
                let message = "the checker exited with status 3".to_owned();
                (Verdict::GraderError, Some(Evidence { message, ..Evidence::default() }))
            }
            'k' => (Verdict::Skipped, None),
            other => panic!("no verdict is written {other:?}"),
        };
        let (name, evidence) = (case.name.clone(), evidence.map(Box::new));
        CaseResult { name, verdict, cpu_ms: 1.25, wall_ms: 2.0, memory_kib: 3400, evidence }
    };
    let file = format!("{}.cpp", info.name);
    let build = BuildFailure {
        log: format!("{file}:7:15: error: 'INT_MAX' was not declared in this scope\n"),
        hints: vec![Hint::MissingHeader("climits".to_owned())],
        would_pass: Some(info.cases.iter().map(|case| case.name.to_string()).collect()),
    };
    let program = ProgramInfo {
        file,
        language: "cpp".to_owned(),
        digest: "v1".to_owned(),
        code_hash: "code-a1".to_owned(),
    };
    ProblemResult {
        name: info.name.clone(),
        state: match letters {
            "m" => State::default(),
            "c" => State::NotBuilt(program, build),
            _ => State::Ran(program),
        },
        cases: info.cases.iter().zip(letters.chars().cycle()).map(case).collect(),
        ..ProblemResult::default()
    }
}

/// Marked results, from each submission's name and a word of [`run`]'s letters for each problem.
pub fn results(command: Command, problems: Vec<ProblemInfo>, class: &[(&str, &str)]) -> Results {
    let submission = |&(name, words): &(&str, &str)| SubmissionResult {
        name: name.to_owned(),
        path: format!("class/{name}"),
        problems: problems.iter().zip(words.split(' ')).map(|(info, it)| run(info, it)).collect(),
        ..SubmissionResult::default()
    };
    let toolchain =
        LanguageInfo { version: "g++ 12.2.0".to_owned(), flags: vec!["-O2".to_owned()] };
    let setup = Setup {
        version: "0.1.0".to_owned(),
        cases: "cases".to_owned(),
        sandbox: vec!["landlock".to_owned(), "seccomp".to_owned()],
        languages: [("cpp".to_owned(), toolchain)].into(),
        ..Setup::default()
    };
    let mut submissions: Vec<_> = class.iter().map(submission).collect();
    if command == Command::Check {
        submissions[0].problems.iter_mut().for_each(|problem| problem.state = State::Reference);
    }
    marked(Results {
        absent: Vec::new(),
        copies: None,
        code: Code::default(),
        format: FORMAT,
        command,
        setup,
        shard: None,
        problems,
        submissions,
        notices: Vec::new(),
    })
}

/// Makes it another version of the same program.
pub fn resubmit(problem: &mut ProblemResult) {
    let (State::Ran(program) | State::NotBuilt(program, _)) = &mut problem.state else {
        panic!("no program")
    };
    (program.digest, program.code_hash) = ("v2".to_owned(), "code-b2".to_owned());
}

pub fn marked(mut results: Results) -> Results {
    results.mark();
    results
}

pub fn finding(kind: FindingKind, what: &str) -> Finding {
    Finding {
        name: None,
        kind,
        what: what.to_owned(),
        file: Some("heap.h".to_owned()),
        line: Some(12),
        case: None,
    }
}

pub fn growth(exponent: f64, within_bound: Option<bool>) -> Growth {
    let point = |step: i32| Point {
        size: 3125 << step,
        cpu_ms: 1.0 + 12.0 * 2f64.powf(exponent).powi(step),
    };
    Growth {
        exponent: Some(exponent),
        within_bound,
        bound: Some(Complexity::N_LOG_N),
        doubt: within_bound.is_none().then_some(Doubt::Unclear),
        startup_ms: 1.0,
        points: (0..5).map(point).collect(),
        ..Growth::default()
    }
}

pub fn search() -> Search {
    Search { inputs: 1200, largest_size: 64, seed: 7, seconds: 5.0, ..Search::default() }
}

pub fn counterexample() -> Counterexample {
    Counterexample {
        input: "1\n2\nI 1 1 true a\nC 1\n".to_owned(),
        expected: "1 true a\n".to_owned(),
        actual: "1 false a\n".to_owned(),
        verdict: Verdict::WrongAnswer,
        truncated: false,
        basis: Basis::default(),
        votes: None,
        minimal: true,
        id: None,
        profile: "repeated-c".to_owned(),
        size: 4,
        seed: 31,
        unstable: false,
        hidden: false,
        group: 1,
        saved: None,
        evidence: wrong("1 true a\n", b"1 false a\n"),
    }
}

/// A small class with one of everything.
pub fn class() -> Results {
    let mut events = problem("events", 2);
    events.rubric.items = vec![
        item("cases", 50.0, group(&["events/1", "events/2"], false)),
        item("memory", 15.0, Criterion::Memory),
        item("complexity", 15.0, Criterion::Complexity),
        item("style", 20.0, Criterion::Manual),
    ];
    let teams = [
        ("team-01", "a a a"),
        ("team-02", "a awt s"),
        ("team-03", "ar awt c"),
        ("team-04", "m m m"),
        ("team-05", "m m g"),
    ];
    let mut class =
        results(Command::Grade, vec![events, problem("orders", 3), problem("streets", 2)], &teams);
    let [first, second, third, fourth, fifth] = &mut class.submissions[..] else { unreachable!() };
    first.problems[0].memory = Some(Vec::new());
    first.problems[0].growth = Some(growth(1.04, Some(true)));
    first.problems[0].items[3].manual =
        Some(ManualMark { score: 2.0, reason: "Clear names".to_owned() });
    second.problems[0].memory = Some(vec![finding(FindingKind::Leak, "direct-leak")]);
    second.problems[0].growth = Some(growth(1.4, None));
    second.problems[1].imports = Some(vec![finding(FindingKind::ForbiddenImport, "vector")]);
    second.late = true;
    third.problems[0].memory = Some(vec![finding(FindingKind::InvalidAccess, "double-free")]);
    third.problems[0].growth = Some(growth(2.01, Some(false)));
    third.problems[0].items[3].manual =
        Some(ManualMark { score: 1.5, reason: "One long function".to_owned() });
    third.problems[1].search = Some(search());
    third.problems[1].counterexample = Some(counterexample());
    fourth.unusable = Some(Trouble::Encrypted);
    let candidate = |file: &str, letters| PossibleProgram {
        file: file.to_owned(),
        why: Uncertainty::Candidate,
        result: Some(Box::new(run(&class.problems[1], letters))),
    };
    fifth.problems[1].state =
        State::Undecided(vec![candidate("a/orders.cpp", "a"), candidate("b/orders.cpp", "awt")]);
    marked(class)
}

/// One of [`class`]'s submissions, as `test` would give it.
pub fn student(index: usize) -> Results {
    let mut results = class();
    results.submissions = vec![results.submissions.swap_remove(index)];
    Results { command: Command::Test, ..results }
}

/// `count` teams on ten exercises of ten cases.
pub fn crowd(count: usize) -> Results {
    let words = [
        "a",
        "a",
        "a",
        "aaaaaaaatt",
        "aaawaaawww",
        "a",
        "aaaaaaaaat",
        "aw",
        "s",
        "c",
        "m",
        "aaaaaaarrr",
    ];
    let team = |number: usize| {
        let bytes = *blake3::hash(&(number as u64).to_le_bytes()).as_bytes();
        let reach = 3 + usize::from(bytes[31]) % (words.len() - 2);
        let own: Vec<_> =
            bytes[..10].iter().map(|&byte| words[usize::from(byte) % reach]).collect();
        (format!("team-{number:02}"), own.join(" "))
    };
    let teams: Vec<_> = (1..=count).map(team).collect();
    let teams: Vec<_> = teams.iter().map(|(name, words)| (&**name, &**words)).collect();
    results(
        Command::Grade,
        (1..=10).map(|n| problem(&format!("ejercicio{n}"), 10)).collect(),
        &teams,
    )
}

/// What `stress` or `scale` would give for the first problem of three teams.
pub fn probes(command: Command) -> Results {
    let teams = [("team-01", "a"), ("team-02", "a"), ("team-03", "a")];
    let mut results = results(command, vec![problem("events", 0)], &teams);
    let growths = [growth(1.04, Some(true)), growth(1.4, None), growth(2.01, Some(false))];
    for (index, (submission, growth)) in results.submissions.iter_mut().zip(growths).enumerate() {
        let problem = &mut submission.problems[0];
        if command == Command::Scale {
            problem.growth = Some(growth);
        } else {
            problem.search = Some(search());
            problem.counterexample =
                (index > 0).then(|| Counterexample { unstable: index == 2, ..counterexample() });
        }
    }
    marked(results)
}
