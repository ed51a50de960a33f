//! Fuzzes a description: its parser, and what it then validates, generates and shrinks.

use std::cell::Cell;

use cotejo::description::{Description, Part, Source};

/// Lines of `--` part the layout, the values (`name=text`), the rules and an input.
pub fn described(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut parts = text.split("\n--\n");
    let [layout, values, rules, input] = [(); 4].map(|()| parts.next().unwrap_or(""));
    let values = values
        .lines()
        .filter_map(|line| line.split_once('='))
        .map(|(name, text)| (name.into(), text.into()));
    let source = Source {
        layout: layout.into(),
        values: values.collect(),
        rules: rules.lines().map(String::from).collect(),
        size: None,
    };
    let description = match Description::parse(&source) {
        Ok(description) => description,
        Err(mistake) => {
            let text = match mistake.part {
                Part::Name(index) => &source.values[index].0,
                Part::Value(index) => &source.values[index].1,
                Part::Rule(index) => &source.rules[index],
                _ => &source.layout,
            };
            return assert!(text.is_char_boundary(mistake.offset), "{mistake:?}");
        }
    };
    let _ = description.validate(input);
    // A long number may rightly ask for an input that takes seconds to write.
    let long = text
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word.starts_with(char::is_numeric) && word.len() > 2);
    if long || text.contains('^') || text.contains("**") {
        return;
    }
    let profile = &description.profiles()[bytes.len() % description.profiles().len()];
    let Ok(generated) =
        description.generate(&profile.name, 1 + bytes.len() as u64 % 7, bytes.len() as u64)
    else {
        return;
    };
    assert_eq!(description.validate(&generated), Ok(()), "{generated}");
    let candidates = Cell::new(0);
    let mut fails = |candidate: &str| {
        assert_eq!(description.validate(candidate), Ok(()), "{candidate}");
        Some(candidate.len() % 3 == 0)
    };
    description.shrink(&generated, &mut fails, &|| candidates.replace(candidates.get() + 1) > 30);
}
