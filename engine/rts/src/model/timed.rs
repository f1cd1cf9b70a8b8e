//! Statuses and weapon bonuses that wear off.
//!
//! Their timers are in one world module, so an object that has none pays nothing for them.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::disabling::set_status;
use super::keywords::{WeaponBonus, status};

/// A flag that can be set for a while.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mark {
    /// A status. JAMMED also disables.
    Status(Id<Status>),
    /// A weapon bonus.
    Bonus(Id<WeaponBonus>),
}

/// An effect that sets a flag on an object for a while. Of several, the last to end counts.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Impose, Mark, status};
///
/// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
/// let mut sim = Simulation::new(content, Settings::default())?;
/// let tank = sim.spawn(Spawn::new(sim.content().find("CinderTank").unwrap(), Vec3::ZERO))?;
/// let mark = Mark::Status(status::JAMMED);
/// Impose { object: tank, mark, lasts: Ticks(10) }.apply(&mut sim);
/// for is_disabled in [true, false] {
///     (0..8).try_for_each(|_| sim.step())?;
///     assert_eq!(sim.get::<Flags<Status>>(tank).unwrap().has(status::DISABLED), is_disabled);
/// }
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Impose {
    /// The object.
    pub object: ObjectId,
    /// The flag.
    pub mark: Mark,
    /// For how long.
    pub lasts: Ticks,
}

impl Impose {
    /// Disables an object for a while.
    pub(crate) fn jam(object: ObjectId, lasts: Ticks) -> Self {
        Self { object, mark: Mark::Status(status::JAMMED), lasts }
    }
}

/// When each mark ends. Each has one [`Expire`] on its way.
#[derive(State, Clone, Default)]
pub(crate) struct Marks(BTreeMap<(ObjectId, Mark), Tick>);

impl WorldModule<Simulation> for Marks {}

impl Marks {
    #[inline]
    pub(crate) fn has(world: View<'_>, object: ObjectId, mark: Mark) -> bool {
        world.module::<Self>().is_some_and(|all| all.0.contains_key(&(object, mark)))
    }
}

#[derive(State, Clone)]
struct Expire(ObjectId, Mark);

impl Mark {
    fn set(self, object: ObjectId, on: bool, simulation: &mut Simulation) -> Option<()> {
        match self {
            Self::Status(flag) => set_status(simulation.get_mut(object)?, flag, on),
            Self::Bonus(flag) => simulation.get_mut::<Flags<WeaponBonus>>(object)?.set(flag, on),
        }
        Some(())
    }
}

impl Effect for Impose {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { object, mark, lasts } = self;
        let ends = simulation.tick() + lasts;
        if lasts == Ticks(0) || mark.set(object, true, simulation).is_none() {
            return;
        }
        let Ok(Marks(all)) = simulation.modules_mut().request() else { return };
        if let Some(old) = all.get_mut(&(object, mark)) {
            *old = ends.max(*old);
        } else {
            all.insert((object, mark), ends);
            simulation.defer(lasts, Expire(object, mark)).ok();
        }
    }
}

impl Effect for Expire {
    fn apply(&self, simulation: &mut Simulation) {
        let (&Self(object, mark), now) = (self, simulation.tick());
        let Ok(Marks(all)) = simulation.modules_mut().request() else { return };
        if let Some(ends) = all.get(&(object, mark)).copied().filter(|&ends| ends > now) {
            simulation.defer(ends.since(now), self.clone()).ok();
        } else {
            all.remove(&(object, mark));
            mark.set(object, false, simulation);
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<Impose>().effect::<Expire>().world_module::<Marks>();
}
