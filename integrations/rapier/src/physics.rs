//! The world module. Rapier steps in the background while the engine updates its objects.

use phalanx::jobs::Job;
use phalanx::math::Rotation;
use phalanx::prelude::*;
use phalanx::{Pose, Solid};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

use crate::stored::Stored;

#[derive(State, Clone, Default)]
pub struct Physics {
    /// The job owns it from `start` to `fetch`.
    world: Option<Stored>,
    /// The objects that join before the next step.
    arrivals: Vec<Arrival>,
    /// It is empty between ticks, which is when saves are made.
    step: Cache<Option<Job<Stored>>>,
}

/// Asks for a body for an object.
#[derive(State, Clone, Copy)]
pub struct Arrival {
    pub object: ObjectId,
    pub bounce: f32,
}

impl Effect for Arrival {
    fn apply(&self, sim: &mut Simulation) {
        if let Some(physics) = sim.modules_mut().get_mut::<Physics>() {
            physics.arrivals.push(*self);
        }
    }
}

impl WorldModule<Simulation> for Physics {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("rapier.start", Phase::PreAsync, Self::start);
        setup.function("rapier.fetch", Phase::PostAsync, Self::fetch);
    }
}

impl Physics {
    fn start(&mut self, sim: &mut Simulation) {
        let Stored(mut world) = self.world.take().unwrap_or_else(|| Stored(floor(sim)));
        let is_gone = |id: u128| object(id).is_some_and(|id| sim.template_of(id).is_none());
        let gone = world.bodies.iter().filter(|(_, body)| is_gone(body.user_data));
        for handle in gone.map(|(handle, _)| handle).collect::<Vec<_>>() {
            world.remove_body(handle);
        }
        for arrival in self.arrivals.drain(..) {
            arrival.join(&mut world, sim);
        }
        *self.step = Some(sim.executor().start(move || {
            world.step();
            Stored(world)
        }));
    }

    fn fetch(&mut self, sim: &mut Simulation) {
        // In the tick that creates the module, no step has been started.
        let Some(step) = self.step.take() else { return };
        let Stored(world) = self.world.insert(step.fetch());
        for (_, body) in world.bodies.iter() {
            let Some(id) = object(body.user_data) else { continue };
            let rotation = Rotation::from_array(body.rotation().to_array());
            if let Some(position) = sim.get_mut(id) {
                *position = Position(body.translation().to_array().into());
            }
            // A pose turns its object from its heading on.
            let facing = sim.get(id).map(|&Heading(heading)| Rotation::facing(heading));
            if let Some((pose, facing)) = sim.get_mut::<Pose>(id).zip(facing) {
                pose.local.rotation = facing.inverse() * rotation;
            }
        }
    }
}

impl Arrival {
    fn join(self, world: &mut PhysicsWorld, sim: &Simulation) -> Option<()> {
        let shape = sim.template_of(self.object)?.geometry();
        let (Position(at), Heading(heading)) = (*sim.get(self.object)?, *sim.get(self.object)?);
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::from_array(at.into()))
            .rotation(Vector::Z * phalanx::math::angle(heading))
            .user_data(self.object.to_bits().into());
        let half_height = shape.height / 2.0;
        let standing = |collider: ColliderBuilder| collider.translation(Vector::Z * half_height);
        let collider = match shape.solid {
            Solid::Sphere => ColliderBuilder::ball(shape.major_radius),
            Solid::Box => standing(ColliderBuilder::cuboid(
                shape.major_radius,
                shape.minor_radius,
                half_height,
            )),
            // Rapier's cylinders lie along y.
            Solid::Cylinder => standing(ColliderBuilder::cylinder(half_height, shape.major_radius))
                .rotation(Vector::X * std::f32::consts::FRAC_PI_2),
        };
        world.insert(body, collider.restitution(self.bounce));
        Some(())
    }
}

fn object(user_data: u128) -> Option<ObjectId> {
    ObjectId::from_bits(user_data.try_into().ok()?)
}

fn floor(sim: &Simulation) -> Box<PhysicsWorld> {
    let (scale, mut world) = (sim.content().scale(), Box::new(PhysicsWorld::new()));
    // A cell is taken to be a metre.
    world.gravity = Vector::Z * -9.81 * scale.cell;
    world.integration_parameters.length_unit = scale.cell;
    world.integration_parameters.dt = scale.per_second(1.0);
    let slab = ColliderBuilder::cuboid(1e4, 1e4, 10.0).translation(Vector::Z * -10.0);
    world.insert_collider(slab, None);
    world
}
