//! A factory's door, which a finished unit waits for.

use phalanx_core::prelude::*;

use crate::model::{Door, condition};

#[derive(Params)]
pub(super) struct DoorTimes {
    /// Above 0, units wait for the door.
    num_door_animations: u32,
    /// How long a closed door takes to open.
    door_opening_time: Ticks,
    /// How long it stays open after a unit has left.
    door_wait_open_time: Ticks,
    /// How long it then takes to close. Until it has, it opens again at once.
    door_close_time: Ticks,
}

impl DoorTimes {
    /// Has the door open for a unit, and tells whether that can pass now.
    pub(super) fn admit(&self, door: &mut Door, now: Tick) -> bool {
        if self.num_door_animations == 0 {
            return true;
        }
        if *door == Door::Closed {
            *door = Door::Opening(now + self.door_opening_time);
        }
        let passes = !matches!(*door, Door::Opening(until) if now < until);
        if passes {
            *door = Door::Open(now + self.door_wait_open_time);
        }
        passes
    }

    pub(super) fn swing(&self, door: &mut Door, looks: &mut Flags<Condition>, now: Tick) {
        *door = match *door {
            Door::Opening(until) if now >= until => Door::Open(now + self.door_wait_open_time),
            Door::Open(until) if now >= until => Door::Closing(now + self.door_close_time),
            Door::Closing(until) if now >= until => Door::Closed,
            unchanged => unchanged,
        };
        looks.set(condition::DOOR_1_OPENING, matches!(door, Door::Opening(_)));
        looks.set(condition::DOOR_1_WAITING_OPEN, matches!(door, Door::Open(_)));
        looks.set(condition::DOOR_1_CLOSING, matches!(door, Door::Closing(_)));
    }
}
