//! Puts files and lines into a sanitizer's report.
//!
//! gcc's sanitizers do that themselves. clang's start another program for it, which a sandboxed run may not.

use std::collections::BTreeSet;
use std::path::Path;

use super::find::{locate, words};
use super::host::Host;
use super::{access, workspace};
use crate::sandbox::{Caps, Job, Profile};
use crate::units::Bytes;

/// The most addresses that are looked up for one report.
const MOST: usize = 200;

/// `report`, with each `(NAME+0x…)` of the program `name` in `folder` replaced by its place. `None` if it has none.
pub(super) fn report(host: &Host, folder: &Path, name: &str, report: &str) -> Option<String> {
    let opening = format!("({name}+");
    let addresses = report.split(&opening).skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let is_address = |text: &&str| {
        text.strip_prefix("0x").is_some_and(|digits| u64::from_str_radix(digits, 16).is_ok())
    };
    let addresses: BTreeSet<&str> = addresses.filter(is_address).take(MOST).collect();
    addresses.first()?;

    let tool = ["llvm-addr2line", "addr2line"].iter().find_map(|tool| locate(tool, "").ok())?;
    let mut read = access::readable(&access::installation_of(&tool), &host.settings.hidden);
    read.push(folder.to_owned());
    let mut command = words(&[&tool, "-e", name]);
    command.extend(addresses.iter().map(|&address| address.to_owned()));
    let job = Job {
        command,
        environment: Vec::new(),
        folder: Some(folder.to_owned()),
        files: Vec::new(),
        read,
        write: Vec::new(),
        profile: Profile::Build,
        caps: Caps { output: Bytes::mib(1), ..workspace::CAPS },
    };
    let places = String::from_utf8(host.execute(&job).ok()?.stdout().ok()?).ok()?;
    let replace = |report: String, (address, place): (&&str, &str)| {
        report.replace(&format!("{opening}{address})"), place)
    };
    Some(addresses.iter().zip(places.lines()).fold(report.to_owned(), replace))
}
