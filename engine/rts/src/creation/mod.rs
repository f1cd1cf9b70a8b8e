//! Object creation lists.

mod delivery;
mod force;
mod objects;
mod periodic;
mod transport;

use phalanx_content::{Entry, Key, Problem, Reader, Repeat};
use phalanx_core::prelude::*;
use phalanx_core::{Definition, Maker, Name, Rank, Spelling, Veterancy};
use phalanx_ecs::state::Domain;

use self::delivery::Delivery;
pub(crate) use self::force::RandomForce;
use self::objects::Batch;
use crate::weapons::Slot;
use crate::{Kick, Salvo, Shot, Velocity, Weapon, WeaponBonus, rank};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<CreationList>();
    registry.class(class!(periodic::OCLUpdate, hears crate::Completed));
    registry.class(class!(transport::DeliverPayloadAIUpdate, hears delivery::Consignment, Death));
}

/// The parts that an [`Origin`] is made from.
pub type OriginParts<'a> = (
    &'a Heading,
    Option<&'a Velocity>,
    Option<&'a Veterancy>,
    Option<&'a Maker>,
    Option<&'a Flags<WeaponBonus>>,
);

/// The object that runs a creation list or sets off a weapon.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub(crate) position: Vec3,
    pub(crate) heading: Vec2,
    pub(crate) velocity: Vec3,
    pub(crate) rank: Id<Rank>,
    pub(crate) maker: Option<ObjectId>,
    pub(crate) bonuses: Option<&'a Flags<WeaponBonus>>,
}

impl<'a> Origin<'a> {
    /// An object with these parts.
    pub fn new(
        position: Position,
        (heading, velocity, rank, maker, bonuses): OriginParts<'a>,
    ) -> Self {
        Self {
            position: position.0,
            heading: heading.0,
            velocity: velocity.map_or(Vec3::ZERO, |velocity| velocity.0),
            rank: rank.map_or(rank::REGULAR, |rank| rank.0),
            maker: maker.and_then(|maker| maker.0),
            bonuses,
        }
    }

    /// Something at a place that has nothing to pass on.
    pub fn at(position: Vec3, heading: Vec2) -> Self {
        Self {
            position,
            heading,
            velocity: Vec3::ZERO,
            rank: rank::REGULAR,
            maker: None,
            bonuses: None,
        }
    }

    /// Runs a creation list, if there is one.
    pub fn create(&self, list: Option<Id<CreationList>>, cx: &mut Context<'_>) {
        self.bequeath(list, Legacy::default(), cx);
    }

    #[inline]
    pub(crate) fn bequeath(
        &self,
        list: Option<Id<CreationList>>,
        legacy: Legacy,
        cx: &mut Context<'_>,
    ) {
        if let Some(list) = list.and_then(|list| cx.content().definition(list)) {
            list.run_with(self, legacy, cx);
        }
    }

    /// Sets a weapon off where it stands, if there is one.
    pub fn explode(&self, weapon: Option<Id<Weapon>>, cx: &mut Context<'_>) {
        if let Some(weapon) = weapon {
            Shot::fire_at_point(weapon, self, self.position, cx);
        }
    }
}

/// What a module adds to the creation list that it runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Legacy {
    /// What weapons and deliveries are aimed at.
    pub(crate) target: Option<Vec3>,
    /// Where the source really is, if the origin is elsewhere.
    pub(crate) source: Option<Vec3>,
    /// Whether the source is the transport of any delivery.
    pub(crate) delivers: bool,
    /// Taken by the first new object.
    pub(crate) damage: Option<f32>,
    /// Replaces the lifetime of all new objects.
    pub(crate) lifetime: Option<Ticks>,
}

/// An `ObjectCreationList` block: things to do, in order, for one source object.
#[derive(Default)]
pub struct CreationList(Vec<Step>);

enum Step {
    Create(Batch),
    Push(RandomForce),
    Fire(Volley),
    Attack(Bombardment),
    Deliver(Box<Delivery>),
}

#[derive(Params)]
struct Volley {
    /// Fired from the source at the target point, if there is one.
    weapon: Option<Id<Weapon>>,
}

#[derive(Params)]
#[params(unused = "DeliveryDecal DeliveryDecalRadius")]
struct Bombardment {
    /// Which of the source's weapons it fires at the target point.
    weapon_slot: Slot,
    /// How often.
    #[param(default = 1)]
    number_of_shots: u32,
}

#[derive(Params)]
#[params(unused = "SpinRate")]
struct Push {
    #[param(flatten)]
    force: RandomForce,
}

/// The blocks of a list, for their keys. A list itself is read by hand, to keep their order.
#[derive(Params)]
struct Steps {
    /// Creates objects.
    #[param(block)]
    create_object: Vec<Batch>,
    /// Creates `GenericDebris`.
    #[param(block)]
    create_debris: Vec<Batch>,
    /// Kicks the source.
    #[param(block)]
    apply_random_force: Vec<Push>,
    /// Fires a weapon.
    #[param(block)]
    fire_weapon: Vec<Volley>,
    /// Has the source fire its own weapon.
    #[param(block)]
    attack: Vec<Bombardment>,
    /// Has transports fly a payload to the target point.
    #[param(block)]
    deliver_payload: Vec<Delivery>,
}

impl Name for CreationList {
    const DOMAIN: Domain = Domain::new("ObjectCreationList");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for CreationList {
    const REPEAT: Repeat = Repeat::Replace;
}

impl Params for CreationList {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let step = match entry.key() {
            "CreateObject" => reader.block(entry).and_then(Batch::checked).map(Step::Create),
            "CreateDebris" => {
                let debris = Id::resolve("GenericDebris", reader);
                reader
                    .block(entry)
                    .and_then(Batch::checked)
                    .map(|batch| Step::Create(batch.of(debris)))
            }
            "ApplyRandomForce" => reader.block(entry).map(|Push { force }| Step::Push(force)),
            "FireWeapon" => reader.block(entry).map(Step::Fire),
            "DeliverPayload" => reader.block(entry).map(Box::new).map(Step::Deliver),
            "Attack" => reader.block(entry).map(Step::Attack),
            _ => return Steps::blank().set(entry, reader),
        };
        Some(step.map(|step| self.0.push(step)))
    }

    fn keys() -> Vec<Key> {
        Steps::keys()
    }
}

impl CreationList {
    /// Runs it for the context's object, whose team the new objects join.
    pub fn run(&self, origin: &Origin<'_>, target: Option<Vec3>, cx: &mut Context<'_>) {
        self.run_with(origin, Legacy { target, ..Legacy::default() }, cx);
    }

    fn run_with(&self, origin: &Origin<'_>, mut legacy: Legacy, cx: &mut Context<'_>) {
        let target = legacy.target;
        for step in &self.0 {
            match step {
                Step::Create(batch) => batch.create(origin, &mut legacy, cx),
                Step::Push(force) => {
                    let kick = Kick::new(force.draw(&mut cx.random()));
                    cx.send(cx.id(), kick);
                }
                Step::Deliver(delivery) => delivery.dispatch(origin, &legacy, cx),
                &Step::Attack(Bombardment { weapon_slot, number_of_shots }) => {
                    if let Some(target) = target {
                        cx.send(cx.id(), Salvo::new(weapon_slot as u8, number_of_shots, target));
                    }
                }
                Step::Fire(Volley { weapon }) => {
                    if let Some((weapon, target)) = weapon.zip(target) {
                        let position = legacy.source.unwrap_or(origin.position);
                        Shot::fire_at_point(weapon, &Origin { position, ..*origin }, target, cx);
                    }
                }
            }
        }
    }
}
