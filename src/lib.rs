//! cotejo checks a folder of test cases, and grades a whole class against it.
//!
//! Most people use the `cotejo` command, which the README describes. This library has the parts that are useful alone.
//!
//! | Module | Use it to |
//! |---|---|
//! | [`kinds`] | Solve the built-in problems, and generate inputs for them |
//! | [`queue`] | Keep items in a priority queue with a fixed number of levels |
//! | [`compare`] | Compare an output with the answer, as the grader does |
//! | [`results`] | Read the file that `cotejo grade --json` writes |
//! | [`units`] | Read times, sizes and growth rates as people write them |
//!
//! # Generate an input and solve it
//!
//! The same recipe gives the same input on every machine.
//!
//! ```
//! use cotejo::kinds::{self, Recipe, Settings};
//!
//! let streets = kinds::find("streets").unwrap();
//! let recipe = Recipe { size: 5, seed: 1, profile: None, settings: Settings::new() };
//! let input = streets.generate(&recipe)?;
//!
//! let mut answer = Vec::new();
//! streets.solve(&input, &Settings::new(), &mut answer)?;
//! // Four streets join five neighbourhoods. Two lines of totals follow them.
//! assert_eq!(String::from_utf8(answer)?.lines().count(), 4 + 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Serve items by priority
//!
//! ```
//! use cotejo::queue::PriorityQueue;
//!
//! let mut queue = PriorityQueue::new(2);
//! queue.enqueue("routine", 1)?;
//! queue.enqueue("urgent", 0)?;
//! assert_eq!(queue.dequeue()?, "urgent");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Find where an output goes wrong
//!
//! ```
//! use cotejo::compare::{self, Clue, Rule};
//!
//! let (answer, output) = ("3\nYES\n", b"3\nyes\n");
//! let rule = Rule::default();
//! let difference = compare::difference(answer, output, &rule).unwrap();
//! assert_eq!((difference.line, difference.column), (2, 1));
//! assert_eq!(compare::clues(answer, output, &rule), [Clue::OnlyLetterCase]);
//! assert!(compare::matches(answer, output, &Rule { ignore_case: true, ..rule }));
//! ```
//!
//! # Read a class's marks
//!
//! ```
//! use cotejo::results::Results;
//!
//! # let json = r#"{"format": 1, "command": "grade", "problems": [],
//! #     "setup": {"version": "0.1.0", "cases": "cases", "sandbox": [], "languages": {}},
//! #     "submissions": [{"name": "team-01", "score": 7.5, "max_score": 10, "problems": []}]}"#;
//! // `json` is the text of the file that `cotejo grade class --json FILE` wrote.
//! let results = Results::from_json(json)?;
//! let team = &results.submissions[0];
//! assert_eq!((team.name.as_str(), team.final_score()), ("team-01", Some(7.5)));
//! # Ok::<(), cotejo::results::FormatError>(())
//! ```

// The hidden modules serve the command and its tests. They are no part of the library, and may change in any release.
mod cache;
#[doc(hidden)]
pub mod cli;
pub mod compare;
#[doc(hidden)]
pub mod copies;
#[doc(hidden)]
pub mod corpus;
#[doc(hidden)]
pub mod description;
#[doc(hidden)]
pub mod draft;
pub mod kinds;
mod lexer;
mod problem;
pub mod queue;
#[doc(hidden)]
pub mod report;
pub mod results;
mod run;
mod sandbox;
mod sites;
#[doc(hidden)]
pub mod submission;
#[doc(hidden)]
pub mod text;
mod toolchain;
mod tuning;
pub mod units;
