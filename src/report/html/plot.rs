//! Measured growth as a picture on logarithmic axes, where a power of n is a straight line.

use askama::Template;

use crate::report::locale::Locale;
use crate::results::Growth;

const LEFT: f64 = 72.0;
const RIGHT: f64 = 440.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 200.0;
/// Times under this, in milliseconds, are noise and are drawn at it.
const FLOOR_MS: f64 = 0.1;

#[derive(Template)]
#[template(path = "plot.html")]
pub(super) struct Plot {
    l: Locale,
    /// Each point's place and caption.
    points: Vec<(f64, f64, String)>,
    /// The bound's line from the first point that could be timed, and its name.
    bound: Option<(String, String)>,
    sizes: Vec<(f64, u64)>,
    times: Vec<(f64, String)>,
}

impl askama::filters::HtmlSafe for Plot {}

impl Plot {
    pub(super) fn new(growth: &Growth, l: Locale) -> Self {
        let own = |cpu_ms: f64| (cpu_ms - growth.startup_ms).clamp(FLOOR_MS, 1e9);
        let data: Vec<(f64, f64)> =
            growth.points.iter().map(|p| (p.size.max(2) as f64, own(p.cpu_ms))).collect();
        let range = |value: fn(&(f64, f64)) -> f64| {
            let logs = data.iter().map(|point| value(point).log10());
            logs.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)))
        };
        let (sizes, times) = (range(|point| point.0), range(|point| point.1));
        let (low, high) = (times.0.floor(), times.1.ceil().max(times.0.floor() + 1.0));
        let along = |share: f64, from: f64, to: f64| (from + share * (to - from)).round();
        let x = |size: f64| {
            along((size.log10() - sizes.0) / (sizes.1 - sizes.0).max(0.1), LEFT + 12.0, RIGHT)
        };
        let y = |ms: f64| along((ms.log10() - low) / (high - low), BOTTOM, TOP);

        let timed = &data[data.iter().position(|&(_, ms)| ms >= 1.0).unwrap_or(0)..];
        let bound = growth.bound.zip(timed.first()).map(|(bound, &(first, ms))| {
            let cost = |n: f64| n.powf(bound.power) * n.ln().powi(bound.logs.into());
            let line =
                timed.iter().map(|&(n, _)| format!("{},{} ", x(n), y(ms * cost(n) / cost(first))));
            (line.collect(), l.decimal(bound))
        });
        let caption =
            |&(size, ms): &(f64, f64)| (x(size), y(ms), format!("n = {size}: {}", l.duration(ms)));
        Self {
            l,
            points: data.iter().map(caption).collect(),
            bound,
            sizes: data
                .iter()
                .rev()
                .step_by(data.len().div_ceil(4).max(1))
                .map(|&(n, _)| (x(n), n as u64))
                .collect(),
            times: (low as i32..=high as i32)
                .map(|power| 10f64.powi(power))
                .map(|ms| (y(ms), l.duration(ms)))
                .collect(),
        }
    }
}
