//! Draws a sweep as SVG: tick time against units, on logarithmic axes.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use phalanx_core::save::FileKind;

use super::TickTimes;
use crate::page::grouped;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 440.0;
const LEFT: f64 = 76.0;
const RIGHT: f64 = WIDTH - 44.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = HEIGHT - 60.0;

struct Series {
    name: &'static str,
    color: &'static str,
    value: fn(&TickTimes) -> f64,
}

const SERIES: [Series; 2] = [
    Series { name: "mean", color: "#1f6fb4", value: |times| times.mean },
    Series { name: "p99", color: "#d9730d", value: |times| times.p99 },
];

fn opening() -> String {
    let font = r#"font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="13""#;
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" {font}>"#)
}

pub(super) struct Plot {
    /// Our own words, so they need no escaping.
    title: String,
    points: Vec<(u32, TickTimes)>,
    ticks_per_second: u32,
    x: Axis,
    y: Axis,
}

impl Plot {
    pub(super) const KIND: FileKind =
        FileKind::new("a plot of a sweep", |start| start.starts_with(opening().as_bytes()));

    pub(super) fn new(title: String, points: Vec<(u32, TickTimes)>, ticks_per_second: u32) -> Self {
        let times = points.iter().flat_map(|(_, times)| SERIES.map(|series| (series.value)(times)));
        let x = Axis::around(points.iter().map(|&(units, _)| units.into()), LEFT..RIGHT);
        let y = Axis::around(times.chain([period(ticks_per_second)]), BOTTOM..TOP);
        Self { title, points, ticks_per_second, x, y }
    }

    fn grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (x, units) in self.x.marks() {
            writeln!(f, r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#ddd"/>"##)?;
            text(f, (x, BOTTOM + 20.0), "middle", &units)?;
        }
        for (y, ms) in self.y.marks() {
            writeln!(f, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##)?;
            text(f, (LEFT - 8.0, y + 4.0), "end", &ms)?;
        }
        text(f, ((LEFT + RIGHT) / 2.0, HEIGHT - 16.0), "middle", "units")?;
        writeln!(f, r#"<g transform="rotate(-90)">"#)?;
        text(f, (-(TOP + BOTTOM) / 2.0, 22.0), "middle", "ms a tick")?;
        writeln!(f, "</g>")
    }

    fn real_time(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let y = self.y.place(period(self.ticks_per_second));
        writeln!(
            f,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#666" stroke-dasharray="6 4"/>"##
        )?;
        text(
            f,
            (LEFT + 8.0, y - 6.0),
            "start",
            &format!("{} ticks a second", self.ticks_per_second),
        )
    }

    fn series(&self, f: &mut Formatter<'_>, series: &Series, legend: f64) -> fmt::Result {
        let Series { name, color, value } = series;
        let dots = self
            .points
            .iter()
            .map(|(units, times)| (self.x.place(f64::from(*units)), self.y.place(value(times))));
        write!(f, r#"<polyline fill="none" stroke="{color}" stroke-width="2" points=""#)?;
        dots.clone().try_for_each(|(x, y)| write!(f, "{x:.1},{y:.1} "))?;
        writeln!(f, r#""/>"#)?;
        for (x, y) in dots.chain([(legend, 28.0)]) {
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{color}"/>"#)?;
        }
        text(f, (legend + 10.0, 32.0), "start", name)
    }
}

impl Display for Plot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", opening())?;
        writeln!(f, r#"<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>"#)?;
        writeln!(f, r#"<text x="{LEFT}" y="32" font-size="17">{}</text>"#, self.title)?;
        self.grid(f)?;
        self.real_time(f)?;
        for (series, legend) in SERIES.iter().zip([RIGHT - 110.0, RIGHT - 36.0]) {
            self.series(f, series, legend)?;
        }
        writeln!(f, "</svg>")
    }
}

fn period(ticks_per_second: u32) -> f64 {
    1000.0 / f64::from(ticks_per_second)
}

fn text(f: &mut Formatter<'_>, (x, y): (f64, f64), anchor: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}

/// Whole powers of ten, laid over a stretch of the picture.
struct Axis {
    powers: Range<i32>,
    pixels: Range<f64>,
}

impl Axis {
    fn around(values: impl Iterator<Item = f64>, pixels: Range<f64>) -> Self {
        let powers: Vec<_> = values.map(power).collect();
        let low = powers.iter().map(|power| power.floor() as i32).min().unwrap_or(0);
        let high = powers.iter().map(|power| power.ceil() as i32).fold(low + 1, i32::max);
        Self { powers: low..high, pixels }
    }

    fn place(&self, value: f64) -> f64 {
        self.place_power(power(value))
    }

    fn place_power(&self, power: f64) -> f64 {
        let along = (power - f64::from(self.powers.start)) / self.powers.len() as f64;
        self.pixels.start + along * (self.pixels.end - self.pixels.start)
    }

    fn marks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.powers.start..=self.powers.end).map(|power| {
            let scale = 10_u64.saturating_pow(power.unsigned_abs());
            let label = if power < 0 { (1.0 / scale as f64).to_string() } else { grouped(scale) };
            (self.place_power(power.into()), label)
        })
    }
}

/// A run of no ticks has times of 0, which a logarithmic axis has no place for.
#[allow(clippy::disallowed_methods, reason = "a picture need not be the same to the bit")]
fn power(value: f64) -> f64 {
    value.max(1e-4).log10()
}
