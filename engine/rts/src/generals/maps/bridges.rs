//! The decks of drawn bridges and of landmark ones.

use phalanx_content::{Entry, parse_f32};
use phalanx_core::Content;
use phalanx_core::prelude::*;

use super::heights::Heights;
use super::objects::DrawnBridge;
use crate::map::{Deck, MapObject};

/// The keyword of the blocks that describe kinds of bridge.
pub(super) const KEYWORD: &str = "Bridge";
/// The template whose object stands for a drawn bridge.
pub(super) const STAND_IN: &str = "GenericBridge";

/// The real width is that of a model, which logic never reads.
const WIDTH: f32 = 40.0;
const LARGEST_SCALE: f32 = 10.0;
/// How far the ends of a drawn bridge are above the ground.
const LIFT: f32 = 0.25;

/// The deck of a drawn bridge, unless its kind is unknown. Content that has no kinds at all was not
/// written for such maps, and gets every bridge.
pub(super) fn drawn(bridge: &DrawnBridge, heights: &Heights, content: &Content) -> Option<Deck> {
    let library = content.library();
    let entries = match library.definitions(KEYWORD) {
        [] => &[],
        _ => library.definition(KEYWORD, &bridge.kind)?.entries(),
    };
    let scale = word(entries, "BridgeScale").and_then(|word| parse_f32(word).ok()).unwrap_or(1.0);
    let ends = bridge.ends.map(|end| end.extend(heights.at(end) + LIFT));
    Some(Deck { ends, width: WIDTH * scale.clamp(1.0, LARGEST_SCALE) })
}

/// The deck of an object, if its template is a bridge.
pub(super) fn landmark(object: &MapObject, template: &Template, content: &Content) -> Option<Deck> {
    let entries = content.library().template(template.name())?.entries();
    word(entries, "IsBridge").filter(|word| word.eq_ignore_ascii_case("Yes"))?;
    let geometry = template.geometry();
    let half = (object.heading * geometry.major_radius).extend(0.0);
    Some(Deck { ends: [object.at - half, object.at + half], width: 2.0 * geometry.minor_radius })
}

/// The towers at the corners of a landmark bridge.
pub(super) fn towers(bridge: &MapObject, deck: &Deck, content: &Content) -> Vec<MapObject> {
    let Some(block) = content.library().definition(KEYWORD, &bridge.template) else {
        return Vec::new();
    };
    let corners =
        [("FromLeft", 0, 1.0), ("FromRight", 0, -1.0), ("ToLeft", 1, 1.0), ("ToRight", 1, -1.0)];
    let tower = |(corner, end, side): (&str, usize, f32)| {
        let name = word(block.entries(), &format!("TowerObjectName{corner}"))?;
        let radius = content.template(content.find(name)?)?.geometry().major_radius;
        let aside = bridge.heading.perp() * side * (deck.width / 2.0 + radius);
        Some(MapObject::new(name, deck.ends[end] + aside.extend(0.0), bridge.heading))
    };
    corners.into_iter().filter_map(tower).collect()
}

fn word<'a>(entries: &'a [Entry], key: &str) -> Option<&'a str> {
    entries.iter().rfind(|entry| entry.key() == key)?.words().next()
}
