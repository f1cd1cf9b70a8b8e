//! What a map comes to with some content.

use std::collections::BTreeSet;

use phalanx_content::{Diagnostic, Diagnostics};
use phalanx_core::Content;
use phalanx_core::prelude::*;

use super::file::MapFile;
use super::heights::CELL;
use super::{bridges, ground};
use crate::map::{Deck, MapLayout, MapObject, ObstacleParams};
use crate::model::kind;

const MOST_BRIDGES: usize = 256;
/// The most ground in the rectangles around all bridges, which is the work of laying them.
const MOST_BRIDGE_AREA: f32 = (1 << 24) as f32 * CELL * CELL;
const MOST_NAMES_SHOWN: usize = 12;

impl MapFile {
    /// The ground, bridges, starts and objects of a match on this map. What the content lacks is
    /// left out, with a warning.
    pub fn layout(&self, content: &Content, diagnostics: &mut Diagnostics) -> MapLayout {
        let mut report = |diagnostic: Diagnostic| diagnostics.push(diagnostic.in_file(&self.name));
        let mut layout = ground::lay(&self.heights, &self.water, self.playable());
        layout.starts = self.starts().to_vec();

        let templates = self.add_objects(&mut layout, content);
        let kinds = self.add_drawn_bridges(&mut layout, content);
        for (names, what) in [(templates, "objects"), (kinds, "bridges")] {
            if !names.is_empty() {
                let message =
                    format!("the content lacks some of the map's {what}, so they are left out");
                report(Diagnostic::warning(format!("{message}: {}", list(&names))));
            }
        }
        if let count @ 1.. = self.objects.misplaced {
            let message =
                format!("{count} of the map's objects have no sound place, and are left out");
            report(Diagnostic::warning(message));
        }
        if self.sides.has_scripts {
            report(Diagnostic::warning("the map has scripts, which are not run"));
        }
        let count = layout.all_decks().count();
        if count > MOST_BRIDGES {
            let message = format!("the map has {count} bridges, and the limit is {MOST_BRIDGES}");
            report(Diagnostic::error(message));
        }
        let area = |Deck { ends: [from, to], width }| {
            ((to - from).truncate().abs() + width).min(layout.size()).element_product()
        };
        if layout.all_decks().map(area).sum::<f32>() > MOST_BRIDGE_AREA {
            report(Diagnostic::error("the map's bridges span too much ground to work out"));
        }
        layout
    }

    /// Gives the names of the templates that are unknown.
    fn add_objects(&self, layout: &mut MapLayout, content: &Content) -> BTreeSet<&str> {
        let mut unknown = BTreeSet::new();
        for object in &self.objects.placed {
            let found = content.find(&object.template).and_then(|id| content.template(id));
            let Some(template) = found else {
                unknown.insert(object.template.as_str());
                continue;
            };
            if !is_scenery(template, content) {
                let mut object = object.clone();
                object.at.z += self.heights.at(object.at.truncate());
                object.deck = bridges::landmark(&object, template, content);
                let towers = object.deck.map(|deck| bridges::towers(&object, &deck, content));
                layout.objects.push(object);
                layout.objects.extend(towers.into_iter().flatten());
            }
        }
        unknown
    }

    /// Gives the names of the kinds that are unknown.
    fn add_drawn_bridges(&self, layout: &mut MapLayout, content: &Content) -> BTreeSet<&str> {
        let mut unknown = BTreeSet::new();
        for bridge in &self.objects.bridges {
            let Some(deck) = bridges::drawn(bridge, &self.heights, content) else {
                unknown.insert(bridge.kind.as_str());
                continue;
            };
            layout.decks.push(deck);
            if content.find::<Template>(bridges::STAND_IN).is_some() {
                let [from, to] = deck.ends;
                let heading = (to - from).truncate();
                layout.objects.push(MapObject::new(bridges::STAND_IN, from.midpoint(to), heading));
            }
        }
        unknown
    }
}

/// Whether the game only draws a template's objects, and keeps them out of its logic.
fn is_scenery(template: &Template, content: &Content) -> bool {
    let is = |kind| template.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind));
    let is_fence = template.facet::<ObstacleParams>().is_some_and(|it| it.fence_width > 0.0);
    ["OPTIMIZED_TREE", "PROP"].iter().filter_map(|name| content.find(name)).any(is)
        || is(kind::CLEARED_BY_BUILD) && !is_fence
}

fn list(names: &BTreeSet<&str>) -> String {
    let shown = names.iter().take(MOST_NAMES_SHOWN).map(|it| format!("`{}`", it.escape_debug()));
    let rest = names.len().checked_sub(MOST_NAMES_SHOWN).filter(|&rest| rest > 0);
    shown.chain(rest.map(|rest| format!("and {rest} more"))).collect::<Vec<_>>().join(", ")
}
