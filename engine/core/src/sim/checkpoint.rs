//! Going back to an earlier state, in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::{CHUNK_ROWS, Image, Modules, State, World};

use crate::base::math::Vec2;

use super::{Buffers, Journal, Simulation};
use crate::base::{Error, Teams, Tick};
use crate::mail::{Category, Waiting};
use crate::object::{ChunkDirectory, Content, Lane, Scene, TemplateId};

/// A copy of a simulation's state, for rolling back. It is much quicker than a
/// [`Save`](crate::save::Save), and fits only simulations of the same [`Content`].
pub struct Checkpoint {
    pub(crate) content: Arc<Content>,
    pub(crate) basics: Basics,
    pub(crate) tally: Tally,
    pub(crate) modules: Modules<Simulation>,
    pub(crate) waiting: Waiting,
    /// The template of each of the image's tables.
    pub(crate) templates: Vec<TemplateId>,
    pub(crate) image: Image,
}

/// The state that is in no object, world module or message.
#[derive(State, Clone, Default)]
#[state(name = "world")]
pub(crate) struct Basics {
    pub(crate) tick: Tick,
    pub(crate) seed: u64,
    pub(crate) map_size: Vec2,
    pub(crate) pass: u32,
    pub(crate) teams: Teams,
}

/// How often each event has happened, by name.
#[derive(State, Clone, Default)]
#[state(name = "tally")]
pub(crate) struct Tally {
    pub(crate) events: BTreeMap<String, u64>,
    pub(crate) kills: u64,
}

impl Checkpoint {
    /// The tick that comes next.
    pub fn tick(&self) -> Tick {
        self.basics.tick
    }
}

impl Simulation {
    /// Copies the state. Call it between ticks.
    pub fn checkpoint(&self) -> Result<Checkpoint, Error> {
        self.checkpoint_over(&mut Image::default())
    }

    /// Like [`checkpoint`](Self::checkpoint), but reuses the memory of an old checkpoint.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) -> Result<(), Error> {
        *checkpoint = self.checkpoint_over(&mut checkpoint.image)?;
        Ok(())
    }

    /// Goes back, or forth, to a checkpoint. This also revives a simulation that an error stopped.
    ///
    /// The seed and the map's size are the checkpoint's, and all other settings stay.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        if !Arc::ptr_eq(&checkpoint.content, &self.scene.content) {
            return Err(Error::Invalid("checkpoint, since it is of other content"));
        }
        if self.phase.is_some() && self.fault.is_none() {
            return Err(Error::UnfinishedTick);
        }
        let Checkpoint { content, basics, tally, modules, waiting, templates, image } = checkpoint;
        // If a clone or a drop panics below, no tick may run on what is left.
        let fault = self.fault.replace(Error::Invalid("state, since a restore was interrupted"));
        (self.modules, self.waiting) = (modules.clone(), waiting.clone());
        // A table's first object creates world modules, so a later table cannot stay.
        if fault.is_some() || basics.map_size != self.scene.map_size || !self.store.fits(image) {
            self.forget_tables();
            for template in templates {
                self.table_for(&content.templates[template.index()])?;
            }
        }
        self.store.restore(image, &*self.executor)?;
        let directory = &mut self.scene.directory;
        for (index, table) in self.store.tables().iter().enumerate() {
            let note = &mut directory.tables[index];
            note.sorted_at = None;
            let rows = table.len().max(note.chunks.len() * CHUNK_ROWS);
            let (id, template) = (note.id, &content.templates[note.template.index()]);
            directory.replace_rows(id, template, 0..rows);
        }

        let scene = &mut self.scene;
        (scene.tick, scene.seed, scene.map_size) = (basics.tick, basics.seed, basics.map_size);
        scene.teams.clone_from(&basics.teams);
        self.reset_passes(basics.pass);
        self.set_tally(tally);
        self.edits += 1;
        (self.fault, self.phase) = (None, None);
        Ok(())
    }

    /// Fails unless all of the state is in its place.
    pub(crate) fn check_at_rest(&self) -> Result<(), Error> {
        self.check()?;
        self.phase.map_or(Ok(()), |_| Err(Error::UnfinishedTick))
    }

    pub(crate) fn basics(&self) -> Basics {
        let Scene { tick, seed, map_size, pass, ref teams, .. } = self.scene;
        Basics { tick, seed, map_size, pass, teams: teams.clone() }
    }

    pub(crate) fn event_tally(&self) -> Tally {
        let kinds = self.scene.content.message_kinds().iter().enumerate();
        let counts = kinds.map(|(index, kind)| {
            let pending: u64 = self.lanes.iter().map(|lane| lane.event_counts[index]).sum();
            (kind.state_name, self.journal.counts[index] + pending)
        });
        let events =
            counts.filter(|&(_, count)| count > 0).map(|(name, count)| (name.into(), count));
        Tally { events: events.collect(), kills: self.kills() }
    }

    fn set_tally(&mut self, tally: &Tally) {
        let kinds = self.scene.content.message_kinds();
        self.journal = Journal::new(kinds);
        self.journal.kills = tally.kills;
        for (count, kind) in self.journal.counts.iter_mut().zip(kinds) {
            let is_event = kind.category == Category::Event;
            *count = tally.events.get(kind.state_name).copied().filter(|_| is_event).unwrap_or(0);
        }
        for lane in &mut self.lanes {
            lane.event_counts.fill(0);
            lane.kills = 0;
        }
    }

    fn checkpoint_over(&self, image: &mut Image) -> Result<Checkpoint, Error> {
        self.check_at_rest()?;
        self.store.capture(image, &*self.executor)?;
        Ok(Checkpoint {
            content: Arc::clone(&self.scene.content),
            basics: self.basics(),
            tally: self.event_tally(),
            modules: self.modules.clone(),
            waiting: self.waiting.clone(),
            templates: self.scene.directory.tables.iter().map(|table| table.template).collect(),
            image: std::mem::take(image),
        })
    }

    /// Drops every table, and all that refers to one or that a failed tick may have left behind.
    fn forget_tables(&mut self) {
        let (scene, threads) = (&mut self.scene, self.lanes.len());
        let kinds = scene.content.message_kinds();
        (self.store, self.undecided) = (World::new(), None);
        self.template_changes.clear();
        self.lanes.iter_mut().for_each(|lane| *lane = Lane::new(lane.number, kinds));
        self.buffers = Buffers::new(kinds, threads);
        scene.directory = ChunkDirectory::new(&scene.content);
        (scene.frozen, scene.grid) = Default::default();
    }
}
