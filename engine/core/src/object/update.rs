//! The UPDATE interface: stages, sleep, and the two forms of an update.

use super::{ChunkContext, Context, Module, Slices};
use crate::base::{ObjectId, Tick, Ticks};

/// When in the sweep a module updates. Within a stage, modules run as declared.
///
/// A crate makes a stage of its own [before](Self::before) or [after](Self::after) any other:
///
/// ```
/// use phalanx_core::Stage;
///
/// const SENSES: Stage = Stage::before(Stage::Ai);
/// const REFLEXES: Stage = Stage::after(SENSES);
/// assert!(SENSES < REFLEXES && REFLEXES < Stage::Ai);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stage(u64);

#[allow(non_upper_case_globals, reason = "they are used like the variants of an enum")]
impl Stage {
    /// The stage for making decisions.
    pub const Ai: Self = Self(1 << 60);
    /// The stage for moving.
    pub const Physics: Self = Self(3 << 60);
    /// The default stage, for whatever fits no other.
    pub const Ordinary: Self = Self(5 << 60);
    /// The stage for aiming and firing.
    pub const Weapons: Self = Self(7 << 60);

    /// A stage that runs before another, and after all that are made from an earlier one.
    pub const fn before(other: Self) -> Self {
        Self(other.0 - other.half_step())
    }

    /// A stage that runs after another, and before all that are made from a later one.
    pub const fn after(other: Self) -> Self {
        Self(other.0 + other.half_step())
    }

    /// Stages form a binary tree, in which the lowest set bit tells the depth.
    const fn half_step(self) -> u64 {
        assert!(self.0.is_multiple_of(2), "stages can be made from each other only 60 times over");
        1 << (self.0.trailing_zeros() - 1)
    }
}

/// When a module next updates. A sleeping module costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sleep {
    /// It updates after this long.
    For(Ticks),
    /// It updates at this tick, or as soon as possible if that has passed.
    Until(Tick),
    /// It updates only when something wakes it.
    Forever,
}

impl Sleep {
    /// No sleep. The module updates as soon as possible, which after an update is the next tick.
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
