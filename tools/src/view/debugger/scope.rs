//! The part of a match that the user looks at, and is allowed to see.

use glam::Vec2;
use phalanx_core::{ObjectId, Relation, Sight, Simulation, Team, View, Visibility};

use super::query::Query;
use crate::view::orders::object;

/// With no selection, the overlays are about so many objects.
const MOST_NEARBY: usize = 24;

/// Who looks.
#[derive(Clone, Copy, Default)]
pub(in crate::view) struct Viewer {
    pub(in crate::view) seat: Option<Team>,
    /// Whether it plays against people on other machines, so that the fog must keep all its secrets.
    pub(in crate::view) has_opponents: bool,
}

pub(super) struct Scope<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) world: View<'a>,
    pub(super) query: &'a Query,
    pub(super) viewer: Viewer,
    fog: Option<&'a dyn Visibility>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(simulation: &'a mut Simulation, query: &'a Query, viewer: Viewer) -> Self {
        let (simulation, world) = simulation.with_view();
        Self { simulation, world, query, viewer, fog: world.find() }
    }

    pub(super) fn sees_place(&self, at: Vec2) -> bool {
        self.viewer
            .seat
            .zip(self.fog)
            .is_none_or(|(seat, fog)| fog.sight(seat, at) == Sight::Visible)
    }

    pub(super) fn sees(&self, id: ObjectId) -> bool {
        let is_seen = |seat| self.world.object(id).is_some_and(|it| self.world.sees(seat, &it));
        self.viewer.seat.is_none_or(|seat| self.is_ally(id) || is_seen(seat))
    }

    /// Whether the user may know what an object means to do.
    pub(super) fn may_know(&self, id: ObjectId) -> bool {
        if self.viewer.has_opponents { self.is_ally(id) } else { self.sees(id) }
    }

    /// The objects that the overlays are about: the selection, or else those near the middle that
    /// pass a test.
    pub(super) fn followed(&self, is_of_interest: impl Fn(ObjectId) -> bool) -> Vec<ObjectId> {
        let Query { followed, area: [low, high], middle, .. } = self.query;
        if !followed.is_empty() {
            return followed
                .iter()
                .copied()
                .filter_map(object)
                .filter(|&id| self.may_know(id))
                .collect();
        }
        let near = self.world.near(*middle, low.distance(*high) / 2.0).living();
        let mut near: Vec<_> =
            near.iter().map(|it| (it.position().truncate().distance(*middle), it.id())).collect();
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let ids = near.into_iter().map(|(_, id)| id);
        ids.filter(|&id| is_of_interest(id) && self.may_know(id)).take(MOST_NEARBY).collect()
    }

    fn is_ally(&self, id: ObjectId) -> bool {
        let sides = self.viewer.seat.zip(self.simulation.get::<Team>(id));
        sides.is_some_and(|(seat, &owner)| {
            self.simulation.teams().relation(seat, owner) == Relation::Ally
        })
    }
}
