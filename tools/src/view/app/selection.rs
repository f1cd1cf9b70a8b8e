//! What the user has selected: objects of one team.

use std::collections::BTreeMap;

use glam::Vec3;
use phalanx_snapshot::column::{Id, Marks};
use phalanx_snapshot::{Object, Snapshot};

/// How many of a template are asked for their buttons.
const SAMPLE: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Selection {
    /// The selected objects, with where each was in the last snapshot.
    members: BTreeMap<Id, Vec3>,
    /// The first few of each template, in id order.
    sample: Vec<Id>,
    team: u8,
}

impl Selection {
    pub(super) fn ids(&self) -> impl ExactSizeIterator<Item = Id> {
        self.members.keys().copied()
    }

    pub(super) fn positions(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.members.values().copied()
    }

    pub(super) fn first(&self) -> Option<Id> {
        self.ids().next()
    }

    pub(super) fn sample(&self) -> &[Id] {
        &self.sample
    }

    pub(super) fn has(&self, id: Id) -> bool {
        self.members.contains_key(&id)
    }

    pub(super) fn team(&self) -> Option<u8> {
        (!self.members.is_empty()).then_some(self.team)
    }

    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.sample.clear();
    }

    /// Drops those that have died, gone or changed sides.
    pub(super) fn refresh(&mut self, snapshot: &Snapshot) {
        if !self.members.is_empty() {
            let stay = snapshot
                .objects()
                .filter(|it| it.team().0 == self.team && self.has(it.id()) && is_selectable(it));
            let stay: Vec<_> = stay.collect();
            self.clear();
            self.add(stay);
        }
    }

    /// Takes the best of what was caught: one team, by choice the seat's, and units before
    /// structures. With `adds`, those join the selection if they are of its team.
    pub(super) fn take<'a>(
        &mut self,
        caught: impl Iterator<Item = Object<'a>>,
        seat: Option<u8>,
        adds: bool,
    ) {
        let favourite = self.team().filter(|_| adds).or(seat);
        let rank = |object: &Object<'_>| {
            let team = object.team().0;
            (Some(team) != favourite, team == 0, object.template().is("STRUCTURE"), team)
        };
        let caught: Vec<_> = caught.filter(is_selectable).collect();
        let best = caught.iter().map(rank).min();
        let team = best.map_or(self.team, |(.., team)| team);
        if !adds || team != self.team {
            self.clear();
        }
        self.team = team;
        self.add(caught.into_iter().filter(|object| Some(rank(object)) == best).collect());
    }

    fn add(&mut self, mut objects: Vec<Object<'_>>) {
        objects.sort_unstable_by_key(Object::id);
        let mut counts = BTreeMap::<&str, usize>::new();
        for object in objects {
            let count = counts.entry(&object.template().name).or_default();
            *count += 1;
            let is_new = self.members.insert(object.id(), object.position()).is_none();
            self.sample.extend((is_new && *count <= SAMPLE).then_some(object.id()));
        }
        self.sample.sort_unstable();
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.members.remove(&id);
        self.sample.retain(|&each| each != id);
    }
}

/// Content that never says `SELECTABLE` can still be inspected, so this goes by what things are not.
pub(super) fn is_selectable(object: &Object<'_>) -> bool {
    let is = |kind| object.template().is(kind);
    let is_scenery =
        ["PROJECTILE", "INERT", "UNATTACKABLE", "SHRUBBERY", "HULK"].into_iter().any(is);
    !object.marks().has(Marks::DEAD) && (is("SELECTABLE") || !is_scenery)
}
