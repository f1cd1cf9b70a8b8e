//! Multiplies a scenario, by laying copies of it side by side.

use std::collections::BTreeSet;

use phalanx_content::{Diagnostic, limits};
use phalanx_core::Content;
use phalanx_core::prelude::*;
use phalanx_ecs::state::Value;

use super::file::{Placement, Rect, Scenario, Scheduled};
use super::forms::Forms;
use super::starts;
use super::translation::{Finding, as_f32, translate};
use crate::generator::FairMap;
use crate::map::MapLayout;

/// The most placements, orders and rectangles of all copies together.
const MOST_LINES: u64 = 4_000_000;
/// The most cells along a side of a map that has heights.
const MOST_CELLS: f32 = 2.0 * FairMap::MOST_CELLS as f32;

/// How copies of a map are laid out: row by row, as near to a square as can be.
pub(super) struct Copies {
    pub(super) grid: IVec2,
    size: Vec2,
    pub(super) offsets: Vec<Vec2>,
}

fn label_in(label: &str, copy: usize) -> String {
    if copy == 0 || label.is_empty() { label.to_owned() } else { format!("{label}#{}", copy + 1) }
}

impl Copies {
    pub(super) fn new(
        count: u32,
        scenario: &Scenario,
        layout: Option<&MapLayout>,
        content: &Content,
    ) -> Result<Self, Diagnostic> {
        let (map, size) = (&scenario.map, layout.map_or(scenario.map.size.into(), MapLayout::size));
        let columns = ((count as f32 * size.y / size.x).sqrt().round() as u32).clamp(1, count);
        let grid = Vec2::new(columns as f32, count.div_ceil(columns) as f32);

        let labels: BTreeSet<_> =
            scenario.objects.iter().filter_map(|it| it.label.as_deref()).collect();
        let is_copy = |(stem, nth): (&str, &str)| {
            labels.contains(stem) && nth.parse().is_ok_and(|nth| (2..=count).contains(&nth))
        };
        if let Some(label) = labels.iter().find(|it| it.rsplit_once('#').is_some_and(is_copy)) {
            return Err(Diagnostic::error(format!(
                "a copy of the scenario needs the label `{label}`, which it has already"
            )));
        }

        let objects = scenario.objects.iter().map(|it| u64::from(it.count)).sum::<u64>()
            + layout.map_or(0, |it| it.objects.len() as u64);
        let rects = map
            .ground
            .values()
            .chain([&map.cliffs, &map.water, &map.rubble])
            .map(Vec::len)
            .sum::<usize>();
        let lines = (scenario.objects.len() + scenario.orders.len() + rects).max(1) as u64;
        let has_heights = layout.is_some() || map.heightmap.is_some();
        let side = if has_heights { MOST_CELLS * content.scale().cell } else { limits::COORDINATE };
        let excess = match () {
            () if objects * u64::from(count) > limits::OBJECTS => {
                format!("{} objects", limits::OBJECTS)
            }
            () if lines * u64::from(count) > MOST_LINES => {
                format!("{MOST_LINES} placements, orders and rectangles")
            }
            () if (grid * size).max_element() > side => format!("{side} along a side of the map"),
            () => {
                let offsets = (0..count)
                    .map(|it| Vec2::new((it % columns) as f32, (it / columns) as f32) * size);
                return Ok(Self { grid: grid.as_ivec2(), size, offsets: offsets.collect() });
            }
        };
        Err(Diagnostic::error(format!(
            "{count} copies of the scenario are over the limit of {excess}"
        )))
    }

    pub(super) fn layout(&self, one: &MapLayout) -> MapLayout {
        one.tiled(self.grid, &self.offsets, label_in)
    }

    /// The players own all copies, and have their money, resources and power once for each.
    pub(super) fn scenario(
        &self,
        one: &Scenario,
        layout: Option<&MapLayout>,
        content: &Content,
    ) -> Scenario {
        let (mut all, count) = (one.clone(), self.offsets.len());
        all.map.size = (self.size * self.grid.as_vec2()).into();
        let map = &mut all.map;
        for rects in
            map.ground.values_mut().chain([&mut map.cliffs, &mut map.water, &mut map.rubble])
        {
            let moved = |at: (f32, f32), offset: Vec2| {
                (Vec2::from(at).clamp(Vec2::ZERO, self.size) + offset).into()
            };
            let copies = self.offsets.iter().flat_map(|&offset| {
                rects
                    .iter()
                    .map(move |it| Rect { from: moved(it.from, offset), to: moved(it.to, offset) })
            });
            *rects = copies.collect();
        }
        for player in &mut all.players {
            player.money = player.starting_money(content);
            player.resources = player.starting_resources(content);
            for amount in player.resources.values_mut().chain([&mut player.money]) {
                *amount = amount
                    .saturating_mul(count as i64)
                    .clamp(-(limits::AMOUNT as i64), limits::AMOUNT as i64);
            }
            player.power = player.power.saturating_mul(count as u32);
        }

        let (placements, forms) = (starts::resolve(one, layout), Forms::of(content));
        all.objects.clear();
        for (copy, &offset) in self.offsets.iter().enumerate() {
            all.objects.extend(placements.iter().map(|it| Placement {
                label: it.label.as_deref().map(|label| label_in(label, copy)),
                at: (Vec2::from(it.at) + offset).into(),
                ..it.clone()
            }));
        }
        for scheduled in &one.orders {
            let places = places_in(scheduled, &forms, content);
            // One such as `SetAlliance` concerns no copy in particular.
            let copies = if places.is_empty() && scheduled.who.is_empty() { 1 } else { count };
            all.orders.extend((1..copies).map(|copy| self.order(scheduled, &places, copy)));
        }
        all
    }

    fn order(&self, one: &Scheduled, places: &[(String, Finding)], copy: usize) -> Scheduled {
        let mut moved = Scheduled { who: label_in(&one.who, copy), ..one.clone() };
        let shift = |argument: Option<&str>, value: &mut Value| {
            let ours: Vec<_> = places
                .iter()
                .filter(|it| argument.is_none_or(|name| name == it.0))
                .map(|it| &it.1)
                .collect();
            self.shift(value, &ours, copy);
        };
        match &mut moved.order.fields {
            Value::Record(fields) => {
                fields.iter_mut().for_each(|(name, value)| shift(Some(name), value))
            }
            whole => shift(None, whole),
        }
        moved
    }

    /// Moves those of the labels and points in a value that have been found to be such.
    fn shift(&self, value: &mut Value, found: &[&Finding], copy: usize) {
        let point = match &*value {
            Value::List(items) if items.len() == 2 => as_f32(&items[0]).zip(as_f32(&items[1])),
            _ => None,
        };
        let is_place = |point: &(f32, f32)| {
            found
                .iter()
                .any(|it| matches!(it, Finding::Point(at) | Finding::Corner(at) if at == point))
        };
        match (point.filter(is_place), value) {
            (Some(point), value) => {
                let at = Vec2::from(point).clamp(Vec2::ZERO, self.size) + self.offsets[copy];
                *value = Value::List(at.to_array().map(Value::F32).into());
            }
            (_, Value::Text(text))
                if found.iter().any(|it| matches!(it, Finding::Label(label) if label == text)) =>
            {
                *text = label_in(text, copy)
            }
            (_, Value::List(items)) => items.iter_mut().for_each(|it| self.shift(it, found, copy)),
            (_, Value::Record(fields)) => {
                fields.iter_mut().for_each(|it| self.shift(&mut it.1, found, copy))
            }
            (_, Value::Variant(_, inner)) => self.shift(inner, found, copy),
            _ => {}
        }
    }
}

/// The labels and points in an order, each with the name of its argument.
fn places_in(scheduled: &Scheduled, forms: &Forms, content: &Content) -> Vec<(String, Finding)> {
    let order = &scheduled.order;
    let mut all = forms.usable(order).map_or_else(Vec::new, |form| {
        translate(order, form, content.symbols(), &|_| None).findings
    });
    all.retain(|(_, it)| matches!(it, Finding::Label(_) | Finding::Point(_) | Finding::Corner(_)));
    all.extend(
        forms
            .labelling(order)
            .map(|(argument, label)| (argument.to_owned(), Finding::Label(label.to_owned()))),
    );
    all
}
