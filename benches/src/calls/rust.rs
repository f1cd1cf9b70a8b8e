//! The calls through the Rust API.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use phalanx::Observer;
use phalanx::jobs::Pool;
use phalanx::prelude::*;
use phalanx::rts::{Move, scenario};
use phalanx::snapshot::Snapshot;

use super::{Calls, RADIUS, TICKS};
use crate::harness::THREADS;
use crate::real::Battle;

pub struct FromRust {
    simulation: Simulation,
    tank: (TemplateId, Team),
    observer: Observer,
    snapshot: Snapshot,
}

fn id(bits: u64) -> Result<ObjectId> {
    ObjectId::from_bits(bits).context("no object")
}

impl Calls for FromRust {
    fn open(units: u32) -> Result<Self> {
        let mut simulation = Battle::built_in(scenario::battle(units), None)?
            .stage(Arc::new(Pool::new(THREADS)?))?;
        let observer = Observer::new(&mut simulation);
        (0..TICKS).try_for_each(|_| simulation.step())?;
        let (team, _) = simulation.teams().players().next().context("no player")?;
        let tank = simulation.content().find("MeridianTank").context("no template")?;
        Ok(Self { simulation, tank: (tank, team), observer, snapshot: Snapshot::default() })
    }

    fn step(&mut self) -> Result<()> {
        Ok(self.simulation.step()?)
    }

    fn spawn(&mut self, at: Vec2) -> Result<u64> {
        let (template, team) = self.tank;
        Ok(self.simulation.spawn(Spawn::new(template, at.extend(0.0)).team(team))?.to_bits())
    }

    fn order(&mut self, object: u64, to: Vec2) -> Result<()> {
        Ok(self.simulation.order(Command::new([id(object)?], Move { to }))?)
    }

    fn read(&mut self, object: u64) -> Result<f32> {
        Ok(self.simulation.get::<Health>(id(object)?).context("no health")?.current)
    }

    fn find(&mut self, at: Vec2) -> Result<usize> {
        Ok(self.simulation.view().near(at, RADIUS).living().ids().count())
    }

    fn remove(&mut self, object: u64) -> Result<()> {
        Ok(self.simulation.remove(id(object)?)?)
    }

    fn capture(&mut self) -> Result<()> {
        self.observer.capture(&self.simulation, &mut self.snapshot);
        Ok(())
    }
}
