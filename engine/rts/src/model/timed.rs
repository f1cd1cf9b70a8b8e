//! Statuses that wear off.
//!
//! Their timers are in one world module, so an object that has none pays nothing for them.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::disabling::set_status;
use super::keywords::status;
use super::timers::Timers;
use crate::model::{Engagement, Motion, RidersChanged, container_of, serial};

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

/// When each flag is cleared. Each has an [`Expire`] on its way.
#[derive(State, Clone, Default)]
#[state(name = "Marks")]
pub(crate) struct TimedFlags(
    Timers<TimedFlag>,
    /// The status that each object has from its last STATUS hit.
    BTreeMap<ObjectId, Id<Status>>,
);

impl WorldModule<Simulation> for TimedFlags {}

impl TimedFlags {
    #[inline]
    pub(crate) fn has(world: View<'_>, object: ObjectId, flag: TimedFlag) -> bool {
        world.module::<Self>().is_some_and(|all| all.end_of(object, flag).is_some())
    }

    /// When a flag is cleared, if it is timed.
    #[inline]
    pub(crate) fn end_of(&self, object: ObjectId, flag: TimedFlag) -> Option<Tick> {
        self.0.get(object, flag)
    }
}

#[derive(State, Clone)]
struct Expire(ObjectId, TimedFlag);

impl TimedFlag {
    fn set(self, object: ObjectId, on: bool, simulation: &mut Simulation) -> Option<()> {
        match self {
            Self::Status(flag) => {
                simulation.template_of(object)?;
                set_status(simulation, object, flag, on);
                // Whatever it has held up goes on, and whatever it forbids stops.
                simulation.signal::<Flags<Status>>(object);
                if flag != status::DETECTED {
                    simulation.signal::<Motion>(object);
                    simulation.signal::<Engagement>(object);
                }
                // A seat may have imposed the same.
                if let Some(host) = container_of(simulation, object).filter(|_| !on) {
                    serial::send(simulation, host, RidersChanged);
                }
            }
            Self::Bonus(bonus) if on => {
                simulation.modify(object, Modify::new(bonus).for_good()).ok()?
            }
            Self::Bonus(bonus) => simulation.unmodify(object, bonus).ok()?,
        }
        Some(())
    }

    /// Ends it early, if it is timed.
    pub(crate) fn clear(self, object: ObjectId, simulation: &mut Simulation) {
        let Some(TimedFlags(all, from_hits)) = simulation.modules_mut().get_mut() else { return };
        if from_hits.get(&object).is_some_and(|&flag| Self::Status(flag) == self) {
            from_hits.remove(&object);
        }
        if all.remove(object, self) {
            self.set(object, false, simulation);
        }
    }
}

impl SetTimedFlag {
    /// Sets the status of a STATUS hit. It takes the place of the last hit's, and of its time.
    pub(crate) fn from_hit(
        object: ObjectId,
        status: Id<Status>,
        lasts: Ticks,
        simulation: &mut Simulation,
    ) {
        let last =
            simulation.modules().get::<TimedFlags>().and_then(|all| all.1.get(&object).copied());
        if lasts == Ticks(0) {
            return;
        }
        last.into_iter().for_each(|last| TimedFlag::Status(last).clear(object, simulation));
        let flag = TimedFlag::Status(status);
        Self { object, flag, lasts }.apply(simulation);
        if let Some(TimedFlags(all, from_hits)) = simulation.modules_mut().get_mut()
            && all.get(object, flag).is_some()
        {
            from_hits.insert(object, status);
        }
    }
}

impl Effect for SetTimedFlag {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { object, flag, lasts } = self;
        let ends = simulation.tick() + lasts;
        let timers = simulation.modules_mut().get_mut::<TimedFlags>();
        if let Some(old) = timers.and_then(|all| all.0.get_mut(object, flag)) {
            *old = ends.max(*old);
            // A module may have cleared it meanwhile.
            if let TimedFlag::Status(flag) = flag
                && !serial::has(simulation, object, flag)
            {
                self.flag.set(object, true, simulation);
            }
            return;
        }
        // What something else has set is not this timer's to clear.
        let is_taken =
            matches!(flag, TimedFlag::Status(flag) if serial::has(simulation, object, flag));
        if lasts == Ticks(0) || is_taken || flag.set(object, true, simulation).is_none() {
            return;
        }
        if let Ok(TimedFlags(all, _)) = simulation.modules_mut().request() {
            all.insert(object, flag, ends);
            simulation.defer(lasts, Expire(object, flag)).ok();
        }
    }
}

impl Effect for Expire {
    fn apply(&self, simulation: &mut Simulation) {
        let (&Self(object, flag), now) = (self, simulation.tick());
        let timers = simulation.modules().get::<TimedFlags>();
        match timers.and_then(|all| all.0.get(object, flag)) {
            Some(ends) if ends > now => _ = simulation.defer(ends.since(now), self.clone()),
            _ => flag.clear(object, simulation),
        }
    }
}

/// An effect that ends a timed status early.
#[derive(State, Clone)]
pub(crate) struct EndTimedStatus(pub(crate) ObjectId, pub(crate) Id<Status>);

impl Effect for EndTimedStatus {
    fn apply(&self, simulation: &mut Simulation) {
        TimedFlag::Status(self.1).clear(self.0, simulation);
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<EndTimedStatus>();
    registry.effect::<SetTimedFlag>().effect::<Expire>().world_module::<TimedFlags>();
}
