//! Looking at a simulation. None of this changes a result.

use std::sync::Arc;

use phalanx_ecs::state::Value;
use phalanx_ecs::{Column, Phase};
use phalanx_jobs::Executor;

use super::Simulation;
use crate::base::math::{Vec2, Vec3};
use crate::base::{Flags, Kind, ObjectId, Part, Status, Team, Teams, Tick};
use crate::object::{Content, Module, Template, TemplateId, View, columns};

impl Simulation {
    /// The templates and definitions.
    pub fn content(&self) -> &Arc<Content> {
        &self.scene.content
    }

    /// What runs the parallel work. A world module can start background jobs on it.
    pub fn executor(&self) -> &Arc<dyn Executor> {
        &self.executor
    }

    /// The tick being run, or between ticks the next one.
    pub fn tick(&self) -> Tick {
        self.scene.tick
    }

    /// The far corner of the map, whose near corner is the origin.
    pub fn map_size(&self) -> Vec2 {
        self.scene.map_size
    }

    /// The players.
    pub fn teams(&self) -> &Teams {
        &self.scene.teams
    }

    /// How many objects there are, corpses included.
    pub fn object_count(&self) -> usize {
        self.store.entities().len()
    }

    /// All objects, in id order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> + '_ {
        self.store.entities().iter().map(|(id, _)| id)
    }

    /// The objects of a template, in id order.
    pub fn objects_of(&self, template: TemplateId) -> Vec<ObjectId> {
        let mut ids = self.table_of(template).map_or(Vec::new(), |table| table.entities().to_vec());
        ids.sort_unstable();
        ids
    }

    /// Replaces `ids` with those of a template's objects whose team, position and statuses pass a
    /// test, in id order.
    pub fn select(
        &self,
        template: TemplateId,
        ids: &mut Vec<ObjectId>,
        passes: impl Fn(Team, Vec3, &Flags<Status>) -> bool,
    ) {
        ids.clear();
        ids.extend(self.rows(template).filter(|it| passes(it.1, it.2, it.3)).map(|it| it.0));
        ids.sort_unstable();
    }

    /// Adds what each of a template's objects is worth to its team's sum, which is found by
    /// [index](crate::Team::index). This reads two columns, and so is quick enough for every tick.
    pub fn tally(
        &self,
        template: TemplateId,
        sums: &mut [i64],
        worth: impl Fn(&Flags<Status>) -> i64,
    ) {
        let Some(table) = self.table_of(template) else { return };
        let statuses = table.column(columns::STATUS).unwrap_or_default();
        for (team, status) in table.column(columns::TEAM).unwrap_or_default().iter().zip(statuses) {
            if let Some(sum) = sums.get_mut(team.index()) {
                *sum = sum.wrapping_add(worth(status));
            }
        }
    }

    /// A team's objects of a template whose value of a part passes a test, in id order. The others
    /// cost about a nanosecond each.
    pub fn owned_where<P: Part>(
        &self,
        team: Team,
        template: TemplateId,
        passes: impl Fn(&P) -> bool,
    ) -> Vec<ObjectId> {
        let Some(table) = self.table_of(template) else { return Vec::new() };
        let parts = table.layout().find().and_then(|it| table.column(it)).unwrap_or_default();
        let rows =
            table.column(columns::TEAM).unwrap_or_default().iter().zip(parts).zip(table.entities());
        let mut ids: Vec<_> = rows
            .filter(|&((&owner, part), _)| owner == team && passes(part))
            .map(|(_, &id)| id)
            .collect();
        ids.sort_unstable();
        ids
    }

    /// Whether a team has an object of a template whose statuses pass a test. It stops at the first.
    pub fn owns_any(
        &self,
        team: Team,
        template: TemplateId,
        passes: impl Fn(&Flags<Status>) -> bool,
    ) -> bool {
        let Some(table) = self.table_of(template) else { return false };
        let statuses = table.column(columns::STATUS).unwrap_or_default();
        let mut rows = table.column(columns::TEAM).unwrap_or_default().iter().zip(statuses);
        rows.any(|(&owner, status)| owner == team && passes(status))
    }

    /// Sets the bit that `place` gives for each of a template's objects, from its team, position
    /// and statuses. Like [`tally`](Self::tally) it is quick, and no order of rows shows in the
    /// result.
    pub fn plot(
        &self,
        template: TemplateId,
        bits: &mut [u64],
        place: impl Fn(Team, Vec3, &Flags<Status>) -> Option<usize>,
    ) {
        for (_, team, at, status) in self.rows(template) {
            if let Some(bit) = place(team, at, status).filter(|bit| bit / 64 < bits.len()) {
                bits[bit / 64] |= 1 << (bit % 64);
            }
        }
    }

    #[inline]
    fn rows(
        &self,
        template: TemplateId,
    ) -> impl Iterator<Item = (ObjectId, Team, Vec3, &Flags<Status>)> {
        let table = self.table_of(template);
        let ids = table.map_or(&[][..], |it| it.entities());
        let teams = table.and_then(|it| it.column(columns::TEAM)).unwrap_or_default();
        let positions = table.and_then(|it| it.column(columns::POSITION)).unwrap_or_default();
        let statuses = table.and_then(|it| it.column(columns::STATUS)).unwrap_or_default();
        let rows = ids.iter().zip(teams).zip(positions).zip(statuses);
        rows.map(|(((&id, &team), at), status)| (id, team, at.0, status))
    }

    fn table_of(&self, template: TemplateId) -> Option<&phalanx_ecs::Table> {
        self.store.table((*self.scene.directory.table_of.get(template.index())?)?)
    }

    /// An object's template, unless it is gone.
    pub fn template_of(&self, id: ObjectId) -> Option<&Template> {
        self.last_view().template_of(id)
    }

    /// The templates that have had objects, by name.
    pub fn spawned_templates(&self) -> impl Iterator<Item = &Template> {
        self.scene.directory.templates.iter().map(|id| &self.scene.content.templates[id.index()])
    }

    /// Any part of an object, as it is now.
    pub fn get<P: Part>(&self, id: ObjectId) -> Option<&P> {
        self.store.get(id)
    }

    /// The state of an object's module with a tag, if that is an `M` and has any.
    pub fn state<M: Module>(&self, id: ObjectId, tag: &str) -> Option<&M::State> {
        let template = self.template_of(id)?;
        let slot = template
            .slots
            .iter()
            .find(|slot| &*slot.tag == tag && slot.bound.params().is::<M>())?;
        let key = Template::state_key(&slot.class, tag);
        let column =
            template.layout.columns().iter().position(|column| column.key() == Some(&key))?;
        let at = self.store.entities().locate(id)?;
        self.store.table(at.table)?.column(Column::at(column))?.get(at.row as usize)
    }

    /// All of an object's parts, module states and wake ticks, by name.
    pub fn inspect(&self, id: ObjectId) -> Option<Value> {
        self.store.inspect(id, self.scene.content.symbols()).ok()
    }

    /// For each team by [index](crate::Team::index), how many of its objects pass a test.
    pub fn census(&self, counts: impl Fn(&Flags<Kind>, &Flags<Status>) -> bool) -> [u32; 256] {
        let mut census = [0; 256];
        for table in self.store.tables() {
            let kinds = table.column(columns::KINDS).unwrap_or_default();
            let flags = kinds.iter().zip(table.column(columns::STATUS).unwrap_or_default());
            for (team, (kinds, status)) in
                table.column(columns::TEAM).unwrap_or_default().iter().zip(flags)
            {
                census[team.index()] += u32::from(counts(kinds, status));
            }
        }
        census
    }

    /// The view that hooks have, for searches by area. Until a tick's deletion phase it shows the
    /// start of that tick, and otherwise the present.
    pub fn view(&mut self) -> View<'_> {
        self.with_view().1
    }

    /// The [view](Self::view) along with the simulation itself, which several threads can then read.
    pub fn with_view(&mut self) -> (&Self, View<'_>) {
        if self.phase.is_none_or(|phase| phase >= Phase::Deletion) {
            self.publish_change();
        }
        (self, self.last_view())
    }
}
