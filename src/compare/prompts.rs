//! Takes out of an output the text that was meant for a person at the keyboard, such as `Enter a number: `.

/// How a prompt ends.
const ENDS: [char; 4] = [':', '?', '>', '='];
/// How a prompt that lacks such an end starts, in English and Spanish.
const VERBS: &str = "enter input please press type digita digite escriba escribe indique ingresa ingresar ingrese \
    introduce introduzca presiona presione pulsa pulse";

/// `actual` without its prompts, and the first of them.
///
/// `None` unless it is the answer's lines with nothing but prompts before and between them. `same` compares two lines.
pub(super) fn without_prompts<'a>(
    expected: &str,
    actual: &'a str,
    same: impl Fn(&str, &str) -> bool,
) -> Option<(String, &'a str)> {
    let mut wanted = expected.trim_end().lines().peekable();
    let (mut rest, mut first) = (String::new(), None);
    // A prompt that has only a verb may fill a line, or stand before an answer. To allow both before the answer ends
    // would pass a program that prints `Enter YES` and `Enter NO` whatever the input.
    let (mut verb_alone, mut verb_before_answer) = (false, false);
    for line in actual.lines() {
        let start = wanted.peek().and_then(|answer| answer_start(answer, line, &same));
        let prompt = line[..start.unwrap_or(line.len())].trim();
        if let Some(start) = start {
            wanted.next();
            rest.extend([&line[start..], "\n"]);
        }
        if prompt.is_empty() {
            continue;
        }
        if !has_prompt_end(prompt) {
            if !has_prompt_verb(prompt) || start.is_none() && prompt.contains(ENDS) {
                return None;
            }
            verb_alone |= start.is_none() && wanted.peek().is_some();
            verb_before_answer |= start.is_some();
        }
        first = first.or(Some(prompt));
    }
    let first = first.filter(|_| wanted.peek().is_none() && !(verb_alone && verb_before_answer))?;
    let end = first.find(ENDS).filter(|&end| end > 0);
    Some((rest, end.map_or(first, |end| &first[..=end])))
}

/// Where `answer` starts in `line`: at its start, or after what may be a prompt.
fn answer_start(answer: &str, line: &str, same: &impl Fn(&str, &str) -> bool) -> Option<usize> {
    let line = line.trim_end();
    // The answer may have such characters itself, as in `Total: 5`.
    let prompt_end = line.rmatch_indices(ENDS).nth(answer.matches(ENDS).count());
    let after_prompt = prompt_end.map(|(at, _)| line.len() - line[at + 1..].trim_start().len());
    // A space must come first, or `15` would pass for a prompt and `5`.
    let after_space = line.strip_suffix(answer.trim_end()).filter(|before| before.ends_with(' '));
    let after_space = after_space.filter(|before| !before.trim().is_empty()).map(str::len);
    let mut starts = [Some(0), after_prompt, after_space].into_iter().flatten();
    starts.find(|&start| same(answer, &line[start..]))
}

fn has_prompt_end(text: &str) -> bool {
    (text.contains(char::is_alphabetic) || text.starts_with('>')) && text.ends_with(ENDS)
}

fn has_prompt_verb(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    VERBS.split(' ').any(|verb| verb.eq_ignore_ascii_case(first_word))
}
