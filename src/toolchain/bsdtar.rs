//! Unpacks the archives that are not zips, such as `.rar`, with `bsdtar` in the sandbox.

use std::io;
use std::path::Path;

use super::language::{locate, words};
use super::{Workshop, access, bench};
use crate::results::Trouble;
use crate::sandbox::{End, Job, Profile, Stop};

impl Workshop {
    /// Fills the empty folder `into`.
    pub fn unpack_archive(&self, archive: &Path, into: &Path) -> Result<(), Trouble> {
        let name = || archive.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bsdtar = locate("bsdtar", "").map_err(|_| Trouble::NeedsBsdtar(name()))?;
        let unreadable = |error: &dyn std::error::Error| Trouble::Unreadable(error.to_string());
        let archive = archive.canonicalize().map_err(|error| unreadable(&error))?;
        let own = access::prefix_of(&bsdtar)
            .map(|prefix| access::installation(&prefix))
            .unwrap_or_default();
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
            read: access::readable(&own, &self.plan.hidden).into_iter().chain([archive]).collect(),
            write: vec![into.to_owned()],
            profile: Profile::Build,
            caps: bench::CAPS,
        };
        let outcome = self
            .sandbox()
            .run(&job, &mut io::empty(), false)
            .map_err(|error| unreadable(&error))?;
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
}
