//! Reads the words of one line of the layout.

use super::{Reader, quote, words};
use crate::description::error::{Mistake, Place, suggestion};
use crate::description::model::{Domain, Field, Key, Literal, Node};
use crate::description::parse::syntax::{in_name, is_name};
use crate::description::parse::{closing, find_name, unquote};

const MOST_WORDS: usize = 500;
const KEYS: [(&str, Key); 4] =
    [("new", Key::New), ("add", Key::Add), ("old", Key::Old), ("drop", Key::Drop)];

impl Reader<'_> {
    pub(super) fn line(
        &mut self,
        text: &str,
        place: Place,
        nodes: &mut Vec<Node>,
    ) -> Result<(), Mistake> {
        let first = nodes.len();
        for (at, word) in words(text) {
            self.word(word, place.plus(at), nodes)?;
            if self.model.fields.len() + self.model.literals.len() > MOST_WORDS {
                return place.plus(at).refuse(format!("a layout has at most {MOST_WORDS} words"));
            }
        }
        if let Some(&Node::Field(last)) = nodes[first..].last() {
            self.model.fields[last].open = true;
            self.model.fields[last].alone = nodes.len() == first + 1;
        }
        nodes.push(Node::EndOfLine);
        Ok(())
    }

    fn word(&mut self, word: &str, place: Place, nodes: &mut Vec<Node>) -> Result<(), Mistake> {
        if let Some(quoted) = unquote(word) {
            nodes.extend(quoted.split_whitespace().map(|text| self.literal(text, false, false)));
            return Ok(());
        }
        let bracket = word.trim_start_matches(in_name);
        let head = &word[..word.len() - bracket.len()];
        let inner =
            (closing(bracket) == Some(bracket.len())).then(|| &bracket[1..bracket.len() - 1]);
        let inside = place.plus(head.len() + 1);
        match (inner, KEYS.iter().find(|(known, _)| *known == head)) {
            (Some(count), _) if is_name(head) && bracket.starts_with('[') => {
                let name = self.known(head, place)?;
                nodes.push(self.repeat(quote(word, place), count, inside, true, |reader| {
                    Ok(vec![reader.field(name, None)])
                })?);
            }
            (Some(name), Some(&(_, key))) if bracket.starts_with('(') => {
                let name = self.known(name.trim(), inside)?;
                nodes.push(self.field(name, Some(key)));
            }
            _ if bracket.starts_with('[') && find_name(self.model, head).is_some() => {
                return place.refuse(format!(
                    "write a list as `{head}[COUNT]`; for a grid, put that line under a `repeat`"
                ));
            }
            _ if word == "..." || word == "…" => {
                return place.refuse("write `a[N]` for N values on a line, or `repeat N` for N lines; put dots in quotes if the input has them");
            }
            _ => return self.pieces(word, place, nodes),
        }
        Ok(())
    }

    /// A value, a literal, or values joined by signs.
    fn pieces(&mut self, word: &str, place: Place, nodes: &mut Vec<Node>) -> Result<(), Mistake> {
        let (first, mut done, mut at) = (nodes.len(), 0, 0);
        for piece in word.split_inclusive(|c| !in_name(c)) {
            let text = piece.trim_end_matches(|c| !in_name(c));
            if let Some(name) = find_name(self.model, text) {
                let stop = piece.as_bytes().get(text.len()).copied().unwrap_or(b' ');
                if !stop.is_ascii() || word.contains(['<', '>']) && word.len() == text.len() + 2 {
                    return place.refuse(format!("write `{text}` without the signs around it; put them in quotes if the input has them"));
                }
                if done < at {
                    let literal = self.literal(&word[done..at], nodes.len() > first, true);
                    nodes.push(literal);
                }
                nodes.push(self.field(name, None));
                let field = self.model.fields.last_mut().expect("just added");
                (field.joined, field.stop, field.open) = (at > 0, stop, stop != b' ');
                done = at + text.len();
            }
            at += piece.len();
        }
        if done < at {
            nodes.push(self.literal(&word[done..], done > 0, false));
        }
        Ok(())
    }

    fn known(&self, name: &str, place: Place) -> Result<usize, Mistake> {
        find_name(self.model, name).ok_or_else(|| {
            let near = suggestion(name, self.model.names.iter().map(|known| known.name.as_str()));
            place.mistake(format!("`{name}` is not in `values`{near}"))
        })
    }

    fn literal(&mut self, text: &str, joined: bool, joins: bool) -> Node {
        let position = self.next();
        self.model.literals.push(Literal {
            text: text.into(),
            position,
            joined,
            joins,
            counts: Vec::new(),
        });
        Node::Literal(self.model.literals.len() - 1)
    }

    pub(super) fn field(&mut self, name: usize, key: Option<Key>) -> Node {
        let position = self.next();
        let within = position.loops().next_back();
        self.model.fields.push(Field {
            name,
            position,
            within,
            domain: Domain::Choice { ranges: Vec::new(), words: Vec::new() },
            key,
            duties: Vec::new(),
            joined: false,
            stop: b' ',
            open: false,
            alone: false,
            limits: Vec::new(),
            reuse: None,
        });
        Node::Field(self.model.fields.len() - 1)
    }
}
