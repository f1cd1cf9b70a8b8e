//! Statuses that wear off.
//!
//! Their timers are in one world module, so an object that has none pays nothing for them.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::disabling::set_status;
use super::keywords::status;

/// A flag that can be set for a while.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[state(name = "Mark")]
#[non_exhaustive]
pub enum TimedFlag {
    /// A status. JAMMED also disables.
    Status(Id<Status>),
    /// Saves of the first release time their weapon bonuses so.
    #[doc(hidden)]
    Bonus(Id<Modifier>),
}

/// An effect that sets a flag on an object for a while. Of several, the last to end counts.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{SetTimedFlag, TimedFlag, status};
///
/// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
/// let mut sim = Simulation::new(content, Settings::default())?;
/// let tank = sim.spawn(Spawn::new(sim.content().find("CinderTank").unwrap(), Vec3::ZERO))?;
/// let flag = TimedFlag::Status(status::JAMMED);
/// SetTimedFlag { object: tank, flag, lasts: Ticks(10) }.apply(&mut sim);
/// for is_disabled in [true, false] {
///     (0..8).try_for_each(|_| sim.step())?;
///     assert_eq!(sim.get::<Flags<Status>>(tank).unwrap().has(status::DISABLED), is_disabled);
/// }
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "Impose")]
pub struct SetTimedFlag {
    /// The object that gets the flag.
    pub object: ObjectId,
    /// The flag to set.
    #[state(name = "mark")]
    pub flag: TimedFlag,
    /// How long the flag stays set.
    pub lasts: Ticks,
}

impl SetTimedFlag {
    /// Disables an object for a while.
    pub(crate) fn jam(object: ObjectId, lasts: Ticks) -> Self {
        Self { object, flag: TimedFlag::Status(status::JAMMED), lasts }
    }
}

/// When each flag is cleared. Each has one [`Expire`] on its way.
#[derive(State, Clone, Default)]
#[state(name = "Marks")]
pub(crate) struct TimedFlags(BTreeMap<(ObjectId, TimedFlag), Tick>);

impl WorldModule<Simulation> for TimedFlags {}

impl TimedFlags {
    #[inline]
    pub(crate) fn has(world: View<'_>, object: ObjectId, flag: TimedFlag) -> bool {
        world.module::<Self>().is_some_and(|all| all.0.contains_key(&(object, flag)))
    }
}

#[derive(State, Clone)]
struct Expire(ObjectId, TimedFlag);

impl TimedFlag {
    fn set(self, object: ObjectId, on: bool, simulation: &mut Simulation) -> Option<()> {
        match self {
            Self::Status(flag) => set_status(simulation.get_mut(object)?, flag, on),
            Self::Bonus(bonus) if on => {
                simulation.modify(object, Modify::new(bonus).for_good()).ok()?
            }
            Self::Bonus(bonus) => simulation.unmodify(object, bonus).ok()?,
        }
        Some(())
    }
}

impl Effect for SetTimedFlag {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { object, flag, lasts } = self;
        let ends = simulation.tick() + lasts;
        if lasts == Ticks(0) || flag.set(object, true, simulation).is_none() {
            return;
        }
        let Ok(TimedFlags(all)) = simulation.modules_mut().request() else { return };
        if let Some(old) = all.get_mut(&(object, flag)) {
            *old = ends.max(*old);
        } else {
            all.insert((object, flag), ends);
            simulation.defer(lasts, Expire(object, flag)).ok();
        }
    }
}

impl Effect for Expire {
    fn apply(&self, simulation: &mut Simulation) {
        let (&Self(object, flag), now) = (self, simulation.tick());
        let Ok(TimedFlags(all)) = simulation.modules_mut().request() else { return };
        if let Some(ends) = all.get(&(object, flag)).copied().filter(|&ends| ends > now) {
            simulation.defer(ends.since(now), self.clone()).ok();
        } else {
            all.remove(&(object, flag));
            flag.set(object, false, simulation);
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<SetTimedFlag>().effect::<Expire>().world_module::<TimedFlags>();
}
