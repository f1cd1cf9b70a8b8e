//! The interfaces that a module class can have.
//!
//! Every hook runs in parallel with other objects' hooks. It writes only its own row, reads the
//! rest of the world as it was when the tick began, and affects it by message.

use phalanx_ecs::State;

use super::listing::{Hears, Listing, Obeys};
use super::{ChunkContext, Context, Module, Slices};
use crate::{
    Casting, DamageType, DieFilter, Filter, Hit, Impact, ObjectId, Order, PowerTerms, Reply, Tick,
    Ticks, Trigger, Wound,
};

/// When in the sweep a module updates. Within a stage, modules run as declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Deciding.
    Ai,
    /// Moving.
    Physics,
    /// Everything else.
    Ordinary,
    /// Aiming and firing.
    Weapons,
}

/// When a module next updates. A sleeping module costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sleep {
    /// After this long.
    For(Ticks),
    /// At this tick, or as soon as possible if it has passed.
    Until(Tick),
    /// When something wakes it.
    Forever,
}

impl Sleep {
    /// As soon as possible, which after an update is the next tick.
    pub const NONE: Self = Self::For(Ticks(0));

    #[inline]
    pub(crate) fn ends(self, now: Tick) -> Tick {
        match self {
            Self::For(duration) => now + duration,
            Self::Until(tick) => tick.max(now),
            Self::Forever => Tick::NEVER,
        }
    }
}

/// UPDATE: runs whenever its sleep is over.
pub trait Update: Module {
    /// When in the sweep it runs.
    const STAGE: Stage = Stage::Ordinary;
    /// Whether it waits to be woken, instead of updating in the object's first tick.
    const STARTS_ASLEEP: bool = false;
    /// Whether it goes on after the object has died.
    const WHILE_DEAD: bool = false;
    /// Whether it goes on while the object is disabled.
    const WHILE_DISABLED: bool = false;

    /// Does its work, and says how long to sleep.
    fn update(&self, state: &mut Self::State, own: Self::Own<'_>, cx: &mut Context<'_>) -> Sleep;

    /// A hint for speed: the object that the next update will look up, so that it is fetched early.
    #[inline]
    fn will_look_at(&self, _state: &Self::State, _own: Self::Own<'_>) -> Option<ObjectId> {
        None
    }
}

/// UPDATE as a vector kernel: runs in every tick on all rows, dead and disabled ones included.
///
/// Which objects share a chunk is an accident, so a row's result must not depend on the others.
pub trait UpdateChunk: Module {
    /// When in the sweep it runs.
    const STAGE: Stage = Stage::Ordinary;

    /// Does its work on slices of equal length.
    fn update_chunk(
        &self,
        states: &mut [Self::State],
        own: Slices<'_, Self>,
        cx: &mut ChunkContext<'_, '_>,
    );
}

/// CREATE: runs once, before the object's first update.
pub trait Create: Module {
    /// Sets the object up.
    fn create(&self, state: &mut Self::State, own: Self::Own<'_>, cx: &mut Context<'_>);
}

/// BODY: decides what a hit does. If a template has several, the last one counts.
pub trait Body: Module {
    /// Applies a hit to a living object.
    fn take_hit(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact;
}

/// DAMAGE: hears of each hit that the body did not ignore.
pub trait Damage: Module {
    /// The types of hit that it hears of. The others cost it nothing.
    fn damage_types(&self) -> Filter<DamageType> {
        Filter::all()
    }

    /// Reacts to damage or healing.
    fn damaged(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    );
}

/// DIE: runs once, as the object dies. One with a weight also runs if it is
/// [felled](Impact::Felled).
///
/// An object with no DIE module is removed at once. Otherwise it stays until one removes it.
pub trait Die: Module {
    /// The deaths that it acts on.
    fn filter(&self) -> &DieFilter;

    /// Of the modules that give a weight and pass their filters, only one is drawn to run.
    fn weight(&self) -> Option<u32> {
        None
    }

    /// Reacts to the fatal hit.
    fn die(&self, state: &mut Self::State, own: Self::Own<'_>, hit: &Hit, cx: &mut Context<'_>);
}

/// UPGRADE: runs once, when its trigger is met.
pub trait Upgradable: Module {
    /// What fires it.
    fn trigger(&self) -> &Trigger;

    /// Whether it fires at creation, whatever the trigger says.
    fn starts_active(&self) -> bool {
        false
    }

    /// Takes effect.
    fn upgrade(&self, state: &mut Self::State, own: Self::Own<'_>, cx: &mut Context<'_>);
}

/// SPECIAL_POWER: carries out a [`Cast`](crate::Cast) of the power that it names.
///
/// The engine first checks the caster, the timer, the target and the range. Unless the module
/// refuses, it then restarts the timer.
pub trait Castable: Module {
    /// Which power it is, and how its timer behaves.
    fn terms(&self) -> &PowerTerms;

    /// Takes effect, starts on it, or refuses.
    fn cast(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply;
}

/// Two living objects overlap, and at least one of them has just moved.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The other object.
    pub other: ObjectId,
}

/// COLLIDE: runs once a tick for each [`Contact`].
pub trait Collide: Module {
    /// Whether allies count. Leaving them out saves a lot in a crowd.
    const WITH_ALLIES: bool = true;

    /// Reacts to touching something.
    fn collide(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        contact: &Contact,
        cx: &mut Context<'_>,
    );
}

/// Hears messages of type `M` that are sent to the object. List it: `class!(Hive, hears Spawned)`.
///
/// The second parameter is never written. It lets [`class!`](crate::class) notice a missing entry.
pub trait On<M: State, Entry = <Self as Listing<'static, Hears<M>>>::Is>: Module {
    /// Reacts to one message.
    fn on(&self, state: &mut Self::State, own: Self::Own<'_>, message: &M, cx: &mut Context<'_>);
}

/// Takes orders of type `O`. List it: `class!(Walker, obeys Move, Stop)`.
///
/// The second parameter is never written, as for [`On`].
pub trait Obey<O: Order, Entry = <Self as Listing<'static, Obeys<O>>>::Is>: Module {
    /// Starts on an order, carries it out or refuses it.
    fn obey(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        order: &O,
        cx: &mut Context<'_>,
    ) -> Reply;
}
