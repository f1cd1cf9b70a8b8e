//! Special powers: their definitions, the order that uses one, and their timers.

use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling};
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

/// The order to use one variant of a power, such as a battle plan.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct CastOption {
    /// The power to use.
    pub power: Id<SpecialPower>,
    /// What it is aimed at.
    pub target: Target,
    /// The variant, from 1 to 3.
    pub option: u8,
}

impl Order for CastOption {
    const FORMS: &[OrderForm] = {
        const POWER: OrderArgument = OrderArgument::new("power");
        const OPTION: OrderArgument = OrderArgument::new("option");
        &[
            OrderForm::new(
                "Cast",
                &[POWER, OrderArgument::new("at").field("target").variant("Point"), OPTION],
            )
            .chosen_by("option"),
            OrderForm::new(
                "CastOn",
                &[POWER, OrderArgument::new("target").variant("Object"), OPTION],
            )
            .chosen_by("option"),
            OrderForm::new("CastSelf", &[POWER, OPTION])
                .fixed(&[("target", "Caster")])
                .chosen_by("option"),
        ]
    };
}

impl CastOption {
    /// Any order to cast, with option 0 if it has none.
    pub(crate) fn of(order: Proposal<'_>) -> Option<Self> {
        order.get().copied().or_else(|| {
            order.get().map(|&Cast { power, target }| Self { power, target, option: 0 })
        })
    }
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
    /// The variant that a [`CastOption`] asks for, or 0.
    pub option: u8,
    /// Whether a person has cast it, and not a script, a module or a computer player.
    pub is_by_hand: bool,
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
pub struct Charges(
    Vec<(Id<SpecialPower>, Charge)>,
    /// A bit for each timer that is paused only because the object is disabled.
    u32,
);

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
        match self.place_of(power) {
            Some(index) => {
                self.0[index].1 = charge;
                self.1 &= !bit(index);
            }
            None => {
                // Whole armies have one or two, and a vector would start with room for four.
                self.0.reserve_exact(1);
                self.0.push((power, charge));
            }
        }
    }

    fn place_of(&self, power: Id<SpecialPower>) -> Option<usize> {
        self.0.iter().position(|(each, _)| *each == power)
    }

    /// Stops the running timers, or lets those that were stopped so run on.
    pub(crate) fn freeze(&mut self, is_frozen: bool, now: Tick) {
        for (index, (_, charge)) in self.0.iter_mut().enumerate().take(u32::BITS as usize) {
            match *charge {
                Charge::ReadyAt(ready) if is_frozen && ready > now => {
                    (*charge, self.1) = (Charge::Paused(ready.since(now)), self.1 | bit(index))
                }
                Charge::Paused(left) if !is_frozen && self.1 & bit(index) != 0 => {
                    (*charge, self.1) = (Charge::ReadyAt(now + left), self.1 & !bit(index))
                }
                _ => {}
            }
        }
    }

    /// Starts a timer afresh, unless it waits for an upgrade. A shared one is the engine's to keep.
    pub(crate) fn reload(&mut self, id: Id<SpecialPower>, content: &Content, now: Tick) {
        let power = content.definition(id).filter(|power| !power.shared_synced_timer);
        let Some((power, index)) = power.zip(self.place_of(id)) else { return };
        match &mut self.0[index].1 {
            Charge::ReadyAt(ready) => *ready = now + power.reload_time,
            Charge::Paused(left) if self.1 & bit(index) != 0 => *left = power.reload_time,
            Charge::Paused(_) => {}
        }
    }

    /// Lets a paused timer run on.
    pub fn resume(&mut self, power: Id<SpecialPower>, now: Tick) {
        if let Some(Charge::Paused(left)) = self.get(power) {
            self.set(power, Charge::ReadyAt(now + left));
        }
    }
}

fn bit(index: usize) -> u32 {
    1_u32.unbounded_shl(index as u32)
}
