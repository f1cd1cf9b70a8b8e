//! How other modules of an object borrow its AI: to fetch supplies, board a transport or build.

use phalanx_core::prelude::*;

/// What an AI is asked to do. Distances are seen from above.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mission {
    /// Stop. It is done at once.
    Wait,
    /// Go to a place.
    Reach {
        /// The place to go to.
        to: Vec2,
        /// How near is near enough.
        within: f32,
    },
    /// Go to a living object, following it if it moves.
    Approach {
        /// The object to go to.
        target: ObjectId,
        /// How far apart the two bounding circles may stay. Up to two cells, it is measured to the
        /// outline of an obstacle.
        gap: f32,
    },
    /// Attack an object. It is done when that is dead, or can no longer be hurt.
    Attack(ObjectId),
    /// Like `Attack`, with one weapon, even one that is never chosen.
    FireWeapon {
        /// Its slot, from 0 for `PRIMARY`.
        slot: u8,
        /// The object to attack.
        target: ObjectId,
    },
    /// Go to a place, fighting the enemies that come in sight.
    AttackMove(Vec2),
    /// Go to a place and stay near it, fighting. It is under way until it is ended.
    Guard(Vec2),
    /// Go into a container, or up to a dock. It is done at the door, where it may still be refused.
    Enter(ObjectId),
}

impl Mission {
    /// Whether the AI carries it out as it does the order of the same name.
    pub(crate) fn is_like_an_order(self) -> bool {
        matches!(self, Self::AttackMove(_) | Self::Guard(_) | Self::Enter(_))
    }
}

/// How a mission is going.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// The AI is at it.
    Underway,
    /// It has succeeded.
    Done,
    /// The target is gone or cannot be reached.
    Failed,
    /// It was ended, or an order or another mission has replaced it.
    #[default]
    Over,
}

/// Tells a mission from those of other modules. The default is one that is [`Progress::Over`].
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[state(name = "Ticket")]
pub struct MissionId(u32);

/// The part through which a module sends its own object somewhere.
///
/// The AI signals it when the progress changes and when it falls idle. From `begin` to `end` the
/// AI picks no fights but those of the mission, even once that is done or has failed. Any order
/// that the AI takes ends the mission.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Errand, Mission, Progress, MissionId};
///
/// /// Sends its object to a place as soon as it is made.
/// struct Scout(Vec2);
///
/// impl Module for Scout {
///     type State = MissionId;
///     type Own<'a> = &'a mut Errand;
/// }
///
/// impl Create for Scout {
///     fn create(&self, trip: &mut MissionId, errand: &mut Errand, cx: &mut Context) {
///         *trip = errand.begin(Mission::Reach { to: self.0, within: 5.0 }, cx);
///         assert_eq!(errand.progress(*trip), Progress::Underway);
///     }
/// }
///
/// const HILL: Vec2 = Vec2::new(60.0, 0.0);
/// let mut registry = phalanx_rts::registry();
/// registry.class(class!(Scout)).template("CinderTank", |it| it.attach("Scout", Scout(HILL)));
/// let mut sim = Simulation::new(registry.load(&[Layer::builtin()]), Settings::default())?;
/// let tank = sim.spawn(Spawn::new(sim.content().find("CinderTank").unwrap(), Vec3::ZERO))?;
/// (0..300).try_for_each(|_| sim.step())?;
/// assert!(sim.get::<Position>(tank).unwrap().xy().distance(HILL) < 10.0);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Errand {
    latest: MissionId,
    mission: Option<Mission>,
    progress: Progress,
    /// The last mission id that the AI has taken up.
    noticed: MissionId,
    occupied: bool,
    on_guard: bool,
}

impl Part for Errand {}

impl Errand {
    /// Replaces whatever the AI is doing.
    pub fn begin(&mut self, mission: Mission, cx: &mut Context<'_>) -> MissionId {
        self.latest = MissionId(self.latest.0.wrapping_add(1).max(1));
        (self.mission, self.progress) = (Some(mission), Progress::Underway);
        cx.signal::<Self>();
        self.latest
    }

    /// Gives the AI back and finishes the current order, unless the mission is over already.
    pub fn end(&mut self, mission_id: MissionId, cx: &mut Context<'_>) {
        if mission_id == self.latest {
            self.cancel(cx);
        }
    }

    /// How a mission is going.
    pub fn progress(&self, mission_id: MissionId) -> Progress {
        if mission_id == self.latest { self.progress } else { Progress::Over }
    }

    /// Whether the AI has no mission, no order and no fight.
    pub fn is_idle(&self) -> bool {
        self.mission.is_none() && !self.occupied
    }

    /// Whether the AI has been told to guard a place.
    pub(crate) fn is_on_guard(&self) -> bool {
        self.on_guard
    }

    pub(crate) fn mission(&self) -> Option<Mission> {
        self.mission
    }

    /// Whether a mission has begun since this was last asked.
    pub(crate) fn take_new_mission(&mut self) -> bool {
        std::mem::replace(&mut self.noticed, self.latest) != self.latest
    }

    /// Whether a mission has begun that the AI has yet to take up.
    pub(crate) fn is_unnoticed(&self) -> bool {
        self.noticed != self.latest
    }

    pub(crate) fn is_underway(&self) -> bool {
        self.progress == Progress::Underway
    }

    pub(crate) fn conclude(&mut self, outcome: Progress, cx: &mut Context<'_>) {
        self.progress = outcome;
        cx.signal::<Self>();
    }

    pub(crate) fn cancel(&mut self, cx: &mut Context<'_>) {
        if self.mission.take().is_some() {
            self.conclude(Progress::Over, cx);
        }
    }

    pub(crate) fn set_on_guard(&mut self, on_guard: bool, cx: &mut Context<'_>) {
        if !std::mem::replace(&mut self.on_guard, on_guard) && on_guard {
            cx.signal::<Self>();
        }
    }

    pub(crate) fn set_occupied(&mut self, occupied: bool, cx: &mut Context<'_>) {
        if std::mem::replace(&mut self.occupied, occupied) && !occupied {
            cx.signal::<Self>();
        }
    }
}
