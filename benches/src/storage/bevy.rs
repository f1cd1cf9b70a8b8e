//! bevy_ecs: whole slices, no change detection, and a schedule on one thread.

use std::time::Duration;

use anyhow::Result;
use bevy_ecs::prelude::{DetectChangesMut, Entity, IntoScheduleConfigs, Query, Schedule, World};
use bevy_ecs::schedule::SingleThreadedExecutor;

use super::{Bodies, Body, Health, Library, Position, Rotation, Scheduler, Stunned, Tag, Velocity};
use crate::harness::timed;

impl Library for World {
    type Id = Entity;

    fn new() -> Self {
        let mut world = Self::default();
        world.register_bundle::<Body>();
        world
    }

    #[inline]
    fn spawn_one(&mut self, body: Body) -> Result<Entity> {
        Ok(self.spawn(body).id())
    }

    fn spawn_many(&mut self, bodies: &Bodies) -> Result<()> {
        self.spawn_batch(bodies.rows());
        Ok(())
    }

    fn add_tag<T: Tag>(&mut self, id: Entity, tag: T) -> Result<()> {
        self.entity_mut(id).insert(tag);
        Ok(())
    }

    fn integrate(&mut self, repeats: usize) -> Result<Duration> {
        let mut state = self.query::<(&mut Position, &Velocity)>();
        let mut query = state.query_mut(self);
        let mut pass = || {
            for (mut at, by) in query.contiguous_iter_mut().expect("neither is sparse") {
                super::advance_all(at.bypass_change_detection(), by);
            }
        };
        Ok(timed(|| (0..repeats).for_each(|_| pass())).1)
    }

    fn stun(&mut self, ids: &[Entity]) -> Result<()> {
        self.insert_batch(ids.iter().map(|&id| (id, Stunned(1))));
        Ok(())
    }

    fn release(&mut self, ids: &[Entity]) -> Result<()> {
        ids.iter().for_each(|&id| _ = self.entity_mut(id).remove::<Stunned>());
        Ok(())
    }

    fn despawn_each(&mut self, ids: &[Entity]) -> Result<()> {
        ids.iter().for_each(|&id| _ = self.despawn(id));
        Ok(())
    }

    fn gather(&mut self, ids: &[Entity]) -> Result<(u32, Duration)> {
        let mut state = self.query::<&Position>();
        let query = state.query(self);
        Ok(timed(|| {
            let found = ids.iter().filter_map(|&id| query.get(id).ok().map(Position::bits));
            found.fold(0, u32::wrapping_add)
        }))
    }

    fn inspect(&mut self, mut visit: impl FnMut(Body, Option<Stunned>)) {
        let mut rows = self.query::<(&Position, &Velocity, &Rotation, &Health, Option<&Stunned>)>();
        rows.iter(self).for_each(|row| visit((*row.0, *row.1, *row.2, *row.3), row.4.copied()));
    }
}

impl Scheduler for World {
    fn run_schedule(&mut self, ticks: usize) -> Result<Duration> {
        let advance = |mut rows: Query<(&mut Position, &Velocity)>| {
            rows.iter_mut()
                .for_each(|(mut at, by)| super::advance(at.bypass_change_detection(), by));
        };
        let brake = |mut rows: Query<&mut Velocity>| {
            rows.iter_mut().for_each(|mut row| super::brake(row.bypass_change_detection()));
        };
        let heal = |mut rows: Query<&mut Health>| {
            rows.iter_mut().for_each(|mut row| super::heal(row.bypass_change_detection()));
        };
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems((advance, brake, heal).chain()).initialize(self)?;
        Ok(timed(|| (0..ticks).for_each(|_| schedule.run(self))).1)
    }
}
