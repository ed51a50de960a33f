//! The text of `streets`: its input, its output and the statement's bounds.

use std::io::{self, Write};

use super::city::{City, CityError, Street};
use super::kruskal::{Repairs, kruskal};
use super::mean::Rounding;
use crate::kinds::bounds::Breaches;
use crate::kinds::kind::OutOfBounds;
use crate::text::{Count, Fault, InputError, Line, Parse, Records, Scanner, Writer, write_batches};
use crate::tuning::IdMap;

pub(super) const HIGHEST_LABEL: u32 = 1_000_000;
pub(super) const LONGEST: u32 = 30;
pub(super) const MOST_FLOW: u32 = 1000;
pub(super) const WORST_CONDITION: u32 = 10;
/// No street, with its line's end, is shorter than this.
const STREET_BYTES: usize = 12;

/// The header's B and L, each with its offset.
pub(super) type Header = [(u32, usize); 2];

/// How many pairs of neighbourhoods there are, which is the statement's bound on L.
pub(super) fn pairs(neighbourhoods: u64) -> u64 {
    neighbourhoods * (neighbourhoods - 1) / 2
}

pub(super) fn open(input: &str) -> Result<(Header, Records<'_, StreetLines>), Fault> {
    let mut scanner = Scanner::new(input)?;
    let header = [
        scanner.header("the count of neighbourhoods", 1)?,
        scanner.header("the count of streets", 0)?,
    ];
    let count = Count { records: header[1].0 as usize, noun: "street" };
    Ok((header, Records::after(scanner, Some(count), StreetLines)?))
}

pub(super) struct StreetLines;

impl Parse for StreetLines {
    type Record = Street;

    #[inline(always)]
    fn parse<L: Line>(&self, line: &mut L) -> Result<Street, L::Error> {
        Ok(Street {
            from: line.unsigned("a street's first neighbourhood")?,
            to: line.unsigned("the street's second neighbourhood")?,
            id: line.unsigned("the street's id")?,
            distance: line.unsigned("the street's distance")?,
            flow: line.unsigned("the street's flow")?,
            condition: line.unsigned("the street's condition, its sixth value")?,
        })
    }
}

/// Reads an input and chooses its streets.
pub(super) fn repairs(input: &str) -> Result<Repairs, Fault> {
    let ([(neighbourhoods, header_at), (count, _)], streets) = open(input)?;
    let expected = |error| match error {
        CityError::TooManyLabels { .. } => {
            format!("no more than the header's {neighbourhoods} neighbourhoods")
        }
        _ => format!("a connected city ({error})"),
    };
    let mut city = City::new(neighbourhoods, (count as usize).min(input.len() / STREET_BYTES));
    streets.read(|street| city.add(street).map_err(expected))?;
    kruskal(city).map_err(|error| match error {
        CityError::Disconnected { street, .. } => {
            InputError::whole_line(input, streets.offset(street), expected(error))
        }
        _ => InputError::word(input, header_at, expected(error)),
    })
}

pub(super) fn write_answer(
    repairs: &Repairs,
    rounding: Rounding,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_batches(out, repairs.chosen.batches(), |batch, writer| {
        for street in &batch.fetch() {
            write_street(writer, street);
        }
    })?;
    let (distance, mean) = (repairs.total_distance(), repairs.mean_condition(rounding));
    let totals = format!(
        "Distancia total a reparar: {distance}\nEstado promedio de las calles reparadas: {mean}\n"
    );
    out.write_all(totals.as_bytes())
}

/// Writes one line of an input or an answer.
#[inline(always)]
pub(super) fn write_street(writer: &mut Writer, street: &Street) {
    writer.number(street.from).text(" ").number(street.to).text(" ").number(street.id).text(" ");
    writer
        .number(street.distance)
        .text(" ")
        .number(street.flow)
        .text(" ")
        .number(street.condition)
        .text("\n");
}

pub(super) fn bounds(input: &str) -> Result<Vec<OutOfBounds>, Fault> {
    let ([(neighbourhoods, _), (count, count_at)], streets) = open(input)?;
    let mut breaches = Breaches::new(input);
    breaches.range(
        "L",
        count,
        u64::from(neighbourhoods) - 1..=pairs(neighbourhoods.into()),
        || count_at,
    );
    let mut ids = IdMap::new(count as usize + 1);
    streets.visit(|street, at| {
        for (name, value, most) in [
            ("a label", street.from, HIGHEST_LABEL),
            ("a label", street.to, HIGHEST_LABEL),
            ("a distance", street.distance, LONGEST),
            ("a flow", street.flow, MOST_FLOW),
            ("a condition", street.condition, WORST_CONDITION),
        ] {
            breaches.range(name, value, 1..=most.into(), at);
        }
        if ids.insert(street.id, ()).is_some() {
            breaches.note("ids", at, || {
                format!("the id {} is repeated, and the statement's are unique", street.id)
            });
        }
    })?;
    Ok(breaches.into_list())
}
