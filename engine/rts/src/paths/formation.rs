//! Where each member of a group stands at the end of its way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use phalanx_core::FormationSlot;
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

#[derive(Clone, Copy)]
struct Member {
    index: u32,
    team: Team,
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
            slots[member.index as usize] = Some(FormationSlot { place, pace, spread });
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
            index: index as u32,
            team: object.team(),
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
    sort_along(members, -forward, |member| member.at);
    let by_depth = members.to_vec();
    let block = block(members, forward, area.sqrt(), to, world.map_size());

    let Some(layer) = shared_layer(members, world).filter(|layer| !fits(&block, to, layer)) else {
        return block;
    };
    let center = match open_spot(layer, members[0].at).and_then(|start| layer.region(start)) {
        _ if layer.is_open(layer.spot(to)) => Some(to),
        region => {
            region.and_then(|it| layer.nearest_in(it, layer.spot(to))).map(|it| layer.center(it))
        }
    };
    let Some(center) = center else { return block };
    let mut places =
        flood_fill(layer, center, (area / count).sqrt(), members.len(), world.map_size());
    members.copy_from_slice(&by_depth);
    sort_rows(members, forward, |member| member.at);
    sort_along(&mut places, -forward, |&place| place);
    sort_rows(&mut places, forward, |&place| place);
    places
}

/// The ground that all of a group can stand on.
fn shared_layer<'a>(members: &[Member], world: View<'a>) -> Option<&'a Layer> {
    let (map, classes) =
        (world.module::<Map>()?, members.iter().filter_map(|it| it.movement_class));
    map.layer(
        classes.reduce(MovementClass::shared_with)?,
        map.passage(world.teams(), members[0].team),
    )
}

/// Rows across the direction of travel, in a square that is moved to be on the map. The members
/// come in order from front to back.
fn block(members: &mut [Member], forward: Vec2, width: f32, to: Vec2, map: Vec2) -> Vec<Vec2> {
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
    // The places are points of a square lattice, which is wide enough for a long, narrow valley.
    let reach = (2 * count.isqrt()).max(count.min(256)) as i32;
    let side = 2 * reach + 1;
    let offset = |index: i32| IVec2::new(index % side, index / side) - reach;
    let (first, mut is_reached) = (reach * side + reach, vec![false; (side * side) as usize]);
    is_reached[first as usize] = true;
    let (mut places, mut rim) =
        (Vec::with_capacity(count), BinaryHeap::from([Reverse(first as u64)]));
    while let Some(Reverse(key)) = rim.pop().filter(|_| places.len() < count) {
        let own = offset(key as i32);
        places.push(center + own.as_vec2() * pitch);
        let from = layer.spot(places[places.len() - 1]);
        for next in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| own + step) {
            let (index, at) = (first + next.y * side + next.x, center + next.as_vec2() * pitch);
            if next.abs().max_element() <= reach
                && !is_reached[index as usize]
                && at.clamp(Vec2::ZERO, map) == at
                && layer.sees(from, layer.spot(at))
            {
                is_reached[index as usize] = true;
                rim.push(Reverse((next.length_squared() as u64) << 32 | index as u64));
            }
        }
    }
    places.iter().copied().cycle().take(count).collect()
}

/// Cuts things that are in order from front to back into rows of equal number, and orders each
/// from right to left.
fn sort_rows<T: Copy>(items: &mut [T], forward: Vec2, place: impl Fn(&T) -> Vec2 + Copy) {
    let rows = items.chunks_mut(items.len().isqrt().max(1));
    rows.for_each(|row| sort_along(row, forward.perp(), place));
}

/// Sorting whole numbers is several times as fast as comparing places.
fn sort_along<T: Copy>(items: &mut [T], direction: Vec2, place: impl Fn(&T) -> Vec2) {
    let key = |(index, item): (u64, &T)| {
        let bits = place(item).dot(direction).to_bits();
        let ordered = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
        u64::from(ordered) << 32 | index
    };
    let mut keys: Vec<_> = (0..).zip(&*items).map(key).collect();
    keys.sort_unstable();
    let sorted: Vec<_> = keys.into_iter().map(|key| items[key as u32 as usize]).collect();
    items.copy_from_slice(&sorted);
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
