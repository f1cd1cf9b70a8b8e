//! An object, as a player knows it.

use phalanx_core::prelude::*;
use phalanx_core::{Content, Sighting};

use super::capabilities::Capabilities;
use crate::model::{Engagement, Errand, serial, status};

/// What a player can tell of an object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Known<'a> {
    /// The object.
    pub id: ObjectId,
    /// What its template can do.
    pub can: &'a Capabilities,
    /// Its owner.
    pub team: Team,
    /// Where it is, or was last seen.
    pub at: Vec2,
    /// The share of its health that it has left.
    pub health: f32,
    /// Whether it is past being a building site. What is only remembered counts as finished.
    pub is_finished: bool,
    /// Whether it is the player's own, and has nothing to do.
    pub is_idle: bool,
    /// Whether it is the player's own, and has a victim.
    pub is_fighting: bool,
}

impl<'a> Known<'a> {
    /// What it counts for in a fight, in the units of a price.
    pub fn might(&self) -> f32 {
        if self.can.is_armed() && self.is_finished { self.can.worth * self.health } else { 0.0 }
    }

    pub(super) fn seen(object: &Seen<'_>, can: &'a Capabilities) -> Self {
        Self {
            id: object.id(),
            can,
            team: object.team(),
            at: object.position().truncate(),
            health: object.get::<Health>().map_or(1.0, |health| health.ratio()),
            is_finished: !object.has(status::UNDER_CONSTRUCTION),
            is_idle: false,
            is_fighting: false,
        }
    }

    pub(super) fn own(object: &Seen<'_>, can: &'a Capabilities, simulation: &Simulation) -> Self {
        let id = object.id();
        let is_fighting = can.is_armed() && simulation.get(id).is_some_and(Engagement::is_engaged);
        let is_idle = !(is_fighting
            || object.has(status::MOVING)
            || object.has(status::BUSY)
            || serial::has(simulation, id, status::IS_USING_ABILITY))
            && simulation.get(id).is_none_or(Errand::is_idle);
        Self { is_idle, is_fighting, ..Self::seen(object, can) }
    }

    pub(super) fn remembered(sighting: &Sighting, content: &'a Content) -> Option<Self> {
        Some(Self {
            id: sighting.id,
            can: Capabilities::of(content, sighting.template)?,
            team: sighting.team,
            at: sighting.position.truncate(),
            health: sighting.health,
            is_finished: true,
            is_idle: false,
            is_fighting: false,
        })
    }
}
