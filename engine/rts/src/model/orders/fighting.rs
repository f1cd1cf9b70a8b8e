//! The fighting orders.

use phalanx_core::prelude::*;

use crate::model::Target;

/// Go to a place, ignoring enemies.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The place to go to.
    pub to: Vec2,
}

/// Go to a place, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct AttackMove {
    /// The place to go to.
    pub to: Vec2,
}

/// Attack an object of any team until it is dead, following it if need be.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// The object to attack.
    pub target: ObjectId,
}

/// Go to a place and stay near it, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    /// The place to go to.
    pub at: Vec2,
}

/// Drop the current order and those that are queued.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Stop;

impl Order for Attack {}
impl Order for Stop {}

/// Use only the weapon in one slot from now on, or with `None`, choose freely again.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwitchWeapon {
    /// The slot, from 0 for `PRIMARY`.
    pub slot: Option<u8>,
}

const SLOT: OrderArgument = OrderArgument::new("slot").words(&["PRIMARY", "SECONDARY", "TERTIARY"]);
const SHOTS: OrderArgument = OrderArgument::new("shots");

impl Order for SwitchWeapon {
    const FORMS: &[OrderForm] = &[OrderForm::new("SwitchWeapon", &[SLOT])];
}

/// Fire at a point, with the primary weapon or the one that was switched to, until another order.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct AttackGround {
    /// The point to fire at.
    pub at: Vec2,
}

impl Order for AttackGround {}

/// Make one attack with the weapon in a slot, even one that is never chosen.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct FireWeapon {
    /// The slot, from 0 for `PRIMARY`.
    pub slot: u8,
    /// What to fire at. [`Target::Caster`] is wherever it stands.
    pub target: Target,
    /// How many shots. Without a number, it stops when the clip is empty, unless it would choose this
    /// weapon anyway.
    pub shots: Option<u32>,
}

impl Order for FireWeapon {
    const FORMS: &[OrderForm] = &[
        OrderForm::new(
            "FireWeapon",
            &[SLOT, OrderArgument::new("at").field("target").variant("Point"), SHOTS],
        ),
        OrderForm::new(
            "FireWeaponOn",
            &[SLOT, OrderArgument::new("target").variant("Object"), SHOTS],
        ),
        OrderForm::new("FireWeaponSelf", &[SLOT, SHOTS]).fixed(&[("target", "Caster")]),
    ];
}

/// Go to and fro between here and another place, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Patrol {
    /// The far end.
    pub to: Vec2,
}

/// Guard an object, and keep up with it.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Escort {
    /// The object to guard.
    pub target: ObjectId,
}

impl Order for Escort {}

/// Stop, fire at what is in range, and do not move until another order.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Hold;

impl Order for Hold {}

/// Move the point that a beam or a gunship is aimed at.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Steer {
    /// The new point.
    pub to: Vec2,
}

impl Order for Steer {}
