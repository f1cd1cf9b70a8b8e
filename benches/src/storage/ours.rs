//! Phalanx's bare ECS.

use std::time::Duration;

use anyhow::Result;
use phalanx::ecs::{Entity, Host, ModuleSetup, Phase, Prepared, State, World, WorldModule};

use super::{Bodies, Body, Health, Library, Position, Rotation, Scheduler, Stunned, Tag, Velocity};
use crate::harness::timed;

impl Library for World {
    type Id = Entity;

    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn spawn_one(&mut self, body: Body) -> Result<Entity> {
        Ok(self.spawn(body)?)
    }

    fn spawn_many(&mut self, bodies: &Bodies) -> Result<()> {
        self.spawn_columns((&bodies.0[..], &bodies.1[..], &bodies.2[..], &bodies.3[..]))?;
        Ok(())
    }

    fn add_tag<T: Tag>(&mut self, id: Entity, tag: T) -> Result<()> {
        Ok(self.insert(id, (tag,))?)
    }

    fn integrate(&mut self, repeats: usize) -> Result<Duration> {
        let mut query = Prepared::<(&mut Position, &Velocity)>::new()?;
        query.iter(self);
        let mut pass = || query.iter(self).chunks().for_each(|(at, by)| super::advance_all(at, by));
        Ok(timed(|| (0..repeats).for_each(|_| pass())).1)
    }

    fn stun(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.insert(id, (Stunned(1),)))?)
    }

    fn release(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.remove::<(Stunned,)>(id).map(drop))?)
    }

    fn despawn_each(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.despawn(id))?)
    }

    fn gather(&mut self, ids: &[Entity]) -> Result<(u32, Duration)> {
        let mut lookup = Prepared::<&Position>::new()?.lookup(self);
        Ok(timed(|| {
            let found = ids.iter().filter_map(|&id| lookup.get(id).map(Position::bits));
            found.fold(0, u32::wrapping_add)
        }))
    }

    fn inspect(&mut self, mut visit: impl FnMut(Body, Option<Stunned>)) {
        let rows = self.query_ref::<(&Position, &Velocity, &Rotation, &Health, Option<&Stunned>)>();
        rows.for_each(|row| visit((*row.0, *row.1, *row.2, *row.3), row.4.copied()));
    }
}

#[derive(State, Clone, Default)]
struct Systems;

impl WorldModule for Systems {
    fn install(setup: &mut ModuleSetup<'_, Self>) {
        setup.function("advance", Phase::Async, |_, world| {
            let rows = world.query::<(&mut Position, &Velocity)>().expect("no type comes twice");
            rows.for_each(|(position, velocity)| super::advance(position, velocity));
        });
        setup.function("brake", Phase::Async, |_, world| {
            world.query::<&mut Velocity>().expect("no type comes twice").for_each(super::brake);
        });
        setup.function("heal", Phase::Async, |_, world| {
            world.query::<&mut Health>().expect("no type comes twice").for_each(super::heal);
        });
    }
}

impl Scheduler for World {
    fn run_schedule(&mut self, ticks: usize) -> Result<Duration> {
        self.modules_mut().request::<Systems>()?;
        let (ticked, time) = timed(|| (0..ticks).try_for_each(|_| self.tick()));
        Ok(ticked.map(|()| time)?)
    }
}
