//! Reads a creation list, and has its smaller steps.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use super::delivery::Delivery;
use super::objects::CreateObjects;
use crate::model::{
    CreationList, CreationOptions, CreationStep, Impulse, Origin, RandomForce, Salvo, Shot, Slot,
    Weapon,
};

#[derive(Params)]
struct FireWeaponStep {
    /// Fired from the source at the target point, if there is one.
    weapon: Option<Id<Weapon>>,
}

impl CreationStep for FireWeaponStep {
    fn run(&self, origin: &Origin, options: &mut CreationOptions, cx: &mut Context<'_>) {
        if let Some((weapon, target)) = self.weapon.zip(options.target) {
            let position = options.source.unwrap_or(origin.position);
            Shot::fire_at_point(weapon, &Origin { position, ..*origin }, target, cx);
        }
    }
}

#[derive(Params)]
#[params(unused = "DeliveryDecal DeliveryDecalRadius")]
struct AttackStep {
    /// Which of the source's weapons it fires at the target point.
    weapon_slot: Slot,
    /// How many shots it fires.
    #[param(default = 1)]
    number_of_shots: u32,
}

impl CreationStep for AttackStep {
    fn run(&self, _: &Origin, options: &mut CreationOptions, cx: &mut Context<'_>) {
        if let Some(target) = options.target {
            cx.send(cx.id(), Salvo::new(self.weapon_slot as u8, self.number_of_shots, target));
        }
    }
}

#[derive(Params)]
#[params(unused = "SpinRate")]
struct Push {
    #[param(flatten)]
    pub(super) force: RandomForce,
}

impl CreationStep for Push {
    fn run(&self, _: &Origin, _: &mut CreationOptions, cx: &mut Context<'_>) {
        let kick = Impulse::new(self.force.draw(&mut cx.random()));
        cx.send(cx.id(), kick);
    }
}

/// The blocks of a list, for their keys. A list itself is read by hand, to keep their order.
#[derive(Params)]
struct Steps {
    /// Creates objects.
    #[param(block)]
    create_object: Vec<CreateObjects>,
    /// Creates `GenericDebris`.
    #[param(block)]
    create_debris: Vec<CreateObjects>,
    /// Kicks the source.
    #[param(block)]
    apply_random_force: Vec<Push>,
    /// Fires a weapon.
    #[param(block)]
    pub(super) fire_weapon: Vec<FireWeaponStep>,
    /// Has the source fire its own weapon.
    #[param(block)]
    attack: Vec<AttackStep>,
    /// Has transports fly a payload to the target point.
    #[param(block)]
    deliver_payload: Vec<Delivery>,
}

impl Params for CreationList {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        Some(match entry.key() {
            "CreateObject" => {
                reader.block(entry).and_then(CreateObjects::checked).map(|it| self.push(it))
            }
            "CreateDebris" => {
                let debris = Id::resolve("GenericDebris", reader);
                reader
                    .block(entry)
                    .and_then(CreateObjects::checked)
                    .map(|it| self.push(it.of(debris)))
            }
            "ApplyRandomForce" => reader.block(entry).map(|it: Push| self.push(it)),
            "FireWeapon" => reader.block(entry).map(|it: FireWeaponStep| self.push(it)),
            "DeliverPayload" => reader.block(entry).map(|it: Delivery| self.push(it)),
            "Attack" => reader.block(entry).map(|it: AttackStep| self.push(it)),
            _ => return Steps::blank().set(entry, reader),
        })
    }

    fn keys() -> Vec<Key> {
        Steps::keys()
    }
}
