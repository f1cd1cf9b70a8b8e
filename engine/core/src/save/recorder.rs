//! Writes a recording as the match goes on.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use phalanx_ecs::State;
use phalanx_ecs::state::Sink;

use super::blocks::{END, Tag, Writer};
use super::recording::{CHECKPOINT, EVENTS, FORMAT, HASH, JUMP, STEP, TICK};
use super::{FileKind, Header, InputMark, Notes, SaveError, Series};
use crate::base::Ticks;
use crate::sim::Simulation;

/// Keeps a simulation's start, its orders, its [hashes](Simulation::is_hash_due) and occasional checkpoints.
///
/// Each tick is flushed, so a crash loses at most the one being run. If the game changes the world
/// between two ticks by anything but [orders](Simulation::order), a whole save is kept for that.
pub struct Recorder<W: Write> {
    writer: Writer<W>,
    interval: Ticks,
    /// How far the simulation's input has been recorded.
    mark: InputMark,
    since_checkpoint: Ticks,
    /// The orders of the tick being run, as they are stored.
    orders: Vec<u8>,
    /// Whether the latest tick was stored without its hash.
    lacks_hash: bool,
}

impl Recorder<BufWriter<File>> {
    /// Has a simulation keep every event of the changes between its ticks, such as staging, so that
    /// a replay reports those too. Without this, a recording has only the kinds that the game
    /// keeps.
    pub fn prepare(simulation: &mut Simulation) {
        simulation.keep_events_of_changes();
    }

    /// Like [`new`](Self::new), into a file. It refuses to replace a write-protected file, or one
    /// that is not a recording.
    pub fn create(
        path: impl AsRef<Path>,
        simulation: &Simulation,
        notes: Notes,
    ) -> Result<Self, SaveError> {
        FileKind::RECORDING.check(&path)?;
        simulation.check_at_rest()?;
        Self::new(BufWriter::new(File::create(path)?), simulation, notes)
    }
}

impl<W: Write> Recorder<W> {
    /// Starts with the simulation as it is now, and with a checkpoint every 900 ticks.
    pub fn new(out: W, simulation: &Simulation, notes: Notes) -> Result<Self, SaveError> {
        let mut header = Header::of(simulation);
        header.notes = notes;
        let mut writer = Writer::new(FORMAT, out)?;
        writer.block(Header::TAG, &[&header.to_bytes()])?;
        let (interval, mark) = (Ticks(900), simulation.input_mark());
        let mut recorder = Self {
            writer,
            interval,
            mark,
            since_checkpoint: Ticks(0),
            orders: Vec::new(),
            lacks_hash: false,
        };
        recorder.keep_with_events(CHECKPOINT, simulation)?;
        recorder.writer.out.flush()?;
        Ok(recorder)
    }

    /// Sets the time between checkpoints. Less makes seeking quicker and the recording larger.
    #[must_use]
    pub fn checkpoint_every(self, interval: Ticks) -> Self {
        Self { interval, ..self }
    }

    /// Runs one tick and records it.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), SaveError> {
        self.before_step(simulation)?;
        simulation.step()?;
        self.after_step(simulation)
    }

    /// Call this and [`after_step`](Self::after_step) right round a tick that something else runs.
    pub fn before_step(&mut self, simulation: &Simulation) -> Result<(), SaveError> {
        if simulation.tick() != self.mark.tick {
            return Err(SaveError::OutOfStep(simulation.tick()));
        }
        let orders = match simulation.orders_since(self.mark) {
            Some(orders) => orders,
            None => self.keep_with_events(JUMP, simulation).map(|()| Vec::new())?,
        };
        self.orders.clear();
        write_list(&orders, &mut self.orders);
        Ok(())
    }

    /// Records the tick that has just run.
    pub fn after_step(&mut self, simulation: &Simulation) -> Result<(), SaveError> {
        if self.orders.is_empty() || simulation.tick() != self.mark.tick + Ticks(1) {
            return Err(SaveError::OutOfStep(simulation.tick()));
        }
        self.lacks_hash = !simulation.is_hash_due();
        match self.lacks_hash {
            true => self.writer.block(STEP, &[&self.orders])?,
            false => self.writer.block(TICK, &[&simulation.hash().to_le_bytes(), &self.orders])?,
        }
        self.orders.clear();
        self.mark = simulation.input_mark();
        self.since_checkpoint = self.since_checkpoint + Ticks(1);
        if self.since_checkpoint >= self.interval {
            self.keep(CHECKPOINT, simulation)?;
        }
        Ok(self.writer.out.flush()?)
    }

    /// Stores the last hash, so that a replay checks every tick, and marks the recording as whole. It
    /// gives the stream back.
    pub fn finish(mut self, simulation: &Simulation) -> Result<W, SaveError> {
        // Once the game has changed the world or given an order, no replay has this state.
        let is_as_left = simulation.tick() == self.mark.tick
            && simulation.check_at_rest().is_ok()
            && simulation.orders_since(self.mark).is_some_and(|it| it.is_empty());
        if is_as_left && self.lacks_hash {
            self.writer.block(HASH, &[&simulation.hash().to_le_bytes()])?;
        }
        self.writer.block(END, &[])?;
        self.writer.out.flush()?;
        Ok(self.writer.out)
    }

    /// For a state that no recorded tick leads to, and whose events no replay can work out.
    fn keep_with_events(&mut self, tag: Tag, simulation: &Simulation) -> Result<(), SaveError> {
        self.keep(tag, simulation)?;
        let mut events = Vec::new();
        write_list(&simulation.events_of_changes(), &mut events);
        Ok(self.writer.block(EVENTS, &[&events])?)
    }

    fn keep(&mut self, tag: Tag, simulation: &Simulation) -> Result<(), SaveError> {
        let save = simulation.save()?.to_bytes();
        self.since_checkpoint = Ticks(0);
        Ok(self.writer.block(tag, &[&simulation.hash().to_le_bytes(), &save])?)
    }
}

fn write_list(all: &[Series], bytes: &mut Vec<u8>) {
    bytes.list(all.iter(), |series, bytes| {
        (series.bytes().len() as u32).write(bytes);
        bytes.extend(series.bytes());
    });
}
