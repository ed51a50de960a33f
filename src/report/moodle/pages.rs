//! The zip that Moodle takes under "Upload multiple feedback files in a zip".

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::matching::Person;
use crate::sites::moodle::{FEEDBACK_COMMENT, feedback_entry};

/// Students' pages, zipped as they come.
pub(super) struct Pages(ZipWriter<Cursor<Vec<u8>>>);

impl Pages {
    pub(super) fn new() -> Self {
        Self(ZipWriter::new(Cursor::new(Vec::new())))
    }

    /// Moodle gives a file to one participant, so each member of a group needs a copy.
    /// Its name never changes, so a regrade's page replaces the old one.
    pub(super) fn add(&mut self, person: &Person, page: &[u8]) -> io::Result<()> {
        let entry = feedback_entry(&person.name, person.participant(), "cotejo.html");
        self.0.start_file(entry, SimpleFileOptions::default())?;
        self.0.write_all(page)
    }

    pub(super) fn finish(mut self) -> io::Result<Vec<u8>> {
        self.0.set_comment(FEEDBACK_COMMENT)?;
        Ok(self.0.finish()?.into_inner())
    }
}
