//! Draws a sweep as SVG: tick time against units, on logarithmic axes.

#![allow(clippy::disallowed_methods, reason = "a picture need not be the same to the bit")]

use std::io::{self, Write};
use std::ops::Range;

use phalanx_core::save::FileKind;
use plotters::prelude::*;

use super::TickTimes;
use crate::page::grouped;

const SIZE: (u32, u32) = (720, 440);
/// The first line of each plot, by which it is told from other pictures. It has no width or
/// height, so that the picture fills its window.
const OPENING: &str = concat!(
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 440" "#,
    r#"font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="13">"#
);
const FONT: (&str, u32) = ("sans-serif", 16);
/// A run of no ticks has times of 0, which a logarithmic axis has no place for.
const LEAST_MS: f64 = 1e-4;

struct Series {
    name: &'static str,
    color: RGBColor,
    ms: fn(&TickTimes) -> f64,
}

const SERIES: [Series; 2] = [
    Series { name: "mean", color: RGBColor(31, 111, 180), ms: |times| times.mean.max(LEAST_MS) },
    Series { name: "p99", color: RGBColor(217, 115, 13), ms: |times| times.p99.max(LEAST_MS) },
];

pub(super) struct Plot {
    pub(super) title: String,
    /// The times at each number of units.
    pub(super) points: Vec<(u32, TickTimes)>,
    pub(super) ticks_per_second: u32,
}

impl Plot {
    pub(super) const KIND: FileKind =
        FileKind::new("a plot of a sweep", |start| start.starts_with(OPENING.as_bytes()));

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(io::Error::other)?;
        let (_, after_opening) = svg.split_once('>').unwrap_or_default();
        write!(out, "{OPENING}{after_opening}")
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<io::Error>> {
        let lines = SERIES.map(|series| {
            let point = |(units, times): &(u32, _)| (f64::from(*units), (series.ms)(times));
            self.points.iter().map(point).collect::<Vec<_>>()
        });
        let period = 1000.0 / f64::from(self.ticks_per_second);
        let x = powers_around(lines.iter().flatten().map(|point| point.0));
        let y = powers_around(lines.iter().flatten().map(|point| point.1).chain([period]));

        let area = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&area)
            .caption(&self.title, (FONT.0, 21))
            .margin(16)
            .margin_right(44)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(x.clone().log_scale(), y.log_scale())?;
        chart
            .configure_mesh()
            .x_desc("units")
            .y_desc("ms a tick")
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .label_style(FONT)
            .light_line_style(BLACK.mix(0.05))
            .draw()?;

        let key = |color: RGBColor| {
            move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2))
        };
        for (Series { name, color, .. }, line) in SERIES.into_iter().zip(lines) {
            let line = LineSeries::new(line, color.filled().stroke_width(2)).point_size(4);
            chart.draw_series(line)?.label(name).legend(key(color));
        }
        let (real_time, grey) = ([(x.start, period), (x.end, period)], RGBColor(102, 102, 102));
        chart
            .draw_series(DashedLineSeries::new(real_time, 6, 4, grey.into()))?
            .label(format!("{} ticks a second", self.ticks_per_second))
            .legend(key(grey));
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::LowerRight)
            .label_font(FONT)
            .background_style(WHITE.mix(0.8))
            .draw()?;
        area.present()
    }
}

/// The shortest range from one power of ten to another that holds the values.
fn powers_around(values: impl Iterator<Item = f64>) -> Range<f64> {
    let powers: Vec<_> = values.map(f64::log10).collect();
    let low = powers.iter().map(|power| power.floor()).reduce(f64::min).unwrap_or(0.0);
    let high = powers.iter().map(|power| power.ceil()).fold(low + 1.0, f64::max);
    10_f64.powf(low)..10_f64.powf(high)
}

fn label(value: &f64) -> String {
    if *value < 1.0 { (*value as f32).to_string() } else { grouped(value.round()) }
}
