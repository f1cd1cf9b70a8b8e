//! Draws lines and stacked areas as SVG.

#![allow(clippy::disallowed_methods, reason = "a picture need not be the same to the bit")]

use std::io;
use std::ops::Range;

use phalanx_core::save::FileKind;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::page::{grouped, printable};

const SIZE: (u32, u32) = (720, 440);
/// The first line of each plot, by which it is told from other pictures. It has no width or
/// height, so that the picture fills its window.
const OPENING: &str = concat!(
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 440" "#,
    r#"font-family="Helvetica, Arial, DejaVu Sans, sans-serif" font-size="13">"#
);
const FONT: (&str, u32) = ("sans-serif", 16);
/// The legend is under the plot, in rows of so many names, each this high.
const ABREAST: usize = 3;
const ROW: u32 = 18;
const LONGEST_NAME: usize = 28;
const COLORS: [RGBColor; 9] = [
    RGBColor(31, 111, 180),
    RGBColor(217, 115, 13),
    RGBColor(44, 150, 80),
    RGBColor(200, 50, 60),
    RGBColor(135, 95, 185),
    RGBColor(23, 175, 195),
    RGBColor(215, 115, 185),
    RGBColor(175, 175, 40),
    GREY,
];
const GREY: RGBColor = RGBColor(120, 120, 120);
/// A run of no ticks has times of 0, which a logarithmic axis has no place for.
const LEAST: f64 = 1e-4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Line,
    /// A line with a dot at each point.
    Dotted,
    /// A grey line to measure the others by.
    Dashed,
    /// Filled down to 0, or to the area before it.
    Area,
    /// The outline of a pale shape with no name, in the colour of the series after it.
    Band,
}

pub(crate) struct Series {
    pub(crate) name: String,
    pub(crate) look: Look,
    pub(crate) points: Vec<(f64, f64)>,
}

pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) axes: [String; 2],
    /// Whether both axes are.
    pub(crate) is_logarithmic: bool,
    pub(crate) series: Vec<Series>,
}

/// An axis of either sort.
struct Axis {
    range: Range<f64>,
    is_logarithmic: bool,
}

impl Axis {
    fn logarithmic(&self) -> LogCoord<f64> {
        self.range.clone().log_scale().into()
    }

    fn linear(&self) -> RangedCoordf64 {
        self.range.clone().into()
    }

    fn around(values: impl Iterator<Item = f64> + Clone, is_logarithmic: bool) -> Self {
        let [low, high] =
            [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(1.0));
        let range = if is_logarithmic {
            let low = low.max(LEAST).log10().floor();
            10_f64.powf(low)..10_f64.powf(high.log10().ceil().max(low + 1.0))
        } else if low < high {
            low..high
        } else {
            low..low + 1.0
        };
        Self { range, is_logarithmic }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        if self.is_logarithmic {
            self.logarithmic().map(&value.max(LEAST), limit)
        } else {
            self.linear().map(value, limit)
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if !self.is_logarithmic {
            return self.linear().key_points(hint);
        }
        let factors: &[f64] = match hint.weight().allow_light_points() {
            true => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            false if self.range.end < 101.0 * self.range.start => &[1.0, 2.0, 5.0],
            false => &[1.0],
        };
        let powers = std::iter::successors(Some(self.range.start), |it| Some(10.0 * it));
        powers
            .flat_map(|power| factors.iter().map(move |it| it * power))
            .take_while(|&it| it < 1.001 * self.range.end)
            .collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl Chart {
    pub(crate) const KIND: FileKind =
        FileKind::new("a plot from `--plot`", |start| start.starts_with(OPENING.as_bytes()));

    pub(crate) fn svg(&self) -> io::Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg).map_err(io::Error::other)?;
        let (_, after_opening) = svg.split_once('>').unwrap_or_default();
        Ok(format!("{OPENING}{after_opening}"))
    }

    fn draw(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<io::Error>> {
        let points = self.series.iter().flat_map(|it| &it.points);
        let x = Axis::around(points.clone().map(|it| it.0), self.is_logarithmic);
        let y = Axis::around(
            points.map(|it| it.1).chain((!self.is_logarithmic).then_some(0.0)),
            self.is_logarithmic,
        );
        let names = self.series.iter().filter(|it| it.look != Look::Band).count();

        let whole = SVGBackend::with_string(svg, SIZE).into_drawing_area();
        whole.fill(&WHITE)?;
        let (area, legend) =
            whole.split_vertically(SIZE.1 - ROW * names.div_ceil(ABREAST) as u32 - 4);
        let mut chart = ChartBuilder::on(&area)
            .caption(printable(&self.title), (FONT.0, 21))
            .margin(12)
            .margin_right(44)
            .x_label_area_size(44)
            .y_label_area_size(60)
            .build_cartesian_2d(x, y)?;
        let [x, y] = self.axes.each_ref().map(|name| printable(name));
        chart
            .configure_mesh()
            .x_desc(x)
            .y_desc(y)
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .label_style(FONT)
            .light_line_style(BLACK.mix(0.04))
            .draw()?;

        // Each area lies over the next, which is higher.
        let mut all: Vec<_> = self
            .series
            .iter()
            .scan(0, |nth, it| {
                Some((it, std::mem::replace(nth, *nth + usize::from(it.look != Look::Band))))
            })
            .collect();
        if all.iter().all(|it| it.0.look == Look::Area) {
            all.reverse();
        }
        for (Series { name, look, points }, nth) in all {
            let color = if *look == Look::Dashed { GREY } else { COLORS[nth % COLORS.len()] };
            let points = points.clone();
            match look {
                Look::Line => chart.draw_series(LineSeries::new(points, color))?,
                Look::Dotted => chart.draw_series(
                    LineSeries::new(points, color.filled().stroke_width(2)).point_size(4),
                )?,
                Look::Dashed => {
                    chart.draw_series(DashedLineSeries::new(points, 6, 4, color.into()))?
                }
                Look::Area => chart.draw_series(AreaSeries::new(points, 0.0, color))?,
                Look::Band => chart.draw_series([Polygon::new(points, color.mix(0.15))])?,
            };
            if *look != Look::Band {
                let (x, y) =
                    (72 + (nth % ABREAST) as i32 * 210, (nth / ABREAST) as i32 * ROW as i32);
                let name: String = printable(name).chars().take(LONGEST_NAME).collect();
                legend.draw(&Rectangle::new([(x, y + 1), (x + 12, y + 11)], color.filled()))?;
                legend.draw(&Text::new(name, (x + 18, y), FONT))?;
            }
        }
        whole.present()
    }
}

fn label(value: &f64) -> String {
    if value.abs() < 1000.0 { (*value as f32).to_string() } else { grouped(value.round()) }
}
