//! Objects coming and going.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;
use std::sync::Arc;

use phalanx_ecs::{Column, TableId};

use super::Simulation;
use super::lane::merge;
use crate::broadcast::Subscriptions;
use crate::descriptor::Arguments;
use crate::mail::{Created, Recipient, Stamp};
use crate::math::{Transform, Vec2, Vec3};
use crate::template::columns;
use crate::{
    Content, Error, Heading, Maker, ObjectId, Position, Spawned, Team, Template, TemplateId,
    Ticket, event,
};

/// What a new object is and where it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Spawn {
    pub(super) template: TemplateId,
    pub(super) position: Vec3,
    heading: Vec2,
    pub(super) team: Team,
    maker: Option<ObjectId>,
}

impl Spawn {
    /// A neutral object that faces along +x.
    pub fn new(template: TemplateId, position: Vec3) -> Self {
        Self { template, position, heading: Vec2::X, team: Team::NEUTRAL, maker: None }
    }

    /// Sets the owner.
    pub fn team(self, team: Team) -> Self {
        Self { team, ..self }
    }

    /// Sets the heading. It need not be a unit vector, and one of no length is ignored.
    pub fn facing(self, heading: Vec2) -> Self {
        Self { heading: heading.normalize_or(self.heading), ..self }
    }

    /// Sets its [`Maker`].
    pub fn maker(self, maker: ObjectId) -> Self {
        Self { maker: Some(maker), ..self }
    }
}

/// A hook's request for an object.
pub(crate) struct Birth {
    pub(crate) spawn: Spawn,
    pub(crate) stamp: Stamp,
    pub(crate) ticket: Ticket,
    /// Who is to hear of its id.
    pub(crate) reply: Option<Recipient>,
    /// Its first messages, among the lane's gifts.
    pub(crate) gifts: Range<u32>,
    pub(crate) dowry: Option<Box<Dowry>>,
}

/// What few new objects get, and then before CREATE runs.
#[derive(Default)]
pub(crate) struct Dowry {
    pub(crate) arguments: Arguments,
    pub(crate) parent: Option<(ObjectId, Transform)>,
}

impl Simulation {
    /// Creates the objects that hooks have asked for. Ids go by template name, then by stamp.
    pub(super) fn give_births(&mut self) {
        if self.lanes.iter().all(|lane| lane.births.is_empty()) {
            return;
        }
        let (mut merged, mut ids) =
            (mem::take(&mut self.buffers.merged), mem::take(&mut self.buffers.ids));
        let mut spawns = mem::take(&mut self.buffers.spawns);
        merge(&self.lanes, |lane| lane.births.iter().map(|birth| birth.stamp), &mut merged);
        let spawn_of = |&(_, lane, index): &(Stamp, u32, u32)| {
            self.lanes[lane as usize].births[index as usize].spawn
        };
        merged.sort_unstable_by_key(|entry| (spawn_of(entry).template, entry.0));
        spawns.extend(merged.iter().map(spawn_of));

        match self.create(&spawns, &mut ids) {
            Ok(()) => merged
                .iter()
                .zip(&ids)
                .for_each(|(&(_, lane, index), &id)| self.welcome(lane, index, id)),
            Err(error) => self.fail(error),
        }
        for lane in &mut self.lanes {
            lane.births.clear();
            lane.gifts.clear();
        }
        spawns.clear();
        ids.clear();
        (self.buffers.merged, self.buffers.ids, self.buffers.spawns) = (merged, ids, spawns);
    }

    /// Hands a new object its first messages, and its maker its id.
    fn welcome(&mut self, lane: u32, index: u32, id: ObjectId) {
        let lane = lane as usize;
        if let Some(dowry) = self.lanes[lane].births[index as usize].dowry.take() {
            self.endow(id, &dowry.arguments);
            dowry.parent.into_iter().for_each(|(parent, local)| self.adopt(id, parent, local));
        }
        let Birth { ticket, reply, ref gifts, .. } = self.lanes[lane].births[index as usize];
        let range = gifts.start as usize..gifts.end as usize;
        let gifts = mem::take(&mut self.lanes[lane].gifts);
        for gift in &gifts.envelopes[range] {
            self.post_any(Recipient::object(id), gift.kind, gifts.open(gift));
        }
        self.lanes[lane].gifts = gifts;
        if let Some((to, kind)) = reply.zip(self.scene.content.message_kind::<Spawned>()) {
            self.post_any(to, kind, &Spawned { ticket, id });
        }
    }

    pub(super) fn endow(&mut self, id: ObjectId, arguments: &Arguments) {
        if let Some(own) = self.get_mut::<Arguments>(id) {
            own.overlay(arguments);
        }
    }

    /// Adds rows, appending their ids to `ids`. Nothing is added if one of the spawns is invalid.
    pub(super) fn create(
        &mut self,
        spawns: &[Spawn],
        ids: &mut Vec<ObjectId>,
    ) -> Result<(), Error> {
        let content = Arc::clone(&self.scene.content);
        if self.store.entities().len() + spawns.len() > self.max_objects {
            return Err(Error::TooMany { what: "objects", limit: self.max_objects });
        }
        for spawn in spawns {
            content.template(spawn.template).ok_or(Error::Invalid("template"))?;
            if !spawn.position.is_finite() {
                return Err(Error::Invalid("position for a new object"));
            }
            if !self.scene.teams.contains(spawn.team) {
                return Err(Error::Invalid("team"));
            }
        }
        if !spawns.is_sorted_by_key(|spawn| spawn.template) {
            self.reserve(spawns, &content)?;
        }
        for alike in spawns.chunk_by(|a, b| a.template == b.template) {
            let template = &content.templates[alike[0].template.index()];
            let table = self.table_for(template)?;
            let first = self.store.tables()[table.index()].len();
            let known = ids.len();
            ids.extend(self.store.spawn_rows(table, alike.len())?);
            self.scene.roster.replace_rows(table, template, first..first + alike.len());
            self.fill(table, Some(columns::POSITION), alike, |spawn| Position(spawn.position));
            self.fill(table, Some(columns::HEADING), alike, |spawn| Heading(spawn.heading));
            self.fill(table, Some(columns::TEAM), alike, |spawn| spawn.team);
            self.fill(table, template.maker, alike, |spawn| Maker(spawn.maker));
            for &id in &ids[known..] {
                let (world, lane) = self.serial();
                lane.report(world, 0, id, || event::Spawned {});
                self.post(id, Created);
            }
        }
        Ok(())
    }

    /// Grows each table once. Growing them in turns would leave holes all over the heap.
    fn reserve(&mut self, spawns: &[Spawn], content: &Content) -> Result<(), Error> {
        let mut counts = BTreeMap::new();
        for alike in spawns.chunk_by(|a, b| a.template == b.template) {
            let table = self.table_for(&content.templates[alike[0].template.index()])?;
            *counts.entry(table).or_default() += alike.len();
        }
        Ok(counts.into_iter().try_for_each(|(table, rows)| self.store.reserve_rows(table, rows))?)
    }

    /// Sets the last rows of a column.
    fn fill<T: crate::Part>(
        &mut self,
        table: TableId,
        column: Option<Column<T>>,
        spawns: &[Spawn],
        value: impl Fn(&Spawn) -> T,
    ) {
        if let Some(cells) = column.and_then(|column| self.store.column_mut(table, column)) {
            let first = cells.len() - spawns.len();
            cells[first..].iter_mut().zip(spawns).for_each(|(cell, spawn)| *cell = value(spawn));
        }
    }

    /// A table is made when its first object is, along with the world modules that it needs.
    pub(super) fn table_for(&mut self, template: &Template) -> Result<TableId, Error> {
        if let Some(table) = self.scene.roster.table_of[template.id().index()] {
            return Ok(table);
        }
        for request in &template.requests {
            request.request(&mut self.modules)?;
        }
        let table = self.store.add_table(Arc::clone(&template.layout));
        template.state_types.iter().for_each(|&state| self.store.track(state));
        self.scene.roster.add_table(table, template);
        for lane in &mut self.lanes {
            lane.counters.resize(self.scene.roster.counters, Default::default());
        }
        Ok(table)
    }

    /// Removes the objects that are marked for it and their descendants, in id order,
    /// and leaves the lanes empty.
    pub(super) fn remove_marked(&mut self) {
        self.give_births();
        let mut ids = mem::take(&mut self.buffers.ids);
        self.lanes.iter_mut().for_each(|lane| ids.append(&mut lane.removals));
        self.disown(&mut ids);
        ids.sort_unstable();
        ids.dedup();
        if let Some(subscriptions) = self.modules.get_mut::<Subscriptions>() {
            ids.iter().for_each(|&id| subscriptions.forget(id));
        }
        for &id in &ids {
            let (world, lane) = self.serial();
            lane.report(world, 0, id, || event::Removed {});
            self.waiting.cancel_queue(id, None);
            let farewells = self.template_of(id).map(|template| template.farewells.clone());
            farewells.into_iter().flatten().for_each(|farewell| farewell(self, id));
        }
        self.put_away();

        let vacated = &mut self.buffers.vacated;
        self.store.despawn_batch(&ids, vacated);
        // Each gap was filled from what was then the end of its table.
        let lengths = &mut self.buffers.jobs;
        lengths.clear();
        if !vacated.is_empty() {
            lengths.extend(self.store.tables().iter().map(|table| table.len() as u32));
        }
        vacated.iter().for_each(|gap| lengths[gap.table.index()] += 1);
        for gap in vacated.drain(..) {
            lengths[gap.table.index()] -= 1;
            self.scene.roster.close_gap(gap, lengths[gap.table.index()] as usize);
        }
        ids.clear();
        self.buffers.ids = ids;
    }
}
