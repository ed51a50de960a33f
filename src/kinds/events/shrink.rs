//! Makes a failing input of `events` smaller.

use super::event::{Event, KeyboardEvent, MouseEvent, Timestamp};
use super::format::{Arrival, open, write_arrival};
use crate::kinds::kind::{Fails, Kind};
use crate::kinds::search::{Draft, Search, rank};
use crate::text::Writer;

#[derive(Clone)]
struct Log {
    levels: u32,
    arrivals: Vec<Arrival>,
}

pub(super) fn shrink(kind: &dyn Kind, input: &str, fails: Fails<'_>) -> String {
    Search::run(kind, input, Log::read(input), fails, |search| {
        // One event stays, or any fault could turn into that of an input with none.
        search.cut(Log::len, |log, range| {
            if range.len() < log.len() {
                log.arrivals.drain(range);
            }
        });
        search.attempt(|log| {
            rank(log.priorities(), 0);
            log.levels = log.levels_in_use();
        });
        search.level(0, Log::priorities);
        search.bisect(search.best.levels_in_use(), search.best.levels, |log, levels| {
            log.levels = levels
        });
        for simplify in [letter, earliest, origin] {
            let all =
                |log: &mut Log| (0..log.len()).for_each(|at| simplify(&mut log.arrivals[at].1, at));
            if !search.attempt(all) {
                search.each(Log::len, |log, at| simplify(&mut log.arrivals[at].1, at));
            }
        }
        search.lower(0, Log::priorities);
    })
}

/// Makes an event a key that tells its place.
fn letter(event: &mut Event, place: usize) {
    *event = Event::Keyboard(KeyboardEvent {
        timestamp: event.timestamp(),
        code: b'a' + (place % 26) as u8,
    });
}

fn earliest(event: &mut Event, _: usize) {
    let (Event::Keyboard(KeyboardEvent { timestamp, .. })
    | Event::Mouse(MouseEvent { timestamp, .. })) = event;
    *timestamp = Timestamp::MIN;
}

/// Moves a mouse event next to the origin, keeping its signs and keeping x and y apart.
fn origin(event: &mut Event, _: usize) {
    if let Event::Mouse(mouse) = event {
        (mouse.x, mouse.y) = (mouse.x.signum(), mouse.y.signum() * 2);
    }
}

impl Log {
    fn read(input: &str) -> Option<Self> {
        let ((levels, _), arrivals) = open(input).ok()?;
        Some(Self { levels, arrivals: arrivals.collect().ok()? })
    }

    fn len(&self) -> usize {
        self.arrivals.len()
    }

    fn priorities(&mut self) -> Vec<&mut u32> {
        self.arrivals.iter_mut().map(|(priority, _)| priority).collect()
    }

    fn levels_in_use(&self) -> u32 {
        self.arrivals.iter().map(|(priority, _)| priority + 1).max().unwrap_or(1)
    }
}

impl Draft for Log {
    fn render(&self) -> String {
        let mut writer = Writer::default();
        writer.number(self.levels).text("\n");
        for arrival in &self.arrivals {
            write_arrival(&mut writer, *arrival);
        }
        writer.into_string()
    }
}
