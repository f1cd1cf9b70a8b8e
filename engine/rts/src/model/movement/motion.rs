//! The part through which an object is steered.

use phalanx_core::prelude::*;

use super::locomotor_set::LocomotorSet;
use super::spot::Spot;

/// Where a locomotor is taking its object.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The place.
    pub to: Vec2,
    /// Within this distance of it, being blocked by others counts as arriving.
    pub crowd: f32,
}

impl Goal {
    /// The `crowd` of a chase, which ends behind the first who stands in its way.
    pub(crate) const ANY_CROWD: f32 = f32::MAX;
}

/// The stage that a trip is in.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leg {
    /// There is no trip.
    Idle,
    /// The last one ended as near as it could get to a goal that it cannot stand on.
    Short,
    /// There is no way, and it sleeps until there may be one.
    Stranded,
    /// It has yet to look at the map.
    Fresh,
    /// The end is in plain sight.
    Straight,
    /// It has asked for a way, and has none.
    Waiting,
    /// It has asked for a way, and goes on to its last waypoint meanwhile.
    Tentative,
    /// It heads for a waypoint of its route.
    Detour,
    /// It is in closed cells, and heads for an open one.
    Escaping,
    /// It has left the open cells for the last few steps to an obstacle.
    Creeping,
}

/// Whom it was sent with.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[state(name = "Company")]
pub(crate) enum GroupSize {
    #[default]
    Alone,
    Squad,
    /// So many that they take turns at planning.
    Army,
}

/// How an object keeps with its group.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[state(name = "March")]
pub(crate) struct GroupMove {
    #[state(name = "company")]
    pub(crate) group_size: GroupSize,
    /// How much of its usual speed it does without, in 256ths.
    #[state(name = "restraint")]
    pub(crate) slowdown: u8,
}

/// The part through which an AI steers. Whoever changes it signals it, and so does the locomotor
/// when it arrives, is stranded or gets free.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Motion, Move};
///
/// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
/// let mut sim = Simulation::new(content, Settings::default())?;
/// let tank = sim.spawn(Spawn::new(sim.content().find("CinderTank").unwrap(), Vec3::ZERO))?;
/// let to = Vec2::new(500.0, 0.0);
/// sim.order(Command::new([tank], Move { to }))?;
/// (0..10).try_for_each(|_| sim.step())?;
///
/// let motion = sim.get::<Motion>(tank).unwrap();
/// assert!(motion.speed() > 0.0 && motion.goal().is_some_and(|goal| goal.to == to));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Debug, PartialEq)]
pub struct Motion {
    pub(crate) goal: Goal,
    pub(crate) speed: f32,
    /// What its neighbours did to it when it last looked.
    pub(crate) push: [i16; 2],
    /// The open cell that the trip ends in, or leaves the open cells from.
    pub(crate) end: Spot,
    /// If its goal is cut off, a cell of the enemy obstacle that is in the way.
    #[state(formerly = "anchor")]
    pub(crate) blocked_at: Spot,
    pub(crate) waypoint: Spot,
    pub(crate) leg: Leg,
    /// Whether the end is only as near as it can get to a goal that is cut off.
    pub(crate) is_cut_off: bool,
    pub(crate) march: GroupMove,
    /// How much it holds back for those in front, in 256ths, or [`PILED`](Self::PILED).
    pub(crate) queuing: u8,
    /// How often it has looked since it stopped, and still overlapped someone. Under way, it is how
    /// often it has found itself in the same place, and 0 at the start of a trip.
    #[state(name = "unrest")]
    pub(crate) overlap_checks: u8,
    pub(crate) set: LocomotorSet,
    pub(crate) is_upgraded: bool,
}

// A battle waits on memory, and reads this for every moving unit in every tick.
const _: () = assert!(size_of::<Motion>() <= 40);

impl Part for Motion {
    fn carry_over(&mut self, _: &Self, _: &Self) {
        self.reconsider();
    }
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            goal: Goal { to: Vec2::ZERO, crowd: 0.0 },
            speed: 0.0,
            push: [0; 2],
            end: Spot::NOWHERE,
            blocked_at: Spot::NOWHERE,
            waypoint: Spot::NOWHERE,
            leg: Leg::Idle,
            is_cut_off: false,
            march: GroupMove::default(),
            queuing: Self::PILED,
            overlap_checks: 0,
            set: LocomotorSet::Normal,
            is_upgraded: false,
        }
    }
}

impl Motion {
    pub(crate) const PILED: u8 = u8::MAX;

    /// Where it is going. It is `None` once it has arrived.
    #[inline]
    pub fn goal(&self) -> Option<Goal> {
        (!matches!(self.leg, Leg::Idle | Leg::Short)).then_some(self.goal)
    }

    /// Says where to go, or with `None` to stop. It finds its own way there.
    #[inline]
    pub fn steer(&mut self, goal: Option<Goal>) {
        let goal = goal.filter(|goal| goal.to.is_finite() && !goal.crowd.is_nan());
        if goal == self.goal() {
            return;
        }
        // A chase goes on to its waypoint while it asks for the way to the new place.
        if !matches!(self.leg, Leg::Tentative | Leg::Detour) {
            self.waypoint = Spot::NOWHERE;
        }
        self.leg = if goal.is_some() { Leg::Fresh } else { Leg::Idle };
        (self.goal, self.march) = (goal.unwrap_or(self.goal), GroupMove::default());
        (self.is_cut_off, self.overlap_checks) = (false, 0);
    }

    /// Like [`steer`](Self::steer), as one of a group.
    pub(crate) fn march(&mut self, goal: Goal, march: GroupMove) {
        self.steer(Some(goal));
        self.march = march;
        if self.leg == Leg::Fresh {
            self.waypoint = Spot::NOWHERE;
        }
    }

    /// The distance that it covers in a tick.
    pub fn speed(&self) -> f32 {
        self.speed.abs()
    }

    /// Whether it has come as near as it can to a goal that is cut off. It keeps the goal, and goes
    /// on if a way opens.
    #[inline]
    pub fn is_stranded(&self) -> bool {
        self.leg == Leg::Stranded
    }

    /// Whether it has a goal and is not stranded.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        !matches!(self.leg, Leg::Idle | Leg::Short | Leg::Stranded)
    }

    /// Whether it overlapped too many others to count when it last looked, or has never looked.
    #[inline]
    pub(crate) fn is_piled(&self) -> bool {
        self.queuing == Self::PILED
    }

    /// Picks the set of locomotors. One that the template lacks counts as the normal one.
    pub fn use_set(&mut self, set: LocomotorSet) {
        if std::mem::replace(&mut self.set, set) != set {
            self.reconsider();
        }
    }

    /// Has it plan again, if it has a goal.
    pub(crate) fn reconsider(&mut self) {
        if self.goal().is_some() {
            (self.leg, self.overlap_checks) = (Leg::Fresh, 0);
        }
    }
}
