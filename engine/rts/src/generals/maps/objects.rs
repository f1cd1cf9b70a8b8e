//! The chunk `ObjectsList`: objects, the ends of bridges, and waypoints.

use std::collections::BTreeMap;

use phalanx_content::limits::COORDINATE;
use phalanx_core::math::direction;
use phalanx_core::prelude::*;

use super::chunks::{Chunk, Read, Value};
use crate::map::{MapObject, Start};

const ROAD: i32 = 0x02 | 0x04;
const BRIDGE_START: i32 = 0x10;
const BRIDGE_END: i32 = 0x20;

/// A bridge that is given by its two ends.
#[derive(Clone, Debug)]
pub(super) struct DrawnBridge {
    /// The name of a `Bridge` block.
    pub(super) kind: String,
    pub(super) ends: [Vec2; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Objects {
    /// How many records there are, of any sort.
    pub(super) records: usize,
    /// How many of them are at no place, and so were left out.
    pub(super) misplaced: usize,
    /// Their heights are still counted from the ground.
    pub(super) placed: Vec<MapObject>,
    /// How many bridges are begun, with an end or not.
    pub(super) bridge_starts: usize,
    pub(super) bridges: Vec<DrawnBridge>,
    pub(super) starts: Vec<Start>,
}

impl Objects {
    pub(super) fn read(mut list: Chunk<'_>) -> Read<Self> {
        let (mut objects, mut waypoints) = (Self::default(), BTreeMap::new());
        let mut bridge_start = None;
        while let Some(mut chunk) = list.child()? {
            if chunk.name != "Object" {
                continue;
            }
            let (at, z, angle) =
                (Vec2::new(chunk.f32()?, chunk.f32()?), chunk.f32()?, chunk.f32()?);
            let at = at.extend(if chunk.version >= 3 { z } else { 0.0 });
            let (flags, text) = (chunk.i32()?, chunk.text()?);
            let properties = if chunk.version >= 2 { chunk.properties()? } else { BTreeMap::new() };
            let has = |key| properties.contains_key(key);

            objects.records += 1;
            objects.bridge_starts += usize::from(flags & BRIDGE_START != 0);
            let started = bridge_start.take();
            if !at.abs().cmple(Vec3::splat(COORDINATE)).all() {
                objects.misplaced += 1;
            } else if let Some((kind, from)) = started.filter(|_| flags & BRIDGE_END != 0) {
                objects.bridges.push(DrawnBridge { kind, ends: [from, at.truncate()] });
            } else if flags & (ROAD | BRIDGE_START | BRIDGE_END) != 0 {
                bridge_start = (flags & BRIDGE_START != 0).then_some((text, at.truncate()));
            } else if has("waypointID") {
                if let Some(Value::Text(name)) = properties.get("waypointName") {
                    waypoints.insert(name.to_lowercase(), at.truncate());
                }
            } else if !has("scorchType") && !has("lightHeightAboveTerrain") {
                let heading = direction(if angle.is_finite() { angle } else { 0.0 });
                objects.placed.push(describe(MapObject::new(text, at, heading), &properties));
            }
        }
        objects.starts = starts(&waypoints);
        Ok(objects)
    }
}

fn describe(object: MapObject, properties: &BTreeMap<&str, Value>) -> MapObject {
    let number = |key| match properties.get(key) {
        Some(&Value::Integer(number)) => u32::try_from(number).ok(),
        _ => None,
    };
    MapObject {
        label: match properties.get("objectName") {
            Some(Value::Text(name)) if !name.is_empty() => Some(name.clone()),
            _ => None,
        },
        health: number("objectInitialHealth").map(|percent| percent.min(100) as f32 / 100.0),
        max_health: number("objectMaxHPs").map(|health| health as f32),
        promotions: number("objectVeterancy").unwrap_or(0),
        is_indestructible: number("objectIndestructible").is_some_and(|flag| flag != 0),
        ..object
    }
}

fn starts(waypoints: &BTreeMap<String, Vec2>) -> Vec<Start> {
    let start = |(name, &at): (&String, &Vec2)| {
        let digits = name.strip_prefix("player_")?.strip_suffix("_start")?;
        let number = digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?;
        Some(Start { number, at, rally: waypoints.get(&format!("player_{number}_rally")).copied() })
    };
    let mut starts: Vec<_> = waypoints.iter().filter_map(start).collect();
    starts.sort_by_key(|start| start.number);
    starts
}
