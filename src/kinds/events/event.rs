//! Events and their timestamps. There is no bare event: each is of the keyboard or of the mouse.

use std::fmt;
use std::num::NonZeroU32;

use crate::text::Writer;

/// A value that no event can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum EventError {
    /// The number is no `YYMMDDhhmmss`.
    #[error("{0} is not a timestamp YYMMDDhhmmss")]
    Timestamp(u64),
    /// The code is above 127.
    #[error("{0} is not an ASCII code")]
    Code(u8),
}

/// When an event happened, as the integer `YYMMDDhhmmss`. Every operation is O(1).
///
/// ```
/// use cotejo::kinds::events::Timestamp;
///
/// let time = Timestamp::new(5_03_31_23_59_07)?;
/// assert_eq!(time.parts(), [5, 3, 31, 23, 59, 7]);
/// assert_eq!(time.to_string(), "050331235907");
/// assert!(Timestamp::new(19_13_01_00_00_00).is_err());
/// # Ok::<(), cotejo::kinds::events::EventError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp {
    /// `YYMMDD`. That it is never zero lets an [`Event`] fit in 16 bytes.
    date: NonZeroU32,
    /// `hhmmss`.
    time: u32,
}

impl Timestamp {
    /// The first second of the year 00.
    pub const MIN: Self = Self { date: NonZeroU32::new(101).unwrap(), time: 0 };

    /// Checks a number. Any month may have 31 days.
    ///
    /// # Errors
    /// Unless it has at most 12 digits, a month 1-12, a day 1-31, an hour 0-23, and a minute and a second 0-59.
    #[inline]
    pub fn new(value: u64) -> Result<Self, EventError> {
        let date = u32::try_from(value / 1_000_000).ok().and_then(NonZeroU32::new);
        let timestamp = date.map(|date| Self { date, time: (value % 1_000_000) as u32 });
        let valid = |timestamp: &Self| {
            matches!(timestamp.parts(), [..100, 1..=12, 1..=31, ..24, ..60, ..60])
        };
        timestamp.filter(valid).ok_or(EventError::Timestamp(value))
    }

    /// The integer `YYMMDDhhmmss`.
    pub fn value(self) -> u64 {
        u64::from(self.date.get()) * 1_000_000 + u64::from(self.time)
    }

    /// The year, month, day, hour, minute and second.
    #[inline]
    pub fn parts(self) -> [u32; 6] {
        let (date, time) = (self.date.get(), self.time);
        [date / 10_000, date / 100 % 100, date % 100, time / 10_000, time / 100 % 100, time % 100]
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012}", self.value())
    }
}

/// A key was pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KeyboardEvent {
    pub(super) timestamp: Timestamp,
    pub(super) code: u8,
}

impl KeyboardEvent {
    /// The press of the key with an ASCII code.
    ///
    /// # Errors
    /// If the code is above 127.
    pub fn new(timestamp: Timestamp, code: u8) -> Result<Self, EventError> {
        if code.is_ascii() { Ok(Self { timestamp, code }) } else { Err(EventError::Code(code)) }
    }

    /// The key's ASCII code.
    pub fn code(&self) -> u8 {
        self.code
    }
}

/// The mouse was used at a point of the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MouseEvent {
    /// When.
    pub timestamp: Timestamp,
    /// How far across.
    pub x: i32,
    /// How far down.
    pub y: i32,
}

/// Something that the user did. It displays as `[X]` or `(x,y)`.
///
/// ```
/// use cotejo::kinds::events::{Event, KeyboardEvent, MouseEvent, Timestamp};
///
/// let timestamp = Timestamp::new(191211090000)?;
/// assert_eq!(Event::Keyboard(KeyboardEvent::new(timestamp, 72)?).to_string(), "[H]");
/// assert_eq!(Event::Mouse(MouseEvent { timestamp, x: 0, y: -7 }).to_string(), "(0,-7)");
/// # Ok::<(), cotejo::kinds::events::EventError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// Of the keyboard.
    Keyboard(KeyboardEvent),
    /// Of the mouse.
    Mouse(MouseEvent),
}

impl Event {
    /// When it happened.
    pub fn timestamp(&self) -> Timestamp {
        match self {
            Self::Keyboard(KeyboardEvent { timestamp, .. })
            | Self::Mouse(MouseEvent { timestamp, .. }) => *timestamp,
        }
    }

    #[inline(always)]
    pub(super) fn write<'a>(&self, writer: &'a mut Writer) -> &'a mut Writer {
        match self {
            Self::Keyboard(key) => writer.text("[").ascii(key.code).text("]"),
            Self::Mouse(mouse) => {
                writer.text("(").signed(mouse.x).text(",").signed(mouse.y).text(")")
            }
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = Writer::default();
        self.write(&mut writer);
        f.pad(&writer.into_string())
    }
}
