//! The past of a live match: checkpoints, and what the user did between them.

use phalanx_core::save::Checkpoint;
use phalanx_core::{Command, NamedOrder, Simulation, Tick};

use crate::failure::Failure;
use crate::view::orders::SpawnRequest;

const SECONDS_BETWEEN_CHECKPOINTS: u32 = 5;
/// Going to a tick runs all those since the checkpoint before it, so no gap may grow beyond this.
const LONGEST_GAP_SECONDS: u32 = 60;
const MOST_CHECKPOINTS: usize = 64;

/// What the user can do to a match.
pub(in crate::view) enum Input {
    Order(Command<NamedOrder>),
    Spawn(SpawnRequest),
}

impl Input {
    pub(super) fn apply(&self, simulation: &mut Simulation) -> Result<(), Failure> {
        match self {
            Self::Order(command) => Ok(simulation.order_named(command.clone())?),
            Self::Spawn(request) => Ok(request.spawn(simulation)?),
        }
    }
}

/// A checkpoint from before any input of its tick, and what was given from then until the next one.
struct Stretch {
    checkpoint: Checkpoint,
    bytes: usize,
    inputs: Vec<(Tick, Input)>,
}

pub(super) struct Timeline {
    stretches: Vec<Stretch>,
    /// The furthest tick. It is ahead of the match from winding back until playing on.
    end: Tick,
    budget: usize,
    ticks_per_second: u32,
}

impl Timeline {
    /// Starts at the present, and keeps checkpoints of about `budget` bytes at most.
    pub(super) fn new(simulation: &Simulation, budget: usize) -> Result<Self, Failure> {
        let ticks_per_second = simulation.content().scale().milliseconds(1000).0.max(1);
        let mut timeline =
            Self { stretches: Vec::new(), end: simulation.tick(), budget, ticks_per_second };
        timeline.keep(simulation).map(|()| timeline)
    }

    pub(super) fn budget(&self) -> usize {
        self.budget
    }

    /// The ticks that it can go to, unless not even one checkpoint fits.
    pub(super) fn span(&self) -> Option<[u32; 2]> {
        Some([self.stretches.first()?.checkpoint.tick().0, self.end.0])
    }

    /// Makes the present the end, before a match that was wound back gets a tick or an input.
    pub(super) fn play_on(&mut self, now: Tick) {
        if std::mem::replace(&mut self.end, now) > now {
            self.stretches.retain(|stretch| stretch.checkpoint.tick() <= now);
            self.stretches
                .last_mut()
                .into_iter()
                .for_each(|it| it.inputs.retain(|(tick, _)| *tick < now));
        }
    }

    pub(super) fn note_input(&mut self, now: Tick, input: Input) {
        self.play_on(now);
        if let Some(last) = self.stretches.last_mut() {
            last.inputs.push((now, input));
        }
    }

    /// A tick has run at the end.
    pub(super) fn note_tick(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.end = simulation.tick();
        match self.end.0.is_multiple_of(SECONDS_BETWEEN_CHECKPOINTS * self.ticks_per_second) {
            true => self.keep(simulation),
            false => Ok(()),
        }
    }

    /// Restores the last checkpoint that is not after a tick, unless the present is as near.
    pub(super) fn start_towards(
        &self,
        tick: Tick,
        simulation: &mut Simulation,
    ) -> Result<(), Failure> {
        let nearest = self.stretch_of(tick).map(|stretch| &stretch.checkpoint);
        let nearest = nearest.filter(|it| !(it.tick()..=tick).contains(&simulation.tick()));
        Ok(nearest.map_or(Ok(()), |checkpoint| simulation.restore(checkpoint))?)
    }

    /// Gives the inputs of the present tick again. One that failed then fails now, and has been reported.
    pub(super) fn repeat_inputs(&self, simulation: &mut Simulation) {
        let now = simulation.tick();
        let inputs = self.stretch_of(now).into_iter().flat_map(|stretch| &stretch.inputs);
        inputs
            .filter(|(tick, _)| *tick == now)
            .for_each(|(_, input)| drop(input.apply(simulation)));
    }

    fn stretch_of(&self, tick: Tick) -> Option<&Stretch> {
        self.stretches.iter().rfind(|stretch| stretch.checkpoint.tick() <= tick)
    }

    fn keep(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        let bytes = size_of_checkpoint(simulation);
        if bytes > self.budget {
            self.stretches.clear();
            return Ok(());
        }
        self.stretches.push(Stretch {
            checkpoint: simulation.checkpoint()?,
            bytes,
            inputs: Vec::new(),
        });
        while self.stretches.len() > MOST_CHECKPOINTS
            || self.stretches.iter().map(|it| it.bytes).sum::<usize>() > self.budget
        {
            let index = self.least_missed();
            let mut dropped = self.stretches.remove(index);
            if let Some(before) = index.checked_sub(1) {
                self.stretches[before].inputs.append(&mut dropped.inputs);
            }
        }
        Ok(())
    }

    /// The checkpoint that leaves the smallest gap for its age, or the oldest if all would leave too
    /// long a one. The last two stay, so that going back a little is always quick.
    fn least_missed(&self) -> usize {
        let older = &self.stretches[..self.stretches.len() - 1];
        let gaps = older.windows(3).zip(1..).filter_map(|(three, index)| {
            let [before, this, after] = [0, 1, 2].map(|each| three[each].checkpoint.tick().0);
            let fits = after - before <= LONGEST_GAP_SECONDS * self.ticks_per_second;
            fits.then(|| ((after - before) as f32 / (self.end.0 - this) as f32, index))
        });
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index)
    }
}

/// An estimate. Rows count double, for what they own on the heap and for the table of ids.
fn size_of_checkpoint(simulation: &Simulation) -> usize {
    let memory = simulation.memory();
    let rows = memory.templates.iter().map(|it| 2 * it.objects * it.row_bytes);
    rows.chain(memory.world_modules.iter().map(|(_, bytes)| *bytes)).sum::<usize>().max(1)
}

#[cfg(test)]
mod tests {
    use phalanx_core::prelude::*;

    use super::*;

    /// Runs a world of rocks for some minutes, with room for so many checkpoints. Gives their seconds.
    fn kept_after(minutes: u32, room: usize) -> Vec<u32> {
        let content = Registry::new().template("Rock", |_| {}).load(&[]);
        let rock = Spawn::new(content.find("Rock").unwrap(), Vec3::ZERO);
        let mut simulation = Simulation::new(content, Settings::default()).unwrap();
        simulation.spawn(rock).unwrap();
        simulation.step().unwrap();
        let mut timeline =
            Timeline::new(&simulation, room * size_of_checkpoint(&simulation)).unwrap();
        while simulation.tick().0 < minutes * 60 * timeline.ticks_per_second {
            simulation.step().unwrap();
            timeline.note_tick(&simulation).unwrap();
        }
        timeline
            .stretches
            .iter()
            .map(|it| it.checkpoint.tick().0 / timeline.ticks_per_second)
            .collect()
    }

    #[test]
    fn old_checkpoints_thin_out_and_then_go_to_keep_within_the_budget() {
        let roomy = kept_after(20, 1000);
        assert_eq!((roomy.len(), roomy[0], &roomy[61..]), (64, 0, &[1190, 1195, 1200][..]));
        let tight = kept_after(20, 4);
        assert_eq!(tight[2..], [1195, 1200]);
        assert_eq!(kept_after(1, 2), [55, 60]);
        for kept in [roomy, tight] {
            assert!(
                kept.windows(2).all(|pair| pair[1] - pair[0] <= LONGEST_GAP_SECONDS),
                "{kept:?}"
            );
        }
        assert!(kept_after(1, 0).is_empty());
    }
}
