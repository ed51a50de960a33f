//! The text of `events`: its input, its output and its bounds.

use std::io::{self, Write};

use super::event::{Event, KeyboardEvent, MouseEvent, Timestamp};
use super::solve::serve;
use crate::kinds::bounds::Breaches;
use crate::kinds::kind::OutOfBounds;
use crate::queue::PriorityQueue;
use crate::text::{Fault, Keywords, Line, Parse, Records, Scanner, Writer, write_batches};

pub(super) const MOST_LEVELS: u32 = 1_000_000;
/// The length of a usual line.
const EVENT_BYTES: usize = 32;
/// Events that one thread prints at a time.
const BATCH: usize = 4096;
/// Whether each word means the keyboard. The accent may be a capital, or a character of its own as macOS writes it.
const DEVICES: Keywords<bool, 2> = Keywords::new(
    "an event (`keyboard` or `mouse`)",
    [("keyboard", true), ("mouse", false)],
    &[
        ("teclado", true),
        ("raton", false),
        ("ratón", false),
        ("ratÓn", false),
        ("rato\u{301}n", false),
    ],
);
const TIMESTAMP: &str =
    "a timestamp YYMMDDhhmmss (month 1-12, day 1-31, hour 0-23, minute and second 0-59)";

/// An event with its priority.
pub(super) type Arrival = (u32, Event);

/// The count of levels with its offset, and the events.
pub(super) fn open(input: &str) -> Result<((u32, usize), Records<'_, Arrivals>), Fault> {
    let mut scanner = Scanner::new(input)?;
    let levels = scanner.header("the count of levels", 1)?;

    Ok((levels, Records::after(scanner, None, Arrivals { levels: levels.0 })?))
}

pub(super) struct Arrivals {
    levels: u32,
}

impl Parse for Arrivals {
    type Record = Arrival;

    #[inline(always)]
    fn parse<L: Line>(&self, line: &mut L) -> Result<Arrival, L::Error> {
        if line.keyword(&DEVICES)? {
            let (priority, timestamp) = self.priority_and_time(line)?;
            let code = line.integer("an ASCII code", 0, 127)? as u8;
            Ok((priority, Event::Keyboard(KeyboardEvent { timestamp, code })))
        } else {
            let (priority, timestamp) = self.priority_and_time(line)?;
            let (x, y) = (line.signed("the mouse's x")?, line.signed("the mouse's y")?);
            Ok((priority, Event::Mouse(MouseEvent { timestamp, x, y })))
        }
    }
}

impl Arrivals {
    #[inline(always)]
    fn priority_and_time<L: Line>(&self, line: &mut L) -> Result<(u32, Timestamp), L::Error> {
        let priority = line.integer("a priority", 0, i64::from(self.levels) - 1)? as u32;
        let timestamp = |value: i64| Timestamp::new(value.try_into().ok()?).ok();
        Ok((priority, line.number(timestamp, || TIMESTAMP.to_owned())?))
    }
}

/// Reads an input into a queue.
pub(super) fn queue(input: &str) -> Result<PriorityQueue<Event>, Fault> {
    let ((levels, _), arrivals) = open(input)?;
    // Levels take memory even when empty. If the header claims far more than the input can use, keep only those in use.
    let too_many = levels as usize > input.len() / 4 + 64;
    let used = if too_many { priorities_in_use(&arrivals)? } else { Vec::new() };
    let levels = if used.is_empty() { levels as usize } else { used.len() };
    let mut queue = PriorityQueue::expecting(levels, input.len() / EVENT_BYTES);
    arrivals.read(|(priority, event)| {
        let level = if used.is_empty() {
            priority as usize
        } else {
            used.partition_point(|other| *other < priority)
        };
        queue.enqueue(event, level).map_err(|error| format!("a priority below {}", error.levels))
    })?;
    Ok(queue)
}

/// The different priorities of the events, in order. It always has 0, so it is never empty.
fn priorities_in_use(arrivals: &Records<'_, Arrivals>) -> Result<Vec<u32>, Fault> {
    let mut used = vec![0];
    arrivals.visit(|(priority, _), _| used.push(priority))?;
    used.sort_unstable();
    used.dedup();
    Ok(used)
}

pub(super) fn write_answer(mut queue: PriorityQueue<Event>, out: &mut dyn Write) -> io::Result<()> {
    let batches = (0..queue.count().div_ceil(BATCH)).map(|_| serve(&mut queue, BATCH));
    write_batches(out, batches, |events, writer| {
        for event in events {
            event.write(writer).text("\n");
        }
    })
}

/// Writes one line of an input.
pub(super) fn write_arrival(writer: &mut Writer, (priority, event): Arrival) {
    writer.text(if matches!(event, Event::Keyboard(_)) { "keyboard " } else { "mouse " });
    writer.number(priority).text(" ").number(event.timestamp().value()).text(" ");
    match event {
        Event::Keyboard(key) => writer.number(key.code),
        Event::Mouse(mouse) => writer.signed(mouse.x).text(" ").signed(mouse.y),
    }
    .text("\n");
}

pub(super) fn bounds(input: &str) -> Result<Vec<OutOfBounds>, Fault> {
    let ((levels, at), _) = open(input)?;
    let mut breaches = Breaches::new(input);
    breaches.range("the count of levels", levels, 1..=MOST_LEVELS.into(), || at);
    Ok(breaches.into_list())
}
