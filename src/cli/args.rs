//! The commands and their own arguments. The comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::flags::{Everywhere, Judging, Marks, Reports, Search, Selection, Source};
use super::{copies, describe, help};

/// Checks a folder of test cases, and grades a whole class against it.
#[derive(Parser)]
#[command(name = "cotejo", version, after_help = help::MAIN)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub everywhere: Everywhere,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Check each case against its reference, and each of your solutions against its verdict
    #[command(after_help = help::CHECK)]
    Check(Check),
    /// Run submissions on the cases, and show each failure in full
    #[command(after_help = help::TEST)]
    Test(Test),
    /// Grade every entry of a folder or zip, and show the class as a table
    #[command(after_help = help::GRADE)]
    Grade(Grade),
    /// Find programs that are unusually alike, and show the evidence
    #[command(after_help = copies::EXAMPLES)]
    Copies(copies::Arguments),
    /// Search for an input that each submission fails, and shrink it
    #[command(after_help = help::STRESS)]
    Stress(Stress),
    /// Measure how each submission's time grows with the input
    #[command(after_help = help::SCALE)]
    Scale(Scale),
    /// Make a finding of `stress` or `grade --deep` a case
    Save {
        /// The ids that they printed
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
        #[command(flatten)]
        source: Source,
    },
    /// Merge saved results, and write any report from them
    #[command(after_help = help::REPORT)]
    Report(Report),
    /// Solve one input
    #[command(after_help = help::solve())]
    Solve(Solve),
    /// Draft a description of a problem's input from its cases
    #[command(after_help = describe::EXAMPLES)]
    Describe(describe::Arguments),
    /// Generate a valid input, or add generated cases to a corpus
    #[command(after_help = help::generate())]
    Gen(Generate),
    /// Write the students' copy, or cases as plain pairs or as a HackerRank zip
    #[command(after_help = help::EXPORT)]
    Export(Export),
    /// Start a small working corpus, overwriting nothing
    Init {
        /// Where
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Show the compilers and the sandbox's protections, with a remedy for each gap
    Doctor(Source),
    /// Print a shell's completion script
    #[command(after_help = help::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of case.toml or of cotejo.toml
    Schema {
        /// Which file's
        file: SchemaOf,
    },
}

#[derive(Args)]
pub(super) struct Check {
    /// A corpus, a folder inside one, or one case [default: cases]
    #[arg(value_name = "CASES", conflicts_with = "cases")]
    pub path: Option<PathBuf>,
    /// Write missing answers, and accept new and changed snapshots. A stated answer is never rewritten
    #[arg(long)]
    pub update: bool,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct Test {
    /// Source files, folders or archives
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub extras: Extras,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct Grade {
    /// A folder or zip with one entry for each submission
    pub class: PathBuf,
    /// Grade each entry as a student, even if they look like a download that cotejo does not know
    #[arg(long, hide_short_help = true)]
    pub as_listed: bool,
    /// Also look for what the cases miss: failing inputs, slow growth and memory errors. No mark changes
    #[arg(long)]
    pub deep: bool,
    /// List whose marks changed since these results, and why
    #[arg(long, value_name = "OLD")]
    pub since: Option<PathBuf>,
    #[command(flatten)]
    pub extras: Extras,
    #[command(flatten)]
    pub judging: Judging,
    #[command(flatten)]
    pub marks: Marks,
}

#[derive(Args)]
pub(super) struct Extras {
    /// Also look for leaks and invalid accesses in C and C++. No verdict changes
    #[arg(long)]
    pub sanitize: bool,
    /// Save the whole output on each failed case in DIR
    #[arg(long, value_name = "DIR")]
    pub save_output: Option<PathBuf>,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub(super) struct Stress {
    /// Source files, folders or archives
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Write each distinct finding as a case in DIR, named like the cases there
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct Scale {
    /// Source files, folders or archives
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The seed of the generated inputs
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub judging: Judging,
}

#[derive(Args)]
pub(super) struct Report {
    /// Files that --json wrote: one run, or all of its shards
    #[arg(required = true)]
    pub results: Vec<PathBuf>,
    /// List whose marks changed since these results, and why
    #[arg(long, value_name = "OLD")]
    pub since: Option<PathBuf>,
    #[command(flatten)]
    pub reports: Reports,
    #[command(flatten)]
    pub marks: Marks,
}

#[derive(Args)]
pub(super) struct Solve {
    /// A built-in kind, or a problem of cotejo.toml
    pub kind: String,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    /// Set one of the kind's options
    #[arg(long, value_name = "KEY=VALUE", value_parser = super::flags::setting)]
    pub set: Vec<(String, String)>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub(super) struct Generate {
    /// A built-in kind, or a problem of cotejo.toml
    #[arg(required_unless_present = "problem")]
    pub kind: Option<String>,
    /// The same, as the other commands take it
    #[arg(long, value_name = "NAME", conflicts_with = "kind")]
    pub problem: Option<String>,
    /// How large: the first count of a described input, or how many orders, events or neighbourhoods. With --into, a list
    #[arg(long, required = true, value_name = "N", value_delimiter = ',', value_parser = super::flags::count)]
    pub size: Vec<u64>,
    /// The same seed gives the same bytes
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// The shape of the input. With --into, a list or `all` [default: random]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub profile: Vec<String>,
    /// Add a case for each size and profile to the corpus in DIR, with the reference's answer
    #[arg(long, value_name = "DIR", conflicts_with = "case")]
    pub into: Option<PathBuf>,
    /// Set one of the generator's settings; with --case, also one of the kind's options
    #[arg(long, value_name = "KEY=VALUE", value_parser = super::flags::setting)]
    pub set: Vec<(String, String)>,
    /// Write a ready case folder instead of printing
    #[arg(long, value_name = "DIR")]
    pub case: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Args)]
pub(super) struct Export {
    /// The folder or the .zip to write
    pub to: PathBuf,
    /// Write a corpus for students: the visible cases, the limits and the rules, and no solution
    #[arg(long, conflicts_with_all = ["format", "hidden"])]
    pub students: bool,
    /// The form [default: hackerrank for a .zip, else pairs]
    #[arg(long)]
    pub format: Option<ExportAs>,
    /// Also export hidden cases
    #[arg(long)]
    pub hidden: bool,
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ExportAs {
    /// NAME.in and NAME.out
    Pairs,
    /// A flat zip of input000.txt and output000.txt
    Hackerrank,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SchemaOf {
    /// case.toml
    Case,
    /// cotejo.toml
    Config,
}
