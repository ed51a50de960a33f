//! Tests of the description, through its public face.

mod generating;
mod mistakes;
mod shrinking;
mod validating;

use super::{Description, Source};

/// From a layout, values written as `name = text` with `;` between them, and rules.
fn source(layout: &str, values: &str, rules: &[&str]) -> Source {
    let values = values.split(';').filter_map(|each| each.split_once('='));
    Source {
        layout: layout.into(),
        values: values.map(|(name, text)| (name.trim().into(), text.trim().into())).collect(),
        rules: rules.iter().map(|rule| (*rule).into()).collect(),
        size: None,
    }
}

fn described(layout: &str, values: &str, rules: &[&str]) -> Description {
    Description::parse(&source(layout, values, rules)).unwrap()
}

/// Every description in `tests/descriptions`, by name.
fn samples() -> Vec<(String, Description)> {
    let text = [
        include_str!("../../../tests/descriptions/built-in.toml"),
        include_str!("../../../tests/descriptions/formats.toml"),
    ];
    let file: toml::Table = text.concat().parse().unwrap();
    let text = |value: &toml::Value| value.as_str().unwrap().to_owned();
    let problems = file["problem"].as_table().unwrap().iter().map(|(name, problem)| {
        let input = &problem["input"];
        let source = Source {
            layout: text(&input["layout"]),
            values: input["values"]
                .as_table()
                .unwrap()
                .iter()
                .map(|(name, value)| (name.clone(), text(value)))
                .collect(),
            rules: input
                .get("rules")
                .into_iter()
                .flat_map(|rules| rules.as_array().unwrap())
                .map(text)
                .collect(),
            size: input.get("size").map(text),
        };
        (
            name.clone(),
            Description::parse(&source).unwrap_or_else(|mistake| panic!("{name}: {mistake}")),
        )
    });
    problems.collect()
}

fn sample(wanted: &str) -> Description {
    samples().into_iter().find(|(name, _)| name == wanted).unwrap().1
}

/// The words of each line.
fn table(input: &str) -> Vec<Vec<&str>> {
    input.lines().map(|line| line.split(' ').collect()).collect()
}

fn numbers(input: &str) -> Vec<Vec<i64>> {
    input
        .lines()
        .map(|line| line.split(' ').filter_map(|word| word.parse().ok()).collect())
        .collect()
}
