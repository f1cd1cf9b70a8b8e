//! flecs: bulk creation, cached queries over slices, and cached references for lookups.

use std::time::Duration;

use anyhow::Result;
use flecs_ecs::prelude::*;

use super::{Bodies, Body, Health, Library, Position, Rotation, Scheduler, Stunned, Tag, Velocity};
use crate::harness::timed;

impl Library for World {
    type Id = Entity;

    fn new() -> Self {
        let world = Self::default();
        world.component::<Position>();
        world.component::<Velocity>();
        world.component::<Rotation>();
        world.component::<Health>();
        // Adding it then moves no row.
        world.component::<Stunned>().add_trait::<flecs::DontFragment>();
        world
    }

    #[inline]
    fn spawn_one(&mut self, (position, velocity, rotation, health): Body) -> Result<Entity> {
        Ok(self.entity().set(position).set(velocity).set(rotation).set(health).id())
    }

    fn spawn_many(&mut self, bodies: &Bodies) -> Result<()> {
        let mut bulk = self.entity_bulk(bodies.0.len() as u32);
        bulk.set(&bodies.0).set(&bodies.1).set(&bodies.2).set(&bodies.3).build();
        Ok(())
    }

    fn add_tag<T: Tag>(&mut self, id: Entity, _: T) -> Result<()> {
        self.entity_from_id(id).add(self.component_id::<T>());
        Ok(())
    }

    fn integrate(&mut self, repeats: usize) -> Result<Duration> {
        let query = self.query::<(&mut Position, &Velocity)>().set_cached().build();
        let pass = || {
            query.run(|mut tables| {
                while tables.next() {
                    let (mut at, by) =
                        (tables.field_mut::<Position>(0), tables.field::<Velocity>(1));
                    super::advance_all(at.as_mut_slice(), by.as_slice());
                }
            });
        };
        Ok(timed(|| (0..repeats).for_each(|_| pass())).1)
    }

    fn stun(&mut self, ids: &[Entity]) -> Result<()> {
        ids.iter().for_each(|&id| _ = self.entity_from_id(id).set(Stunned(1)));
        Ok(())
    }

    fn release(&mut self, ids: &[Entity]) -> Result<()> {
        ids.iter().for_each(|&id| _ = self.entity_from_id(id).remove(Stunned::id()));
        Ok(())
    }

    fn despawn_each(&mut self, ids: &[Entity]) -> Result<()> {
        ids.iter().for_each(|&id| self.entity_from_id(id).destruct());
        Ok(())
    }

    fn gather(&mut self, ids: &[Entity]) -> Result<(u32, Duration)> {
        let reference = |&id| self.entity_from_id(id).cached_ref(Position::id());
        let mut references: Vec<_> = ids.iter().map(reference).collect();
        Ok(timed(|| {
            let found = references.iter_mut().filter_map(|each| each.try_get(|at| at.bits()));
            found.fold(0, u32::wrapping_add)
        }))
    }

    fn inspect(&mut self, mut visit: impl FnMut(Body, Option<Stunned>)) {
        self.new_query::<(&Position, &Velocity, &Rotation, &Health)>().each_entity(
            |entity, row| {
                visit(
                    (*row.0, *row.1, *row.2, *row.3),
                    entity.try_get::<&Stunned>(|stunned| *stunned),
                );
            },
        );
    }
}

impl Scheduler for World {
    fn run_schedule(&mut self, ticks: usize) -> Result<Duration> {
        self.system::<(&mut Position, &Velocity)>().each(|(at, by)| super::advance(at, by));
        self.system::<&mut Velocity>().each(super::brake);
        self.system::<&mut Health>().each(super::heal);
        Ok(timed(|| (0..ticks).for_each(|_| _ = self.progress_time(1.0))).1)
    }
}
