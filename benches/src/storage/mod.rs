//! Basic jobs of an ECS, in each library's fastest idiomatic form.

mod bevy;
mod flecs;
mod hecs;
mod ours;

use std::time::Duration;

use anyhow::Result;

/// Declares components for the libraries that need a derive.
macro_rules! components {
    ($($(#[$attribute:meta])* $name:ident $(($field:ty))?;)*) => {$(
        #[derive(Clone, Copy, bevy_ecs::component::Component, flecs_ecs::macros::Component)]
        $(#[$attribute])*
        pub struct $name $((pub $field))?;
    )*};
}

components! {
    Position([f32; 3]);
    Velocity([f32; 3]);
    Rotation([f32; 4]);
    Health(u32);
    /// What is added and removed. Sparse storage is bevy's advice for that.
    #[component(storage = "SparseSet")]
    Stunned(u32);
    TagA;
    TagB;
    TagC;
    TagD;
    TagE;
}

/// A component that all the libraries take.
pub trait Tag: bevy_ecs::component::Component + flecs_ecs::core::ComponentId {}

impl<T: bevy_ecs::component::Component + flecs_ecs::core::ComponentId> Tag for T {}

pub type Body = (Position, Velocity, Rotation, Health);

/// Entities to spawn, column by column.
#[derive(Default)]
pub struct Bodies(Vec<Position>, Vec<Velocity>, Vec<Rotation>, Vec<Health>);

impl Bodies {
    pub fn new(count: usize) -> Self {
        let body = |index: u32| {
            let (number, small) = (index as f32, (index % 7) as f32);
            let position = Position([number, -number, 0.0]);
            (position, Velocity([small, 1.0, 0.5]), Rotation([small; 4]), Health(index))
        };
        let (positions, velocities, rotations, healths) = (0..count as u32).map(body).collect();
        Self(positions, velocities, rotations, healths)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Body> {
        let rows = self.0.iter().zip(&self.1).zip(&self.2).zip(&self.3);
        rows.map(|(((&position, &velocity), &rotation), &health)| {
            (position, velocity, rotation, health)
        })
    }
}

/// One library's world. A method that gives a time leaves its preparations out of it.
pub trait Library: Sized {
    type Id: Copy;

    fn new() -> Self;

    fn spawn_one(&mut self, body: Body) -> Result<Self::Id>;

    fn spawn_many(&mut self, bodies: &Bodies) -> Result<()>;

    fn add_tag<T: Tag>(&mut self, id: Self::Id, tag: T) -> Result<()>;

    /// Gives an entity one tag for each of the low five bits that is set.
    fn add_tags(&mut self, id: Self::Id, bits: usize) -> Result<()> {
        (0..5).filter(|bit| bits >> bit & 1 == 1).try_for_each(|bit| match bit {
            0 => self.add_tag(id, TagA),
            1 => self.add_tag(id, TagB),
            2 => self.add_tag(id, TagC),
            3 => self.add_tag(id, TagD),
            _ => self.add_tag(id, TagE),
        })
    }

    /// Adds every velocity to its position, an even number of times.
    fn integrate(&mut self, repeats: usize) -> Result<Duration>;

    fn stun(&mut self, ids: &[Self::Id]) -> Result<()>;

    fn release(&mut self, ids: &[Self::Id]) -> Result<()>;

    fn despawn_each(&mut self, ids: &[Self::Id]) -> Result<()>;

    /// The wrapping sum of these entities' [`Position::bits`].
    fn gather(&mut self, ids: &[Self::Id]) -> Result<(u32, Duration)>;

    /// Calls `visit` on every entity.
    fn inspect(&mut self, visit: impl FnMut(Body, Option<Stunned>));
}

/// A library that runs systems.
pub trait Scheduler: Library {
    /// Runs [`advance`], [`brake`] and [`heal`] as three systems in order, so many times.
    fn run_schedule(&mut self, ticks: usize) -> Result<Duration>;
}

pub type Phalanx = phalanx::ecs::World;
pub type Bevy = bevy_ecs::world::World;
pub type Hecs = ::hecs::World;
pub type Flecs = flecs_ecs::core::World;

impl Position {
    #[inline]
    fn bits(&self) -> u32 {
        self.0[0].to_bits()
    }
}

#[inline]
fn advance(position: &mut Position, velocity: &Velocity) {
    position.0.iter_mut().zip(velocity.0).for_each(|(along, step)| *along += step);
}

/// This is a function of its own, so that every library runs the same machine code on its slices.
#[inline(never)]
fn advance_all(positions: &mut [Position], velocities: &[Velocity]) {
    positions
        .iter_mut()
        .zip(velocities)
        .for_each(|(position, velocity)| advance(position, velocity));
}

#[inline]
fn brake(velocity: &mut Velocity) {
    velocity.0[0] -= 0.25;
}

#[inline]
fn heal(health: &mut Health) {
    health.0 += 1;
}

/// A sum over all entities, which their order does not affect.
pub fn digest(world: &mut impl Library) -> u64 {
    let mut sum = 0_u64;
    world.inspect(|(position, velocity, rotation, health), stunned| {
        let floats = position.0.into_iter().chain(velocity.0).chain(rotation.0);
        let words = floats.map(f32::to_bits).chain([health.0]).chain(stunned.map(|it| it.0));
        let stir = |hash: u64, word| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        sum = sum.wrapping_add(words.fold(1, stir));
    });
    sum
}
