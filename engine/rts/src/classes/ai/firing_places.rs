//! Where an attacker finds room to fire from. Each search tries a fixed number of places.

use std::f32::consts::PI;

use phalanx_core::Nearby;
use phalanx_core::math::direction;
use phalanx_core::prelude::*;

use super::controls::Controls;
use super::update::TemplateInfo;
use crate::model::{Quarry, bodies, status};
use crate::paths::Places;

/// The edge of its range is crowded where this many friends stand within two of its diameters.
const CROWDED: usize = 3;
/// It squeezes past others for at most this many of its radii straight ahead,
const DEEPEST: u32 = 14;
/// and for this many of its diameters round the victim.
const WIDEST: u32 = 5;
/// It backs away in one of this many directions to each side.
const DIRECTIONS: u32 = 16;

/// An attacker and its victim.
pub(super) struct FiringPlaces<'a> {
    world: View<'a>,
    places: Places<'a>,
    own: Seen<'a>,
    status: Flags<Status>,
    radius: f32,
    at: Vec2,
    victim: Vec2,
    /// The least distance between their centres at which it can fire.
    pub(super) near: f32,
    /// The most.
    pub(super) far: f32,
}

/// Whether nobody but the context's object stands at a place.
pub(super) fn is_vacant(at: Vec2, status: &Flags<Status>, cx: &Context<'_>) -> bool {
    let there = bodies(cx.world().near(at, 0.75 * cx.template().radius()).touching(), status);
    !there.status(status::MOVING, false).any(|other| other.id() != cx.id())
}

impl<'a> FiringPlaces<'a> {
    pub(super) fn of(
        unit: &TemplateInfo,
        victim: &Quarry<'_>,
        controls: &Controls<'_>,
        cx: &Context<'a>,
    ) -> Option<Self> {
        let (near, far) = unit.arsenal.as_deref()?.distances(&controls.shooter(cx)?, victim)?;
        Some(Self {
            world: cx.world(),
            places: Places::of(cx.world(), cx.template(), cx.team()),
            own: cx.world().object(cx.id())?,
            status: controls.status.clone(),
            radius: cx.template().radius(),
            at: controls.at(),
            victim: victim.position().truncate(),
            near,
            far,
        })
    }

    /// How far out of range it is.
    pub(super) fn shortfall(&self) -> f32 {
        self.at.distance(self.victim) - self.far
    }

    /// Whether few friends stand where it would come into range, if it went straight on.
    pub(super) fn has_open_front(&self) -> bool {
        let ahead = self.shortfall().max(2.0 * self.radius).min(self.at.distance(self.victim));
        let entry = self.at + (self.victim - self.at).normalize_or_zero() * ahead;
        let friends = self.bodies(entry, 4.0 * self.radius).allies_of(self.own.team());
        self.places.is_in_plain_sight(self.at, entry)
            && !friends
                .status(status::MOVING, false)
                .at_least(CROWDED, |it| it.id() != self.own.id())
    }

    /// A free place that is a few steps ahead, or to the side and nearer to the victim.
    pub(super) fn room_ahead(&self) -> Option<Vec2> {
        let (offset, radius) = (self.at - self.victim, self.radius);
        let (distance, back) = (offset.length(), offset.normalize_or(Vec2::X));
        let in_range = self.far - 0.25 * radius.min(self.far - self.near);
        let nearer =
            if self.shortfall() < 4.0 * radius { in_range } else { distance - 1.5 * radius };
        let nearer = nearer.min(distance - 0.1 * radius);
        let is_straight = self.shortfall() < 4.0 * radius
            || self
                .places
                .is_in_plain_sight(self.at, self.victim + back * (self.far + 3.0 * radius));
        let forward = match self.own.get::<Heading>() {
            Some(heading) if !is_straight => heading.0,
            _ => -back,
        };

        let straight = (2..=DEEPEST).map(|step| self.at + forward * (step as f32 * radius));
        let straight = straight.take_while(|&at| {
            at.distance(self.victim) >= self.near
                && (!is_straight || (at - self.victim).dot(back) > 0.0)
        });
        let turn = direction((2.0 * radius / nearer).clamp(0.0, PI / 4.0));
        let turn_back = turn * Vec2::new(1.0, -1.0);
        let pairs = std::iter::successors(Some([back; 2]), |&[left, right]| {
            Some([turn.rotate(left), turn_back.rotate(right)])
        });
        let sideways = pairs.take(1 + WIDEST as usize).flatten().skip(1);
        let sideways = sideways.filter(|_| is_straight && nearer >= self.near);
        straight.chain(sideways.map(|side| self.victim + side * nearer)).find(|&at| {
            let is_near = at.distance(self.at) <= DEEPEST as f32 * radius + 1.0;
            is_near
                && !self.bodies(at, 0.95 * radius).touching().any(|it| it.id() != self.own.id())
                && self.places.has_room(at, radius)
                && self.places.is_joined(self.at, at)
        })
    }

    /// A place beyond its minimum range that it can get to, after passing over the best few. Those
    /// that it can go straight to come first, and then those that take it least past the victim.
    pub(super) fn away(&self, passed_over: usize) -> Option<Vec2> {
        let back = (self.at - self.victim).normalize_or(Vec2::X);
        let (band, cell) = (self.far - self.near, self.world.content().scale().cell);
        let ring = |margin: f32| {
            let angles = (0..=DIRECTIONS).map(|step| step as f32 * PI / DIRECTIONS as f32);
            let sides = angles.flat_map(|angle| [angle, -angle]).skip(1);
            sides.map(move |angle| {
                self.victim + back.rotate(direction(angle)) * (self.near + margin)
            })
        };
        let rings = [(band / 2.0).min(2.0 * cell), band / 2.0, 0.9 * band];
        let free = || rings.into_iter().flat_map(ring).filter(|&at| self.places.is_free(at));
        let straight = free().filter(|&at| self.places.is_joined(self.at, at));
        let round = free().filter(|&at| self.places.is_connected(self.at, at));
        straight.chain(round).take(passed_over + 1).last()
    }

    /// The nearest place to the victim that it can get to, if that is in range and not its own.
    pub(super) fn on_another_side(&self) -> Option<Vec2> {
        let place = self.places.nearest_connected(self.at, self.victim)?;
        let is_in_range = (self.near..self.far).contains(&place.distance(self.victim));
        (is_in_range && place.distance(self.at) > self.radius).then_some(place)
    }

    fn bodies(&self, at: Vec2, radius: f32) -> Nearby<'a> {
        bodies(self.world.near(at, radius), &self.status)
    }
}
