//! A progress bar on standard error, drawn only when that is a terminal.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::locale::Locale;

/// Counts work as it is done, from any thread. The bar goes away when this is dropped.
#[derive(Debug)]
pub struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar with no work yet.
    pub fn new(locale: Locale) -> Self {
        Self(std::io::stderr().is_terminal().then(|| {
            let style =
                ProgressStyle::with_template("{msg} {bar:30.cyan/dim} {pos}/{len} {elapsed}")
                    .expect("the template is valid")
                    .progress_chars("━╸─");
            let bar = ProgressBar::new(0)
                .with_style(style)
                .with_message(locale.pick("Working", "Trabajando"))
                .with_finish(ProgressFinish::AndClear);
            // The clock moves during a long run, which shows that nothing hangs.
            bar.enable_steady_tick(Duration::from_millis(200));
            bar
        }))
    }

    /// Announces `count` more pieces of work.
    pub fn add_total(&self, count: u64) {
        self.0.iter().for_each(|bar| bar.inc_length(count));
    }

    /// Counts `count` pieces as done.
    pub fn advance(&self, count: u64) {
        self.0.iter().for_each(|bar| bar.inc(count));
    }

    /// Clears the bar, so that a report can be printed.
    pub fn finish(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
