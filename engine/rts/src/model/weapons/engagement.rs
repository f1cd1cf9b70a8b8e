//! How an AI directs the weapons, and the event of their firing.

use phalanx_core::prelude::*;

use super::weapon::Weapon;
use crate::model::successor_of;

/// An object has fired one of its own weapons.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "fired")]
#[non_exhaustive]
pub struct Fired {
    /// The weapon that it fired.
    pub weapon: Id<Weapon>,
    /// Its slot, from 0 for `PRIMARY`.
    pub slot: u8,
    /// The middle of the victim, or the point that it fired at.
    pub target: Vec3,
}

impl Event for Fired {
    const HEARD: bool = true;
}

/// Where a victim is, for the weapon that was chosen for it.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[state(name = "Standing")]
pub enum RangeStatus {
    /// The weapons have not looked yet.
    #[default]
    Unknown,
    /// It can be shot.
    InRange,
    /// It is beyond the range.
    TooFar,
    /// It is within the minimum range.
    TooClose,
    /// It is in range, but the shooter needs a line of sight and has none.
    Hidden,
}

/// The part through which an AI directs the weapons. Each side signals it after a change.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Engagement {
    pub(crate) victim: Option<ObjectId>,
    #[state(name = "standing")]
    pub(crate) range_status: RangeStatus,
    pub(crate) ordered: bool,
    pub(crate) pursues: bool,
    /// A bit for each slot that is empty for good.
    pub(crate) spent: u8,
    /// The only slot that it may use, if it is locked to one.
    pub(crate) lock: Option<u8>,
    /// A bit for each slot whose turret is switched off.
    pub(crate) switched_off: u8,
    /// While only its turrets fight: [`IN_PASSING`], and a bit for each slot that needs the hull.
    barred: u8,
    /// Boxed, since few attacks have one.
    pub(crate) order: Option<Box<FireOrder>>,
}

const IN_PASSING: u8 = 1 << 7;

/// What sets an attack apart from the plain one on an object.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FireOrder {
    /// The point that it fires at, if it has no victim.
    pub(crate) point: Option<Vec3>,
    /// Whether that is wherever it stands.
    pub(crate) is_at_own_feet: bool,
    /// The slot that it uses, unless it is locked to another.
    pub(crate) slot: Option<u8>,
    /// How many shots are left.
    pub(crate) shots: Option<u32>,
    /// For a weapon with a `ContinueAttackRange`: where the first victim stood, and its owner.
    pub(crate) sweep: Option<(Vec2, Team)>,
}

/// What is being fired at.
#[derive(Clone, Copy)]
pub(crate) enum Quarry<'a> {
    Object(Seen<'a>),
    Point(Vec3),
}

impl<'a> Quarry<'a> {
    #[inline]
    pub(crate) fn object(&self) -> Option<&Seen<'a>> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    #[inline]
    pub(crate) fn position(&self) -> Vec3 {
        match self {
            Self::Object(object) => object.position(),
            Self::Point(point) => *point,
        }
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        self.object().map_or(self.position(), Seen::center)
    }

    #[inline]
    pub(crate) fn radius(&self) -> f32 {
        self.object().map_or(0.0, |object| object.template().radius())
    }
}

impl Part for Engagement {
    fn carry_over(&mut self, old_start: &Self, new_start: &Self) {
        let lock = if self.lock == old_start.lock { new_start.lock } else { self.lock };
        (self.range_status, self.spent, self.lock) = (RangeStatus::Unknown, 0, lock);
        self.switched_off = new_start.switched_off;
    }
}

impl Engagement {
    /// Picks a victim. `ordered` says that a player chose it, and `pursues` that the object will
    /// move to get it in range.
    pub fn engage(&mut self, victim: ObjectId, ordered: bool, pursues: bool) {
        *self = Self { victim: Some(victim), ordered, pursues, ..self.at_rest() };
    }

    /// Holds fire. The weapons do this too, once the victim is dead or cannot be hurt.
    pub fn disengage(&mut self) {
        *self = self.at_rest();
    }

    /// The same weapons, with nothing to fire at.
    #[inline]
    pub(crate) fn at_rest(&self) -> Self {
        Self {
            spent: self.spent,
            lock: self.lock,
            switched_off: self.switched_off,
            ..Self::default()
        }
    }

    /// The same weapons, less the slots that need the hull.
    pub(crate) fn in_passing(&self, victim: Option<ObjectId>, hull_slots: u8) -> Self {
        Self { victim, barred: IN_PASSING | hull_slots, ..self.at_rest() }
    }

    /// Whether its turrets fight while its hull does something else.
    #[inline]
    pub(crate) fn is_in_passing(&self) -> bool {
        self.barred != 0
    }

    /// Whether it has a victim or a point to fire at.
    #[inline]
    pub fn is_engaged(&self) -> bool {
        self.victim.is_some() || self.order.is_some()
    }

    /// Its victim, unless that is gone, or its point. `at` is where it stands.
    #[inline(always)]
    pub(crate) fn quarry<'a>(&self, at: Vec3, world: View<'a>) -> Option<Quarry<'a>> {
        match self.victim {
            Some(victim) => world.object(victim).map(Quarry::Object),
            None => self
                .order
                .as_ref()
                .and_then(|it| if it.is_at_own_feet { Some(at) } else { it.point })
                .map(Quarry::Point),
        }
    }

    /// Turns to whatever has taken its victim's place, and tells whether anything has.
    #[inline]
    pub(crate) fn follows_successor(&mut self, world: View<'_>) -> bool {
        let next = self.victim.and_then(|victim| successor_of(world, victim));
        next.inspect(|&next| (self.victim, self.range_status) = (Some(next), RangeStatus::Unknown))
            .is_some()
    }

    /// The only slot that it may use, for good or for this attack.
    #[inline]
    pub(crate) fn only_slot(&self) -> Option<u8> {
        self.lock.or_else(|| self.order.as_ref()?.slot)
    }

    #[inline]
    pub(crate) fn can_use(&self, slot: usize) -> bool {
        (self.spent | self.switched_off | self.barred) >> slot & 1 == 0
            && self.only_slot().is_none_or(|only| slot == usize::from(only))
    }

    /// Whom it is after.
    pub fn victim(&self) -> Option<ObjectId> {
        self.victim
    }

    /// Where the victim was when the weapons last looked.
    pub fn range_status(&self) -> RangeStatus {
        self.range_status
    }

    /// Whether the object moves to get the victim in range.
    pub fn pursues(&self) -> bool {
        self.pursues
    }
}
