//! How an AI directs the weapons, and the event of their firing.

use phalanx_core::prelude::*;

use super::weapon::Weapon;

/// An object has fired one of its own weapons.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "fired")]
#[non_exhaustive]
pub struct Fired {
    /// The weapon that it fired.
    pub weapon: Id<Weapon>,
    /// Its slot, from 0 for `PRIMARY`.
    pub slot: u8,
    /// The middle of the victim.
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
}

impl Part for Engagement {
    fn carry_over(&mut self, old_start: &Self, new_start: &Self) {
        let lock = if self.lock == old_start.lock { new_start.lock } else { self.lock };
        *self = Self { range_status: RangeStatus::Unknown, spent: 0, lock, ..*self };
    }
}

impl Engagement {
    /// Picks a victim. `ordered` says that a player chose it, and `pursues` that the object will
    /// move to get it in range.
    pub fn engage(&mut self, victim: ObjectId, ordered: bool, pursues: bool) {
        *self = Self {
            victim: Some(victim),
            range_status: RangeStatus::Unknown,
            ordered,
            pursues,
            ..*self
        };
    }

    /// Holds fire. The weapons do this too, once the victim is dead or cannot be hurt.
    pub fn disengage(&mut self) {
        *self = Self { spent: self.spent, lock: self.lock, ..Self::default() };
    }

    #[inline]
    pub(crate) fn can_use(&self, slot: usize) -> bool {
        self.spent >> slot & 1 == 0 && self.lock.is_none_or(|lock| slot == usize::from(lock))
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
