//! Where each member of a group stands at the end of its way.

use phalanx_core::FormationSlot;
use phalanx_core::prelude::*;

use super::layer::Layer;
use super::reach::open_spot;
use crate::map::Map;
use crate::model::{
    AttackMove, Drive, GameData, GroupMove, GroupSize, Guard, Move, MovementClass, Patrol, Spot,
    kind,
};

/// The distance between neighbours over their width, by the first of these kinds that they have.
const SPACING: [(Id<Kind>, f32); 3] =
    [(kind::AIRCRAFT, 2.0), (kind::VEHICLE, 1.25), (kind::INFANTRY, 1.5)];
const OTHER_SPACING: f32 = 1.25;
/// The same in a group that closes up on a point within it.
const CLOSE_SPACING: f32 = 1.15;
/// A formation that reaches farther than this many cells from its centre is an army.
const ARMY: f32 = 20.0;

#[derive(Clone, Copy)]
struct Member {
    index: u32,
    at: Vec2,
    /// The side of the square that it gets.
    pitch: f32,
    /// The least that this may be.
    close_pitch: f32,
    /// 1 if it belongs in front, and -1 at the back.
    lead: i8,
}

/// Those of a group that fly, or those that do not.
#[derive(Default)]
struct Formation {
    members: Vec<Member>,
    /// That of the first.
    team: Team,
    /// The speed of the slowest.
    pace: Option<f32>,
    /// The ground that they can all stand on.
    movement_class: Option<MovementClass>,
}

/// The slots of a group that is sent to a place. Those that fly and those that do not each form up
/// around it, and keep the pace of their slowest.
pub(crate) fn arrange(group: &[ObjectId], to: Vec2, world: View<'_>) -> Vec<Option<FormationSlot>> {
    if !to.is_finite() {
        return Vec::new();
    }
    let to = to.clamp(Vec2::ZERO, world.map_size());
    let mut slots = vec![None; group.len()];
    for mut formation in Formation::of(group, world).into_iter().filter(|it| it.members.len() > 1) {
        let (places, pace) = (formation.form_up(to, world), formation.pace.unwrap_or(0.0));
        let spread = places.iter().map(|it| it.distance_squared(to)).fold(0.0, f32::max).sqrt();
        for (member, place) in formation.members.iter().zip(places) {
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

impl Formation {
    fn of(group: &[ObjectId], world: View<'_>) -> [Self; 2] {
        let (mut both, least_pitch) = (<[Self; 2]>::default(), 0.1 * world.content().scale().cell);
        // An army is mostly long runs of one template, whose formation is looked up once.
        let mut last: Option<(&Template, Option<(usize, i8)>)> = None;
        for (index, &id) in (0..).zip(group) {
            let Some(object) = world.object(id).filter(Seen::is_alive) else { continue };
            let template = object.template();
            let known = last.filter(|&(known, _)| std::ptr::eq(known, template));
            let which = known.map_or_else(|| Self::admit(&mut both, &object), |(_, which)| which);
            last = Some((template, which));
            let Some((which, lead)) = which else { continue };
            let spacing = SPACING.iter().find(|&&(kind, _)| object.is(kind));
            let pitch = 2.0 * template.radius() * spacing.map_or(OTHER_SPACING, |&(_, it)| it);
            let at = object.position().truncate();
            both[which].members.push(Member {
                index,
                at,
                pitch: pitch.max(least_pitch),
                close_pitch: (2.0 * template.radius() * CLOSE_SPACING).max(least_pitch),
                lead,
            });
        }
        both
    }

    /// Takes account of an object's template, and tells which formation it joins if it can move,
    /// and where in that.
    fn admit(both: &mut [Self; 2], object: &Seen<'_>) -> Option<(usize, i8)> {
        let template = object.template();
        let drive = template.facet::<Drive>()?;
        let lead = if object.is(kind::INFANTRY) {
            1 - drive.locomotor.group_movement_priority as i8
        } else {
            0
        };
        let speed = Some(drive.healthy.speed).filter(|&speed| speed > 0.0)?;
        let own = template.facet::<MovementClass>().copied();
        let formation = &mut both[usize::from(own.is_some())];
        if formation.members.is_empty() {
            formation.team = object.team();
        }
        formation.pace = Some(formation.pace.map_or(speed, |pace| pace.min(speed)));
        let classes = formation.movement_class.into_iter().chain(own);
        formation.movement_class = classes.reduce(MovementClass::shared_with);
        Some((usize::from(own.is_some()), lead))
    }

    /// Reorders the members, and gives their places. Who is in front or on the left stays there.
    fn form_up(&mut self, to: Vec2, world: View<'_>) -> Vec<Vec2> {
        let layer = self.movement_class.zip(world.module::<Map>());
        let layer =
            layer.and_then(|(it, map)| map.layer(it, map.passage(world.teams(), self.team)));
        let (members, map) = (&mut *self.members, world.map_size());
        let count = members.len() as f32;
        let middle: Vec2 = members.iter().map(|member| member.at / count).sum();
        let forward = (to - middle).normalize_or(Vec2::X);
        let (low, high) = members
            .iter()
            .fold((middle, middle), |(low, high), it| (low.min(it.at), high.max(it.at)));
        let within = (high - low) / 2.0
            * GameData::of(world.content()).group_move_click_to_gather_area_factor;
        if self.movement_class.is_some() && (to - (low + high) / 2.0).abs().cmplt(within).all() {
            members.iter_mut().for_each(|it| it.pitch = it.close_pitch);
        }
        // From here on, a place only says who goes where.
        let length = low.distance(high) + 1.0;
        members
            .iter_mut()
            .filter(|it| it.lead != 0)
            .for_each(|it| it.at += forward * length * f32::from(it.lead));
        let from = members
            .iter()
            .filter(|it| it.lead == 0)
            .map(|it| it.at)
            .max_by(|a, b| a.dot(forward).total_cmp(&b.dot(forward)));
        let area: f32 = members.iter().map(|member| member.pitch * member.pitch).sum();
        sort_along(members, -forward, |member| member.at);
        let Some(layer) = layer else { return block(members, forward, area.sqrt(), to, map) };

        // A cross within the square often shows that it will not fit, and is far quicker.
        let cross = [forward, -forward, forward.perp(), -forward.perp()];
        let center = open_center(layer, from.unwrap_or(middle), to);
        if center.is_none() || is_joined(&cross.map(|it| to + 0.3 * area.sqrt() * it), to, layer) {
            let places = block(members, forward, area.sqrt(), to, map);
            if center.is_none() || is_joined(&places, to, layer) {
                return places;
            }
            sort_along(members, -forward, |member| member.at);
        }
        let pitch = (area / count).sqrt();
        let mut places = flood_fill(layer, center.unwrap_or(to), pitch, members.len(), map);
        sort_rows(members, forward, |member| member.at);
        sort_along(&mut places, -forward, |&place| place);
        sort_rows(&mut places, forward, |&place| place);
        places
    }
}

/// The place to gather at, for a group that comes `from` somewhere.
fn open_center(layer: &Layer, from: Vec2, to: Vec2) -> Option<Vec2> {
    let goal = layer.spot(to);
    if layer.is_open(goal) {
        return Some(to);
    }
    let region = open_spot(layer, from).and_then(|start| layer.region(start));
    let (own, any) = (region.and_then(|it| layer.nearest_in(it, goal)), open_spot(layer, to));
    // A building that is walled in has its places around it, and not outside the wall.
    let is_beside =
        |own: &Spot| any.is_none_or(|any| own.distance(goal) <= 1.5 * any.distance(goal) + 3.0);
    own.filter(is_beside).or(any).map(|it| layer.center(it))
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

/// Whether nothing stands between the centre and the first place, or between one place and the
/// next. From the end of a row to the start of the next, that line crosses the whole square.
fn is_joined(places: &[Vec2], center: Vec2, layer: &Layer) -> bool {
    let mut before = layer.spot(center);
    places
        .iter()
        .map(|&it| layer.spot(it))
        .all(|it| layer.sees(std::mem::replace(&mut before, it), it))
}

/// Fills the open ground outwards from a centre. With too little of it, places are used again.
fn flood_fill(layer: &Layer, center: Vec2, pitch: f32, count: usize, map: Vec2) -> Vec<Vec2> {
    // The places are points of a square lattice, which is wide enough for a long, narrow valley.
    let reach = (2 * count.isqrt()).max(count.min(256)) as i32;
    let index = |point: IVec2| ((point.y + reach) * (2 * reach + 1) + point.x + reach) as usize;
    let mut is_reached = vec![false; index(IVec2::splat(reach)) + 1];
    is_reached[index(IVec2::ZERO)] = true;
    // The points that are reached and not yet taken, by twice their distance from the centre.
    let mut rim = vec![Vec::new(); 3 * reach as usize + 1];
    rim[0].push((IVec2::ZERO, layer.spot(center)));
    let (mut places, mut ring) = (Vec::with_capacity(count), 0);
    while places.len() < count && ring < rim.len() {
        let Some((own, from)) = rim[ring].pop() else {
            ring += 1;
            continue;
        };
        places.push(center + own.as_vec2() * pitch);
        for next in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| own + step) {
            if next.abs().max_element() > reach || is_reached[index(next)] {
                continue;
            }
            let at = center + next.as_vec2() * pitch;
            let spot = layer.spot(at);
            if at.clamp(Vec2::ZERO, map) == at && layer.sees(from, spot) {
                let its_ring = (2.0 * next.as_vec2().length()) as usize;
                rim[its_ring].push((next, spot));
                (is_reached[index(next)], ring) = (true, ring.min(its_ring));
            }
        }
    }
    let found = places.len();
    (found..count).for_each(|index| places.push(places[index - found]));
    places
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

impl Order for Patrol {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.to, world)
    }
}
