//! Objects coming and going.

use std::any::Any;
use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use phalanx_ecs::{Column, TableId};
use sync_wrapper::SyncWrapper;

use super::{Simulation, removal_hooks, requested_modules};
use crate::base::{Error, Heading, Maker, ObjectId, Part, Position};
use crate::mail::Recipient;
use crate::object::{
    Content, Created, Removed, Spawn, SpawnRequest, Spawned, SpawnedEvent, Spawning, Template,
    columns,
};

impl Spawning<'_, '_> {
    /// Has a function called with the new object's id, serially and before its CREATE modules run.
    pub fn prepare(
        mut self,
        prepare: impl FnOnce(&mut Simulation, ObjectId) + Send + 'static,
    ) -> Self {
        let prepare =
            move |simulation: &mut dyn Any, id| prepare(Simulation::from_any(simulation), id);
        self.request().preparations.push(SyncWrapper::new(Box::new(prepare)));
        self
    }
}

impl Simulation {
    /// Creates the objects that hooks have asked for. Ids go by template name, then by stamp.
    pub(crate) fn create_requested(&mut self) {
        if self.lanes.iter().all(|lane| lane.spawn_requests.is_empty()) {
            return;
        }
        let (mut merged, mut ids) =
            (mem::take(&mut self.buffers.requested), mem::take(&mut self.buffers.ids));
        let mut spawns = mem::take(&mut self.buffers.spawns);
        self.sort_requests(&mut merged);
        spawns.extend(merged.iter().map(|&(_, lane, index)| {
            self.lanes[lane as usize].spawn_requests[index as usize].spawn
        }));

        match self.create(&spawns, &mut ids) {
            Ok(()) => merged
                .iter()
                .zip(&ids)
                .for_each(|(&(_, lane, index), &id)| self.greet(lane, index, id)),
            Err(error) => self.fail(error),
        }
        for lane in &mut self.lanes {
            lane.spawn_requests.clear();
            lane.first_messages.clear();
        }
        spawns.clear();
        ids.clear();
        (self.buffers.requested, self.buffers.ids, self.buffers.spawns) = (merged, ids, spawns);
    }

    /// Lists the lane and the place of each request. What one hook asks for is sorted as a whole, and
    /// then by a plain number, since a mass death asks for a great many.
    fn sort_requests(&mut self, sorted: &mut Vec<(u64, u32, u32)>) {
        let runs = &mut self.buffers.merged;
        let alike = |a: &SpawnRequest, b: &SpawnRequest| {
            (a.stamp.pass, a.stamp.sender) == (b.stamp.pass, b.stamp.sender)
        };
        runs.clear();
        for (lane, source) in (0..).zip(&self.lanes) {
            source.spawn_requests.chunk_by(alike).fold(0, |first, run| {
                runs.push((run[0].stamp, lane, first));
                first + run.len() as u32
            });
        }
        runs.sort_unstable();
        sorted.clear();
        for &(_, lane, first) in &*runs {
            let rest = &self.lanes[lane as usize].spawn_requests[first as usize..];
            for (index, request) in (first..).zip(rest.chunk_by(alike).next().unwrap_or_default()) {
                sorted.push((
                    (request.spawn.template.index() as u64) << 32 | sorted.len() as u64,
                    lane,
                    index,
                ));
            }
        }
        sorted.sort_unstable_by_key(|it| it.0);
    }

    /// Hands a new object its first messages, and its maker its id.
    fn greet(&mut self, lane: u32, index: u32, id: ObjectId) {
        let lane = lane as usize;
        for prepare in mem::take(&mut self.lanes[lane].spawn_requests[index as usize].preparations)
        {
            prepare.into_inner()(self, id);
        }
        let SpawnRequest { ticket, reply, ref first_messages, .. } =
            self.lanes[lane].spawn_requests[index as usize];
        let range = first_messages.start as usize..first_messages.end as usize;
        let first_messages = mem::take(&mut self.lanes[lane].first_messages);
        for first in &first_messages.envelopes[range] {
            self.post_any(Recipient::object(id), first.kind, first_messages.open(first));
        }
        self.lanes[lane].first_messages = first_messages;
        if let Some((to, kind)) = reply.zip(self.scene.content.message_kind::<Spawned>()) {
            self.post_any(to, kind, &Spawned { ticket, id });
        }
    }

    /// Adds rows, appending their ids to `ids`. Nothing is added if one of the spawns is invalid.
    pub(crate) fn create(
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
            self.scene.directory.replace_rows(table, template, first..first + alike.len());
            self.fill(table, Some(columns::POSITION), alike, |spawn| Position(spawn.position));
            self.fill(table, Some(columns::HEADING), alike, |spawn| Heading(spawn.heading));
            self.fill(table, Some(columns::TEAM), alike, |spawn| spawn.team);
            self.fill(table, template.maker, alike, |spawn| Maker(spawn.maker));
            let created =
                content.message_kind::<Created>().filter(|&kind| template.dispatch.accepts(kind));
            let (world, lane) = self.serial();
            for &id in &ids[known..] {
                lane.report(world, 0, id, || SpawnedEvent {});
                if let Some((kind, to)) =
                    created.and_then(|kind| Some((kind, world.address(id, kind)?)))
                {
                    let stamp = lane.stamp(world.pass(), 0);
                    lane.mail.push(to, stamp, kind, Created);
                }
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
    fn fill<T: Part>(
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
    pub(crate) fn table_for(&mut self, template: &Template) -> Result<TableId, Error> {
        if let Some(table) = self.scene.directory.table_of[template.id().index()] {
            return Ok(table);
        }
        for request in requested_modules(template) {
            request.request(&mut self.modules)?;
        }
        let table = self.store.add_table(Arc::clone(&template.layout));
        template.state_types.iter().for_each(|&state| self.store.track(state));
        self.scene.directory.add_table(table, template);
        for lane in &mut self.lanes {
            lane.counters.resize(self.scene.directory.counters, Default::default());
        }
        Ok(table)
    }

    /// Removes the objects that are marked for it and their descendants, in id order,
    /// and leaves the lanes empty.
    pub(crate) fn remove_marked(&mut self) {
        self.create_requested();
        let mut ids = mem::take(&mut self.buffers.ids);
        self.lanes.iter_mut().for_each(|lane| ids.append(&mut lane.removals));
        if !ids.is_empty() {
            Arc::clone(&self.types).before_removal.iter().for_each(|step| step(self, &mut ids));
        }
        ids.sort_unstable();
        ids.dedup();
        let content = Arc::clone(&self.scene.content);
        for &id in &ids {
            let (world, lane) = self.serial();
            lane.report(world, 0, id, || Removed {});
            self.cancel_orders(id);
            let template = self.template_of(id).and_then(|it| content.template(it.id()));
            template.into_iter().flat_map(removal_hooks).for_each(|(_, hook)| hook(self, id));
        }
        self.flush_lanes();

        let vacated = &mut self.buffers.vacated;
        self.store.despawn_batch(&ids, vacated, &*self.executor);
        // Each gap was filled from what was then the end of its table.
        let lengths = &mut self.buffers.jobs;
        lengths.clear();
        if !vacated.is_empty() {
            lengths.extend(self.store.tables().iter().map(|table| table.len() as u32));
        }
        vacated.iter().for_each(|gap| lengths[gap.table.index()] += 1);
        for gap in vacated.drain(..) {
            lengths[gap.table.index()] -= 1;
            self.scene.directory.close_gap(gap, lengths[gap.table.index()] as usize);
        }
        ids.clear();
        self.buffers.ids = ids;
    }
}
