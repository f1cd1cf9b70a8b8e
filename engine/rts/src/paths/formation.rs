//! Where each member of a group stands at the end of its way.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use phalanx_core::FormationSlot;
use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::layer::Layer;
use super::reach::open_spot;
use crate::map::Map;
use crate::model::{AttackMove, Drive, GroupMove, GroupSize, Guard, Move, MovementClass, kind};

/// The distance between neighbours over their width, by the first of these kinds that they have.
const SPACING: [(Id<Kind>, f32); 3] =
    [(kind::AIRCRAFT, 2.0), (kind::VEHICLE, 1.25), (kind::INFANTRY, 1.5)];
const OTHER_SPACING: f32 = 1.25;
/// A formation that reaches farther than this many cells from its centre is an army.
const ARMY: f32 = 20.0;

struct Member {
    index: usize,
    at: Vec2,
    /// The side of the square that it gets.
    pitch: f32,
    speed: f32,
    movement_class: Option<MovementClass>,
}

/// The slots of a group that is sent to a place. Those that fly and those that do not each form up
/// around it, and keep the pace of their slowest.
pub(crate) fn arrange(group: &[ObjectId], to: Vec2, world: View<'_>) -> Vec<Option<FormationSlot>> {
    if !to.is_finite() {
        return Vec::new();
    }
    let to = to.clamp(Vec2::ZERO, world.map_size());
    let members = group.iter().enumerate().filter_map(|(index, &id)| Member::of(index, id, world));
    let (air, ground): (Vec<_>, Vec<_>) =
        members.partition(|member| member.movement_class.is_none());
    let mut slots = vec![None; group.len()];
    for mut members in [air, ground].into_iter().filter(|members| members.len() > 1) {
        let places = form_up(&mut members, to, world);
        let pace = members.iter().map(|member| member.speed).fold(f32::MAX, f32::min);
        let spread = places.iter().map(|place| place.distance(to)).fold(0.0, f32::max);
        for (member, place) in members.iter().zip(places) {
            slots[member.index] = Some(FormationSlot { place, pace, spread });
        }
    }
    slots
}

impl GroupMove {
    pub(crate) fn of(slot: FormationSlot, template: &Template, cell: f32) -> Self {
        let speed = template.facet::<Drive>().map_or(0.0, |drive| drive.healthy.speed);
        let group_size = if slot.spread > ARMY * cell { GroupSize::Army } else { GroupSize::Squad };
        Self { group_size, slowdown: (256.0 * (1.0 - slot.pace / speed)) as u8 }
    }
}

impl Member {
    fn of(index: usize, id: ObjectId, world: View<'_>) -> Option<Self> {
        let object = world.object(id).filter(Seen::is_alive)?;
        let template = object.template();
        let speed = Some(template.facet::<Drive>()?.healthy.speed).filter(|&speed| speed > 0.0)?;
        let spacing = SPACING.iter().find(|&&(kind, _)| object.is(kind));
        let pitch = 2.0 * template.radius() * spacing.map_or(OTHER_SPACING, |&(_, factor)| factor);
        Some(Self {
            index,
            at: object.position().truncate(),
            pitch: pitch.max(0.1 * world.content().scale().cell),
            speed,
            movement_class: template.facet().copied(),
        })
    }
}

/// Reorders the members, and gives their places. Who is in front or on the left stays there.
fn form_up(members: &mut [Member], to: Vec2, world: View<'_>) -> Vec<Vec2> {
    let count = members.len() as f32;
    let middle: Vec2 = members.iter().map(|member| member.at / count).sum();
    let forward = (to - middle).normalize_or(Vec2::X);
    let area: f32 = members.iter().map(|member| member.pitch * member.pitch).sum();
    let block = block(members, forward, area.sqrt(), to, world.map_size());

    let movement_class = members
        .iter()
        .filter_map(|member| member.movement_class)
        .reduce(MovementClass::shared_with);
    let layer =
        movement_class.and_then(|movement_class| world.module::<Map>()?.layer(movement_class));
    let Some(layer) = layer.filter(|layer| !fits(&block, to, layer)) else { return block };
    let center = match open_spot(layer, members[0].at).and_then(|start| layer.region(start)) {
        _ if layer.is_open(layer.spot(to)) => Some(to),
        region => {
            region.and_then(|it| layer.nearest_in(it, layer.spot(to))).map(|it| layer.center(it))
        }
    };
    let Some(center) = center else { return block };
    let mut places =
        flood_fill(layer, center, (area / count).sqrt(), members.len(), world.map_size());
    rank(members, forward, |member| member.at);
    rank(&mut places, forward, |&place| place);
    places
}

/// Rows across the direction of travel, in a square that is moved to be on the map.
fn block(members: &mut [Member], forward: Vec2, width: f32, to: Vec2, map: Vec2) -> Vec<Vec2> {
    sort_along(members, -forward, |member| member.at);
    let (mut places, mut depth, mut rest) = (Vec::with_capacity(members.len()), 0.0, members);
    while !rest.is_empty() {
        let mut length = 0.0;
        let is_last = |member: &Member| {
            length += member.pitch;
            length + member.pitch / 2.0 > width
        };
        let count = rest.iter().position(is_last).map_or(rest.len(), |last| last + 1);
        let (row, behind) = rest.split_at_mut(count);
        sort_along(row, forward.perp(), |member| member.at);
        let pitch = row.iter().map(|member| member.pitch).fold(0.0, f32::max);
        let mut side = -length / 2.0;
        for member in row {
            places.push(Vec2::new(-depth - pitch / 2.0, side + member.pitch / 2.0));
            side += member.pitch;
        }
        (depth, rest) = (depth + pitch, behind);
    }
    places.iter_mut().for_each(|it| *it = to + forward.rotate(*it + Vec2::X * depth / 2.0));
    let (low, high) = places.iter().fold((to, to), |(low, high), &it| (low.min(it), high.max(it)));
    let shift = (-low).max(Vec2::ZERO) + (map - high).min(Vec2::ZERO);
    places.into_iter().map(|place| (place + shift).clamp(Vec2::ZERO, map)).collect()
}

/// Whether nothing stands between any place and the centre.
fn fits(places: &[Vec2], center: Vec2, layer: &Layer) -> bool {
    places.iter().all(|&place| layer.sees(layer.spot(center), layer.spot(place)))
}

/// Fills the open ground outwards from a centre. With too little of it, places are used again.
fn flood_fill(layer: &Layer, center: Vec2, pitch: f32, count: usize, map: Vec2) -> Vec<Vec2> {
    let place = |(x, y): (i32, i32)| center + IVec2::new(x, y).as_vec2() * pitch;
    let (mut places, mut reached) = (Vec::with_capacity(count), BTreeSet::from([(0, 0)]));
    let mut rim = BinaryHeap::from([Reverse((0, (0, 0)))]);
    while let Some(Reverse((_, (x, y)))) = rim.pop().filter(|_| places.len() < count) {
        places.push(place((x, y)));
        let from = layer.spot(place((x, y)));
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            let at = place(next);
            let is_on_map = at.cmpge(Vec2::ZERO).all() && at.cmple(map).all();
            if is_on_map && layer.sees(from, layer.spot(at)) && reached.insert(next) {
                rim.push(Reverse((i64::from(next.0).pow(2) + i64::from(next.1).pow(2), next)));
            }
        }
    }
    places.iter().copied().cycle().take(count).collect()
}

/// Orders things from front to back in rows of equal number, each from right to left.
fn rank<T>(items: &mut [T], forward: Vec2, place: impl Fn(&T) -> Vec2 + Copy) {
    sort_along(items, -forward, place);
    let rows = items.chunks_mut(items.len().isqrt().max(1));
    rows.for_each(|row| sort_along(row, forward.perp(), place));
}

fn sort_along<T>(items: &mut [T], direction: Vec2, place: impl Fn(&T) -> Vec2) {
    let along = |item: &T| relative_to(place(item), direction).x;
    items.sort_by(|a, b| along(a).total_cmp(&along(b)));
}

impl Order for Move {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.to, world)
    }
}

impl Order for AttackMove {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.to, world)
    }
}

impl Order for Guard {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.at, world)
    }
}
