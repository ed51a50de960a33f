//! `doctor`: what works on this machine, and the remedy for what does not.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::flags::Source;
use super::{Status, TROUBLE};
use crate::cache::{self, Cache};
use crate::corpus::Corpus;
use crate::report;
use crate::run::{Context, Options};
use crate::sandbox::{Machine, Protections};
use crate::toolchain;

const LANDLOCK: &str = "use Linux 5.13 or later with Landlock on: add `landlock` to the kernel's `lsm=` list. \
    On Windows use WSL 2; on macOS, a Linux container or --no-sandbox";
const NAMESPACES: &str = "optional, and the sandbox holds without them. For a second wall, allow unprivileged user \
    namespaces: on Ubuntu, `sysctl kernel.apparmor_restrict_unprivileged_userns=0`";

const ADDRESSES: &str = "random, so a program with a memory error may get another mark on each run. This system \
    refuses `personality`, as Docker does by default";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Works,
    /// Missing, and only some users need it.
    Absent,
    Broken,
}

/// One thing that was examined: its name, its state, and what was found or what to do.
struct Row(String, Health, String);

/// Exits 2 if the sandbox cannot start, the shell limits it, or an installed toolchain does not work.
pub(super) fn doctor(source: &Source) -> Status {
    let options = source.options();
    let corpus = Corpus::settings(&options.cases)?;
    let tools =
        |options: &Options| Context { corpus: &corpus, options, events: &|_| {} }.tools(&[]);
    // Only cotejo's own samples run here, so the compilers can be tried even where there is no sandbox.
    let (confined, unconfined) =
        (tools(&options), tools(&Options { sandbox: false, ..options.clone() }));
    let tools = confined.as_ref().or_else(|_| unconfined.as_ref()).map_err(Clone::clone)?;
    let sandbox = match confined.as_ref() {
        Ok(tools) => protections(tools.protections())
            .into_iter()
            .chain(conditions(tools.machine()))
            .collect(),
        Err(error) => vec![row(
            "sandbox",
            Health::Broken,
            format!("{}\n{LANDLOCK}", error.to_string().lines().next().unwrap_or_default()),
        )],
    };
    let languages: Vec<Row> = (tools.builder.examine().into_iter())
        .map(|(name, found)| match found {
            Ok(tools) => {
                row(&name, Health::Works, [tools.version, tools.flags.join(" ")].join("  "))
            }
            Err(error @ toolchain::Error::Missing { .. }) => row(&name, Health::Absent, error),
            Err(error) => row(&name, Health::Broken, error),
        })
        .collect();

    let optional = |name, found: Result<String, String>| match found {
        Ok(found) => row(name, Health::Works, found),
        Err(remedy) => row(name, Health::Absent, remedy),
    };
    let on_path = |names: &[&str], remedy: &str| {
        names
            .iter()
            .find_map(|name| which::which(name).ok())
            .map(|path| path.display().to_string())
            .ok_or(remedy.to_owned())
    };
    let sanitizers = tools
        .builder
        .verify_sanitizers("leak.cpp")
        .map(|()| "AddressSanitizer, LeakSanitizer and UBSan".to_owned());
    let cache = match (Cache::location().filter(|_| options.cache), tools.cache().failure()) {
        (Some(folder), None) => Ok(format!("{}, up to {}", folder.display(), cache::CAPACITY)),
        (_, failure) => Err(failure.unwrap_or("off; set COTEJO_CACHE_DIR to have one").to_owned()),
    };
    let others = vec![
        optional("--sanitize", sanitizers.map_err(|error| error.to_string())),
        optional(
            ".rar",
            on_path(&["bsdtar"], "such archives are flagged, not graded: install libarchive-tools"),
        ),
        optional(
            "linker",
            on_path(&["ld.mold", "ld.gold"], "C and C++ build faster with mold or gold installed"),
        ),
        optional("cache", cache),
    ];

    let sections = [("Sandbox", sandbox), ("Languages", languages), ("Other", others)];
    let mut out = anstream::stdout().lock();
    sections.iter().try_for_each(|(title, rows)| section(title, rows, &mut out))?;
    let is_broken = sections
        .iter()
        .flat_map(|(_, rows)| rows)
        .any(|Row(_, health, _)| *health == Health::Broken);
    Ok(if is_broken { TROUBLE } else { 0 })
}

fn protections(found: Protections) -> Vec<Row> {
    let limits =
        row("limits", Health::Works, "CPU time, wall time, memory, output, disk and threads");
    let Some(version) = found.landlock else {
        return vec![row("sandbox", Health::Absent, "off, by --no-sandbox"), limits];
    };
    vec![
        row(
            "landlock",
            Health::Works,
            format!("version {version}: only the toolchain and a scratch folder can be opened"),
        ),
        row("seccomp", Health::Works, "no network, no new processes, no signals to others"),
        match found.namespaces {
            true => row(
                "namespaces",
                Health::Works,
                "other processes are out of sight, and scratch folders are in memory",
            ),
            false => row("namespaces", Health::Absent, NAMESPACES),
        },
        limits,
    ]
}

/// What comes from the machine or the shell, and could change how a program behaves.
fn conditions(machine: &Machine) -> Vec<Row> {
    let addresses = match machine.fixed_addresses {
        true => row("addresses", Health::Works, "the same on every run"),
        false => row("addresses", Health::Absent, ADDRESSES),
    };
    let inherited =
        machine.inherited_limits.iter().map(|limit| row("ulimit", Health::Broken, limit));
    inherited.chain([addresses]).collect()
}

fn row(name: &str, health: Health, text: impl ToString) -> Row {
    Row(name.to_owned(), health, text.to_string())
}

fn section(title: &str, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let bold = Style::new().bold();
    writeln!(out, "{bold}{title}{bold:#}")?;
    for Row(name, health, text) in rows {
        let (colour, word) = match health {
            Health::Works => (AnsiColor::Green, "ok"),
            Health::Absent => (AnsiColor::Yellow, "absent"),
            Health::Broken => (AnsiColor::Red, "broken"),
        };
        let (style, lines) =
            (colour.on_default(), text.trim_end().lines().map(report::plain).collect::<Vec<_>>());
        writeln!(
            out,
            "  {:<11} {style}{word:<7}{style:#} {}",
            report::plain(name),
            lines.join(&format!("\n{:22}", ""))
        )?;
    }
    Ok(())
}
