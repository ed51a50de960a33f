//! A draft as text to paste into `cotejo.toml`.

use std::fmt::Write;

use super::Draft;

impl Draft {
    /// The tables for `problem`, with a comment on each thing that was only observed.
    pub fn to_toml(&self, problem: &str) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let is_bare = problem.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        let table =
            format!("problem.{}.input", if is_bare { problem.into() } else { quoted(problem) });
        let mut text = format!("[{table}]\nlayout = {}\n", quoted(&self.layout));
        if let Some(size) = &self.size {
            _ = writeln!(text, "size = {}", quoted(size));
        }
        if !self.rules.is_empty() {
            let rules: Vec<_> = self.rules.iter().map(|rule| quoted(rule)).collect();
            text += "# Every input keeps to these rules. Remove any that the statement does not promise.\n";
            _ = writeln!(text, "rules = [{}]", rules.join(", "));
        }
        _ = writeln!(text, "\n[{table}.values]");
        let entries: Vec<_> =
            self.values.iter().map(|it| format!("{} = {}", it.name, quoted(&it.text))).collect();
        let width =
            entries.iter().map(|entry| entry.chars().count()).filter(|&width| width <= 44).max();
        for (entry, value) in entries.iter().zip(&self.values) {
            _ = match &value.observed {
                Some(seen) => {
                    writeln!(text, "{entry:0$}  # only observed: {seen}", width.unwrap_or(0))
                }
                None => writeln!(text, "{entry}"),
            };
        }
        text
    }
}
