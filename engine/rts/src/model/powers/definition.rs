//! Special powers: their definitions, the order that uses one, and their timers.

use phalanx_core::prelude::*;
use phalanx_core::{Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::science::Science;

/// A `SpecialPower` block: when and on what a power can be used. What it does is up to the
/// [`Castable`](crate::Castable) module that names it.
#[derive(Params, Clone, Debug)]
#[params(unused = "PublicTimer RadiusCursorRadius ShortcutPower AcademyClassify")]
#[params(unused = "InitiateSound InitiateAtLocationSound DetectionTime")]
#[non_exhaustive]
pub struct SpecialPower {
    /// The time between two uses.
    pub reload_time: Ticks,
    /// Whether it is ready at creation, instead of a reload later.
    pub starts_charged: bool,
    /// Whether a player has one timer for all objects. It starts with the first of them.
    pub shared_synced_timer: bool,
    /// How far the target may be, from centre to centre and seen from above. The default is
    /// endless.
    pub range: Option<f32>,
    /// Which of POINT, OBJECT and SELF it can be cast on. The default is all.
    pub cast_on: Vec<TargetKind>,
    /// What the owner must know.
    pub required_science: Option<Id<Science>>,
    /// Which built-in behaviour it has, for classes that have several.
    #[param(key = "Enum")]
    pub behavior: String,
    /// How much ground it reveals round the target.
    pub view_object_range: f32,
    /// For how long it reveals that.
    pub view_object_duration: Ticks,
}

impl Name for SpecialPower {
    const DOMAIN: Domain = Domain::new("SpecialPower");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for SpecialPower {}

/// The keys that every power module has.
#[derive(Params, Clone, Copy, Debug)]
#[params(unused = "InitiateSound")]
#[non_exhaustive]
pub struct PowerTerms {
    /// The power that it carries out.
    pub special_power_template: Option<Id<SpecialPower>>,
    /// Whether the timer waits until something resumes it.
    pub starts_paused: bool,
    /// Whether players are refused, and only scripts can use it.
    pub scripted_special_power_only: bool,
    /// Whether another module restarts the timer, instead of the cast.
    pub update_module_starts_attack: bool,
}

/// What a power is aimed at.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// A point on the ground.
    Point(Vec2),
    /// An object.
    Object(ObjectId),
    /// The object that casts it.
    Caster,
}

/// The forms of a [`Target`].
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TargetKind {
    /// A point on the ground.
    #[default]
    Point,
    /// An object.
    Object,
    /// The object that casts it.
    #[param(key = "SELF")]
    Caster,
}

/// The order to use a power.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// The power to use.
    pub power: Id<SpecialPower>,
    /// What it is aimed at.
    pub target: Target,
}

impl Order for Cast {
    const FORMS: &[OrderForm] = &[
        OrderForm::new(
            "Cast",
            &[
                OrderArgument::new("power"),
                OrderArgument::new("at").field("target").variant("Point"),
            ],
        ),
        OrderForm::new(
            "CastOn",
            &[OrderArgument::new("power"), OrderArgument::new("target").variant("Object")],
        ),
        OrderForm::new("CastSelf", &[OrderArgument::new("power")]).fixed(&[("target", "Caster")]),
    ];
}

/// A [`Cast`] that has passed the engine's checks.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Casting {
    /// The power.
    pub power: Id<SpecialPower>,
    /// The object that it is cast on, which may be the caster.
    pub target: Option<ObjectId>,
    /// Where that object is, or else the point on the ground.
    pub at: Vec3,
}

/// The timer of one power.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charge {
    /// It is ready from this tick on.
    ReadyAt(Tick),
    /// It stands still, with this much to go.
    Paused(Ticks),
}

/// The timers of an object's powers. Any object with a [`Castable`](crate::Castable) module has
/// this part, filled in before its CREATE modules run.
#[derive(State, Clone, Debug, Default)]
pub struct Charges(Vec<(Id<SpecialPower>, Charge)>);

impl Part for Charges {}

impl Charges {
    /// The timer of a power, if the object has it.
    pub fn get(&self, power: Id<SpecialPower>) -> Option<Charge> {
        self.0.iter().find(|(each, _)| *each == power).map(|&(_, charge)| charge)
    }

    /// The object's powers.
    pub fn powers(&self) -> impl Iterator<Item = Id<SpecialPower>> + '_ {
        self.0.iter().map(|&(power, _)| power)
    }

    /// Sets the timer of a power.
    pub fn set(&mut self, power: Id<SpecialPower>, charge: Charge) {
        match self.0.iter_mut().find(|(each, _)| *each == power) {
            Some((_, old)) => *old = charge,
            None => {
                // Whole armies have one or two, and a vector would start with room for four.
                self.0.reserve_exact(1);
                self.0.push((power, charge));
            }
        }
    }

    /// Lets a paused timer run on.
    pub fn resume(&mut self, power: Id<SpecialPower>, now: Tick) {
        if let Some(Charge::Paused(left)) = self.get(power) {
            self.set(power, Charge::ReadyAt(now + left));
        }
    }
}
