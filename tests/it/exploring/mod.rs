//! `stress`, `scale`, findings and rubrics, on real programs.

mod class;
mod findings;
mod scale;
mod stress;
mod teachers;

use serde::Deserialize;

use crate::course::{Course, repository};

#[derive(Deserialize)]
struct Edits {
    program: Vec<Edited>,
}

#[derive(Deserialize)]
struct Edited {
    name: String,
    base: String,
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
struct Edit {
    find: String,
    replace: String,
}

/// A course whose `class/` has these programs of `tests/programs`, correct or edited, a folder each.
fn course_with(names: &[&str]) -> Course {
    let course = Course::new();
    let edits: Edits = toml::from_str(include_str!("../../programs/edits.toml")).unwrap();
    for name in names {
        let edited = edits.program.iter().find(|program| program.name == *name);
        let base =
            repository("tests/programs/correct").join(edited.map_or(*name, |edited| &edited.base));
        let file = std::fs::read_dir(base).unwrap().next().unwrap().unwrap();
        let mut text = std::fs::read_to_string(file.path()).unwrap();
        for Edit { find, replace } in edited.iter().flat_map(|edited| &edited.edits) {
            assert_eq!(text.matches(find).count(), 1, "{name}: {find}");
            text = text.replace(find, replace);
        }
        course.write(&format!("class/{name}/{}", file.file_name().display()), text);
    }
    course
}
