//! Reads the lines after a header, one record a line: parsed on several threads, and handed over in order.

use std::ops::Range;

use super::error::{Fault, InputError};
use super::fast_line::{FastLine, NotSimple};
use super::scan::{Line, Scanner, is_blank, is_space, line_end};
use crate::tuning::try_pipeline;

/// Bytes of input that one thread takes at a time: small enough for its records to stay in the cache.
const CHUNK: usize = 1 << 17;

/// How many records the header announced.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Count {
    pub(crate) records: usize,
    /// What one of them is called.
    pub(crate) noun: &'static str,
}

/// What a kind's lines hold.
pub(crate) trait Parse: Sync {
    type Record: Copy + Send;

    /// Reads one line's values.
    fn parse<L: Line>(&self, line: &mut L) -> Result<Self::Record, L::Error>;
}

/// The body of an input, and how to parse one of its lines.
pub(crate) struct Records<'a, P> {
    body: Scanner<'a>,
    count: Option<Count>,
    parse: P,
}

/// The records of a chunk, up to its first fault.
struct Parsed<R> {
    start: usize,
    records: Vec<R>,
    fault: Option<Fault>,
}

impl<R> Default for Parsed<R> {
    fn default() -> Self {
        Self { start: 0, records: Vec::new(), fault: None }
    }
}

impl<'a, R: Copy + Send, P: Parse<Record = R>> Records<'a, P> {
    /// Takes over from a scanner that has just read the header's last number.
    pub(crate) fn after(
        mut header: Scanner<'a>,
        count: Option<Count>,
        parse: P,
    ) -> Result<Self, Fault> {
        header.end_line()?;
        Ok(Self { body: header, count, parse })
    }

    /// Hands every record to `take`, in order. `take` rejects one by saying what was expected in its place.
    ///
    /// The error is always that of the earliest line, whichever thread met one first.
    pub(crate) fn read(&self, mut take: impl FnMut(R) -> Result<(), String>) -> Result<(), Fault> {
        let text = self.body.text;
        let mut left = self.count.map_or(usize::MAX, |count| count.records);
        let chunks = (self.body.at..text.len()).step_by(CHUNK);
        let parse = |from, parsed: &mut Parsed<R>| {
            parsed.start = self.line_from(from);
            parsed.records.clear();
            parsed.fault = self
                .parse_lines(parsed.start..text.len().min(from + CHUNK), &mut parsed.records)
                .err();
        };
        try_pipeline(chunks, parse, |parsed| {
            let error_at = |index, expected| {
                InputError::whole_line(text, self.skip(parsed.start, index), expected)
            };
            for (index, record) in parsed.records.iter().take(left).enumerate() {
                take(*record).map_err(|expected| error_at(index, expected))?;
            }
            if let Some(Count { records, noun }) = self.count
                && parsed.records.len() + usize::from(parsed.fault.is_some()) > left
            {
                return Err(error_at(
                    left,
                    format!("the end of the input, as the header's {noun} count is {records}"),
                ));
            }
            left -= parsed.records.len();
            parsed.fault.take().map_or(Ok(()), Err)
        })?;
        match self.count {
            Some(Count { records, noun }) if left > 0 => Err(InputError::word(
                text,
                text.len(),
                format!("{noun} {} of {records}", records - left + 1),
            )),
            _ => Ok(()),
        }
    }

    /// Shows every record to `look`, with a way to get its offset, which is slow.
    pub(crate) fn visit(&self, mut look: impl FnMut(R, &dyn Fn() -> usize)) -> Result<(), Fault> {
        let mut index = 0;
        self.read(|record| {
            look(record, &|| self.offset(index));
            index += 1;
            Ok(())
        })
    }

    /// Every record.
    pub(crate) fn collect(&self) -> Result<Vec<R>, Fault> {
        let mut records = Vec::new();
        self.visit(|record, _| records.push(record))?;
        Ok(records)
    }

    /// The offset of the record that has `index` others before it. O(`index`).
    pub(crate) fn offset(&self, index: usize) -> usize {
        self.skip(self.body.at, index)
    }

    /// Parses the records that start within `range`.
    fn parse_lines(&self, range: Range<usize>, records: &mut Vec<R>) -> Result<(), Fault> {
        let mut scanner = Scanner { at: range.start, ..self.body };
        loop {
            scanner.at = self.parse_simple_lines(scanner.at..range.end, records);
            scanner.skip(is_space);
            if scanner.at >= range.end {
                return Ok(());
            }
            let record = self.parse.parse(&mut scanner)?;
            scanner.end_line()?;
            records.push(record);
        }
    }

    /// Parses up to the first line that is not simple, and gives its offset.
    #[inline(never)]
    fn parse_simple_lines(
        &self,
        Range { start: mut at, end }: Range<usize>,
        records: &mut Vec<R>,
    ) -> usize {
        let bytes = self.body.text.as_bytes();
        let simple = |at| -> Result<_, NotSimple> {
            let mut line = FastLine::at(bytes, at)?;
            Ok((self.parse.parse(&mut line)?, line.finish()?))
        };
        while at < end
            && let Ok((record, next)) = simple(at)
        {
            records.push(record);
            at = next;
        }
        at
    }

    /// The offset of the first record that starts within the chunk at `from`, or else an offset past that chunk.
    fn line_from(&self, from: usize) -> usize {
        if from == self.body.at {
            return from;
        }
        // The searches stop at the chunk's end, or one very long line would be searched once for each chunk.
        let bytes = &self.body.text.as_bytes()[..self.body.text.len().min(from + CHUNK)];
        let word_from =
            |at: usize| at + bytes[at..].iter().take_while(|byte| is_space(**byte)).count();
        let first = word_from(from);
        let opens_line =
            || matches!(bytes[..first].iter().rfind(|byte| !is_blank(**byte)), Some(b'\r' | b'\n'));
        if first == bytes.len() || opens_line() { first } else { word_from(line_end(bytes, first)) }
    }

    fn skip(&self, from: usize, records: usize) -> usize {
        let mut scanner = Scanner { at: from, ..self.body };
        for _ in 0..records {
            scanner.at = line_end(scanner.text.as_bytes(), scanner.at);
            scanner.skip(is_space);
        }
        scanner.at
    }
}
