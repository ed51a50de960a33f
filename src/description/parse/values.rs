//! Compiles what each value may be, once for each place where it stands.

use super::scope::{Scope, add_set, home, scale};
use super::syntax::{self, Form, Syntax};
use super::{find_name, pattern, split_outside, trim, unquote};
use crate::description::error::{Mistake, Part, Place, suggestion};
use crate::description::formula::{Formula, LARGEST, Number, Operator};
use crate::description::model::{Count, Domain, Duty, Key, Model};

const FORMS: &str = "write a range such as `1..100`, a choice such as `yes | no` or a pattern such as `[a-z]{1,10}`";

/// `written` is how many of the names are in `values`.
pub(super) fn compile(model: &mut Model, written: usize) -> Result<(), Mistake> {
    if let Some(unused) = (0..written).find(|name| model.fields_of(*name).next().is_none()) {
        let name = &model.names[unused].name;
        let near = suggestion(name, model.literals.iter().map(|literal| literal.text.as_str()));
        return Place::start(Part::Name(unused))
            .refuse(format!("`{name}` is not in the layout{near}"));
    }
    for index in 0..model.fields.len() {
        let (name, mut at) = (model.fields[index].name, model.fields[index].position.clone());
        let counts =
            |count: &Count| matches!(count, Count::Unwritten { field, .. } if *field == index);
        // An unwritten count stands after its loop, but the generator must choose it before.
        let counted =
            model.loops.iter().find(|each| counts(&each.count)).map(|each| at = each.start.clone());
        let (text, place) = (model.names[name].text.clone(), model.names[name].place);
        let (domain, places, spaces) = domain(name, &text, place, &mut Scope::new(model, at))?;
        let (least, most) = span(model, &domain, &text, place)?;
        let known = &mut model.names[name];
        (known.places, known.span) = (places, (known.span.0.min(least), known.span.1.max(most)));
        let field = &mut model.fields[index];
        (field.domain, field.open) = (domain, field.open && spaces);
        if counted.is_some() && (places != Some(0) || field.range().is_none()) {
            return place.refuse("a count before `until` is a range of whole numbers");
        }
    }
    (0..written).try_for_each(|name| keys(model, name))
}

/// Gives the `new`, `add`, `old` and `drop` of a name one set to keep.
fn keys(model: &mut Model, name: usize) -> Result<(), Mistake> {
    let marked: Vec<_> = model.fields_of(name).filter(|field| field.key.is_some()).collect();
    let Some(last) = marked.last() else { return Ok(()) };
    if !marked.iter().any(|field| matches!(field.key, Some(Key::New | Key::Add))) {
        let text = &model.names[name].name;
        return Place::start(Part::Name(name)).refuse(format!("nothing makes `{text}` present; write `new({text})` or `add({text})` where the layout does"));
    }
    let home =
        home(&marked.iter().map(|field| &field.position).collect::<Vec<_>>(), &last.position);
    let set = add_set(model, home);
    model.names[name].tracked = true;
    for field in model.fields.iter_mut().filter(|field| field.name == name) {
        field.duties.extend(field.key.map(|key| Duty::Key(key, set)));
    }
    Ok(())
}

fn span(
    model: &Model,
    domain: &Domain,
    text: &str,
    place: Place,
) -> Result<(Number, Number), Mistake> {
    let anything = (Number::MIN, Number::MAX);
    let Domain::Choice { ranges, words } = domain else { return Ok(anything) };
    let mut whole = if words.is_empty() { (LARGEST, -LARGEST) } else { anything };
    for [least, most] in ranges {
        if [least, most].iter().any(
            |bound| matches!(bound, Formula::Constant(far) if !(-LARGEST..=LARGEST).contains(far)),
        ) {
            return place
                .refuse(format!("`{text}` goes past 10^30; use a pattern for longer numbers"));
        }
        let (least, most) = (model.span(least).0.max(-LARGEST), model.span(most).1.min(LARGEST));
        if least > most {
            return place.refuse(format!(
                "no number fits `{text}`: its lower end is always above its upper end"
            ));
        }
        whole = (whole.0.min(least), whole.1.max(most));
    }
    Ok(whole)
}

fn is_pattern(option: &str) -> bool {
    let repeats = option.ends_with(['*', '+', '?'])
        && option.starts_with(|c: char| c == '.' || c == '(' || c.is_alphanumeric());
    let grouped =
        option.contains('(') && ["|", "*)", "+)", "?"].iter().any(|sign| option.contains(sign));
    unquote(option).is_none()
        && option.len() > 1
        && (option.contains(['[', '\\', '{']) || repeats || grouped)
}

/// A domain, its decimal places, and whether its words may hold spaces.
fn domain(
    name: usize,
    text: &str,
    place: Place,
    scope: &mut Scope<'_>,
) -> Result<(Domain, Option<u32>, bool), Mistake> {
    refuse_slips(text, place)?;
    let options = split_outside(text, |c| c == '|');
    let options = if text.split('|').all(|option| option.trim().len() == 1) {
        plain_split(text)
    } else {
        options
    };
    let options: Vec<_> =
        options.into_iter().map(|(at, option)| trim(option, place.plus(at))).collect();
    // `C++ | Java` is a choice, though `C+` alone would be a pattern.
    if options
        .iter()
        .any(|(option, _)| is_pattern(option) && (options.len() == 1 || !option.ends_with("++")))
    {
        let pattern = pattern::parse(text, place, scope)?;
        let spaces = pattern.allows_spaces();
        return Ok((Domain::Pattern(pattern), None, spaces));
    }
    if let Ok(Syntax { form: Form::Call("among", arguments), .. }) = syntax::formula(text, place) {
        return among(&arguments, scope);
    }
    let (mut bounds, mut words) = (Vec::new(), Vec::new());
    for &(option, place) in &options {
        if option.is_empty() {
            return place.refuse(format!("something is missing here; {FORMS}"));
        }
        match range(name, option, place, options.len() == 1, scope)? {
            Some([least, most]) => bounds.push([scope.number(&least)?, scope.number(&most)?]),
            None => words.push(scope.model.words.number(unquote(option).unwrap_or(option).trim())),
        }
    }
    if words.iter().any(|word| {
        scope.model.words.text(*word).is_empty()
            || scope.model.words.text(*word).contains(['\n', '\r'])
    }) {
        return place.refuse("a word in a choice is not empty, and is on one line");
    }
    // Where one word starts another, the reader must try the longer first.
    if words.iter().any(|word| scope.model.words.text(*word).contains(' ')) {
        words.sort_by_key(|word| !scope.model.words.text(*word).len());
    }
    let places = bounds.iter().flatten().map(|(_, places)| *places).max();
    let align = |(bound, own): (Formula, u32)| scale(bound, places.unwrap_or(0) - own);
    let ranges = bounds.into_iter().map(|range| range.map(align)).collect();
    Ok((Domain::Choice { ranges, words }, places, false))
}

/// Splits at every bar, for choices such as `( | ) | [ | ]`.
fn plain_split(text: &str) -> Vec<(usize, &str)> {
    let pieces = text
        .split('|')
        .scan(0, |at, piece| Some((std::mem::replace(at, *at + piece.len() + 1), piece)));
    pieces.collect()
}

/// Other ways to write a range, which would be read as something else.
fn refuse_slips(text: &str, place: Place) -> Result<(), Mistake> {
    let numeric =
        |side: &str| side.trim().trim_start_matches('-').replace('^', "").parse::<u128>().is_ok();
    let bracketed = text.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
    let sides = match bracketed {
        Some(inner) => inner.split_once("..").or(inner.split_once(',').filter(|_| inner.len() > 3)),
        None => text.split_once('-').filter(|(_, most)| !text.contains('^') || most.contains('^')),
    };
    match sides.filter(|(least, most)| {
        numeric(least) && (numeric(most) || bracketed.is_some() && syntax::is_name(most.trim()))
    }) {
        Some((least, most)) => {
            place.refuse(format!("write a range as `{}..{}`", least.trim(), most.trim()))
        }
        None => Ok(()),
    }
}

/// Many statements write a hundred thousand as `100.000`. After a whole number, that is as likely as a decimal.
fn refuse_thousands(range: &str, place: Place) -> Result<(), Mistake> {
    let words = range.split(|c| !syntax::in_name(c) && c != '.').flat_map(|it| it.split(".."));
    let numbers: Vec<&str> = words
        .map(|it| it.trim_matches('.'))
        .filter(|it| !it.is_empty() && !it.starts_with(char::is_alphabetic))
        .collect();
    let has_formula = range.contains("..") && range.contains(char::is_alphabetic);
    if let [least, most] = numbers[..]
        && !has_formula
        && !least.contains('.')
        && let Some((thousands, units)) = most.split_once('.')
        && (thousands.len() <= 3 && !thousands.starts_with('0') && units.len() == 3)
    {
        return place.refuse(format!(
            "`{most}` can be read in two ways: write `{thousands}{units}` for a whole number, or `{least}.000` at the other end for decimals"
        ));
    }
    Ok(())
}

/// The ends of one option, unless it is a word. One that is `alone` is a word only in quotes.
fn range<'t>(
    name: usize,
    text: &'t str,
    place: Place,
    alone: bool,
    scope: &Scope<'_>,
) -> Result<Option<[Syntax<'t>; 2]>, Mistake> {
    let padded =
        text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    if unquote(text).is_some() || padded {
        return Ok(None);
    }
    let has_dots = text.trim_matches('.').contains("..") || text.contains('…');
    let ends = match syntax::range(text, place) {
        Ok(ends) => ends,
        Err(_) if !has_dots && !alone => return Ok(None),
        Err(mistake) if has_dots => return Err(mistake),
        Err(mistake) => {
            return Err(Mistake { message: format!("{}; {FORMS}", mistake.message), ..mistake });
        }
    };
    refuse_thousands(text, place)?;
    if let Some(ends) = between(&ends[0], &scope.model.names[name].name) {
        return Ok(Some(ends));
    }
    let known =
        |word: &str| word == "row" || word == "column" || find_name(scope.model, word).is_some();
    match ends[0].name() {
        _ if has_dots => Ok(Some(ends)),
        Some(word) if alone && !known(word) => {
            Err(place.mistake(format!("`{word}` is not in `values`; {FORMS}")))
        }
        Some(_) if !alone => Ok(None),
        _ => Ok((alone
            || text
                .split(|c| !syntax::in_name(c))
                .all(|word| !syntax::is_name(word) || known(word)))
        .then_some(ends)),
    }
}

/// The ends of `least <= name <= most`, as statements write a range.
fn between<'t>(syntax: &Syntax<'t>, name: &str) -> Option<[Syntax<'t>; 2]> {
    let Form::Binary(Operator::And, halves) = &syntax.form else { return None };
    let end = |half: &Syntax<'t>, side: usize, inward| match &half.form {
        Form::Binary(operator @ (Operator::Less | Operator::AtMost), sides)
            if sides[1 - side].name() == Some(name) =>
        {
            let step = Syntax {
                form: Form::Number((*operator == Operator::Less).into(), 0),
                place: half.place,
            };
            Some(Syntax {
                form: Form::Binary(inward, vec![sides[side].clone(), step]),
                place: half.place,
            })
        }
        _ => None,
    };
    Some([end(&halves[0], 0, Operator::Add)?, end(&halves[1], 1, Operator::Subtract)?])
}

fn among(
    arguments: &[Syntax<'_>],
    scope: &mut Scope<'_>,
) -> Result<(Domain, Option<u32>, bool), Mistake> {
    let (Some(source), [argument]) = (arguments[0].name(), arguments) else {
        return arguments[0].place.refuse("`among` takes one name; write a choice as `a | b | c`");
    };
    let (Formula::Distinct(set), _) = scope.summary("distinct", source, argument)? else {
        unreachable!("`distinct` is a set")
    };
    let name = find_name(scope.model, source).expect("it has a set");
    if scope.model.names[name].span.0 > scope.model.names[name].span.1 {
        return argument.place.refuse(format!("`{source}` must come earlier in the layout"));
    }
    let spaces = scope.model.fields_of(name).any(|field| field.open);
    Ok((Domain::Among(set), scope.model.names[name].places, spaces))
}
