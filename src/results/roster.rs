//! The list of a class's students, and whose submission is whose.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::MarksError;
use super::marks_file::Place;
use super::names::{Names, loosely};
use super::sheet::{Sheet, unguarded};

const STUDENT: &[&str] = &[
    "student",
    "name",
    "full name",
    "estudiante",
    "alumno",
    "alumna",
    "nombre",
    "nombre completo",
];
const SURNAME: &[&str] = &["surname", "last name", "apellido", "apellidos", "apellido s"];
const TEAM: &[&str] = &["team", "group", "submission", "equipo", "grupo", "entrega"];

/// The students of a class, each with a team.
#[derive(Debug, Clone, Default)]
pub struct Roster {
    students: Vec<(Place, Enrolled)>,
}

/// One row of a roster.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enrolled {
    /// The student's name.
    pub student: String,
    /// The team's name. Empty for a student who works alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub team: String,
}

/// A roster, matched to the submissions.
#[derive(Debug, Default)]
pub(super) struct Teams {
    /// The students behind each submission, by its name.
    pub members: HashMap<String, Vec<String>>,
    /// The students who have no submission.
    pub absent: Vec<Enrolled>,
}

impl Roster {
    /// Reads rows of `student,team`, as Excel saves them in English or Spanish. Messages call the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, MarksError> {
        let place = |line| Place { file: name.into(), line };
        let no_header = |line| {
            place(line).error("a roster is CSV with the columns student and team".to_owned())
        };
        let sheet = Sheet::read(text, TEAM).ok_or_else(|| no_header(1))?;
        // The lists have the surest heading first, as an export may have both `student` and `name`.
        let column =
            |names: &[&str]| names.iter().find_map(|it| sheet.header.columns(&[it]).next());
        let (student, surname, team) = (column(STUDENT), column(SURNAME), column(TEAM));
        let student = student.ok_or_else(|| no_header(sheet.header.line))?;
        let surname = surname.filter(|_| column(&["name", "nombre"]) == Some(student));

        let (mut students, mut seen) = (Vec::new(), HashMap::new());
        for row in &sheet.rows {
            let fault = |message| place(row.line).error(message);
            sheet.check_width(row).map_err(fault)?;
            let text = |columns: &[Option<usize>]| {
                let words =
                    columns.iter().flat_map(|&at| unguarded(row.cell(at)).split_whitespace());
                words.collect::<Vec<_>>().join(" ")
            };
            let (student, team) = (text(&[Some(student), surname]), text(&[team]));
            if student.is_empty() {
                return Err(fault("the student is blank".to_owned()));
            }
            match seen.insert(loosely(&student), (row.line, loosely(&team))) {
                None => students.push((place(row.line), Enrolled { student, team })),
                Some((_, other)) if other == loosely(&team) => {}
                Some((line, _)) => {
                    return Err(fault(format!(
                        "line {line} puts {student:?} in another team: keep one row, or tell the two students apart"
                    )));
                }
            }
        }
        Ok(Self { students })
    }

    /// A student's submission is named for their team, or else for them, or else for a teammate.
    pub(super) fn teams(&self, submissions: &[&str]) -> Result<Teams, MarksError> {
        let names = Names::new("submission", submissions.iter().copied());
        let mut own = Vec::new();
        let mut of_team: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, Enrolled { student, team }) in &self.students {
            let find = |name: &str| names.find_reworded(name).map_err(|why| place.error(why));
            let found = match find(team)? {
                None => find(student)?,
                found => found,
            };
            let shared = of_team.entry(loosely(team)).or_default();
            shared.extend(found.filter(|at| !team.is_empty() && !shared.contains(at)));
            own.push(found);
        }
        let mut teams = Teams::default();
        for ((place, enrolled), own) in self.students.iter().zip(own) {
            match (own, &of_team[&loosely(&enrolled.team)][..]) {
                (Some(at), _) | (None, &[at]) => {
                    let members = teams.members.entry(submissions[at].to_owned()).or_default();
                    members.push(enrolled.student.clone());
                }
                (None, []) => teams.absent.push(enrolled.clone()),
                (None, &[first, second, ..]) => {
                    return Err(place.error(format!(
                        "the team of {:?} handed in both {:?} and {:?}: write one of them as the team",
                        enrolled.student, submissions[first], submissions[second]
                    )));
                }
            }
        }
        Ok(teams)
    }
}
