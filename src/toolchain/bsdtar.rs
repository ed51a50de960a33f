//! Unpacks the archives that are not zips, such as `.rar`, with `bsdtar` in the sandbox.

use std::path::Path;

use super::find::{locate, words};
use super::host::Host;
use super::{access, workspace};
use crate::results::Trouble;
use crate::sandbox::{End, Job, Profile, Stop};

/// Fills the empty folder `into`.
pub(super) fn unpack(host: &Host, archive: &Path, into: &Path) -> Result<(), Trouble> {
    let name = || archive.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let bsdtar = locate("bsdtar", "").map_err(|_| Trouble::NeedsBsdtar(name()))?;
    let unreadable = |error: &dyn std::error::Error| Trouble::Unreadable(error.to_string());
    let archive = archive.canonicalize().map_err(|error| unreadable(&error))?;
    let own = access::installation_of(&bsdtar);
    let job = Job {
        // With a passphrase given, it never asks for one.
        command: words(&[
            &bsdtar,
            "-x",
            "--no-same-owner",
            "--no-same-permissions",
            "--passphrase",
            "none",
            "-f",
            &archive.display().to_string(),
        ]),
        environment: words(&["LC_ALL=C.UTF-8"]),
        folder: Some(into.to_owned()),
        files: Vec::new(),
        read: access::readable(&own, &host.settings.hidden).into_iter().chain([archive]).collect(),
        write: vec![into.to_owned()],
        profile: Profile::Build,
        caps: workspace::CAPS,
    };
    let outcome = host.execute(&job).map_err(|error| unreadable(&error))?;
    let said = outcome.heads(300).map_err(|error| unreadable(&error))?;
    let said = String::from_utf8_lossy(&said)
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches("bsdtar: ")
        .to_owned();
    match (outcome.facts.stop, outcome.facts.end) {
        (None, End::Status(0)) => Ok(()),
        (Some(Stop::Disk), _) => Err(Trouble::TooLarge(job.caps.output)),
        _ if said.contains("ncrypt") || said.contains("assphrase") => Err(Trouble::Encrypted),
        _ if said.contains("'..'") => {
            Err(Trouble::UnsafePath(said.split(": ").next().unwrap_or_default().to_owned()))
        }
        _ => Err(Trouble::Damaged(said)),
    }
}
