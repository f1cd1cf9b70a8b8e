//! What an AI remembers.

use phalanx_core::prelude::*;

use crate::model::GroupMove;

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Idle,
    Move(Vec2),
    Attack,
    AttackMove(Vec2),
    Guard(Vec2),
    /// It fires at what is in range, and stays where it is.
    Hold,
    /// Another module has it, through the [`Errand`](crate::Errand).
    Errand,
    /// It is on its way into a container, or to a dock.
    Visit {
        target: ObjectId,
        is_new: bool,
    },
}

#[derive(State, Clone, Default)]
#[state(name = "Mind")]
pub(super) struct AiState {
    pub(super) task: Task,
    /// Whether the task is for a mission, and not for an order.
    pub(super) is_on_errand: bool,
    /// Whether it had a victim when it last thought.
    pub(super) fighting: bool,
    /// When it next looks for one. It is 0 until that has been drawn.
    pub(super) scan_at: Tick,
    /// How it keeps with the group that it was sent with.
    pub(super) march: GroupMove,
    pub(super) cause: Cause,
    pub(super) chase: Chase,
    pub(super) restraint: Restraint,
    /// Whether its victim is only an obstacle in its way.
    pub(super) is_breaching: bool,
    /// How many of those in a row it has turned to, and not got in range of.
    pub(super) failed_breaches: u8,
    /// Whether it has reported that it is stranded.
    pub(super) is_stranded: bool,
    /// Whether it has had the victim that it was told to attack in range.
    pub(super) has_closed: bool,
    /// Whether its turrets have turned to someone else on its way to that.
    pub(super) is_distracted: bool,
    /// Boxed, since most tasks are all there is to know.
    pub(super) duty: Option<Box<Duty>>,
}

/// What a task is a part of.
#[derive(State, Clone, Copy, PartialEq)]
pub(super) enum Duty {
    /// An `AttackMove` that turns round at its end, for this place.
    Patrol(Vec2),
    /// A `Guard` whose post goes with an object, which was here when the post was last moved.
    Escort(ObjectId, Vec2),
    /// A `Guard` that ends back at its post. It gives up a chase at this tick.
    Retaliation(Tick),
    /// An `Attack` that the weapons end when they have fired their shots.
    Volley,
}

impl AiState {
    #[inline]
    pub(super) fn duty(&self) -> Option<Duty> {
        self.duty.as_deref().copied()
    }

    /// Whether it was told whom to attack.
    #[inline]
    pub(super) fn is_ordered(&self) -> bool {
        matches!(self.task, Task::Attack | Task::Errand)
    }
}

/// How it came to fight.
#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Cause {
    #[default]
    None,
    /// It was told to attack this object.
    Target(ObjectId),
    /// It left its way here, for this victim or for the ones just before.
    LeftWay(Vec2),
}

/// What keeps it from picking the same hopeless fight again. It still takes whoever is in range.
#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Restraint {
    #[default]
    None,
    /// It chases nobody until its goal is this near.
    Marches(f32),
    /// It has made a breach, and takes only the unarmed buildings that are this near to its goal.
    PassesWall(f32),
    /// It goes for nobody who stands farther than this from its post.
    StaysWithin(f32),
}

/// How it is getting its victim in range.
#[derive(State, Clone, Copy, Default)]
pub(super) struct Chase {
    pub(super) stage: ChaseStage,
    /// How often it has started over.
    pub(super) tries: u8,
    /// While it waits, a figure that changes as long as the wait is worth it.
    mark: f32,
    /// When that last changed, or 0.
    since: Tick,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum ChaseStage {
    /// It has not set off.
    #[default]
    Fresh,
    /// It heads for the victim, and stops behind anyone who stands in its way.
    Closing,
    /// It squeezes past them, since there is room in front.
    Passing,
    /// It squeezes past them whatever happens, since nobody is hurting the victim.
    Forcing,
    /// It heads for a free place in the crowd.
    Squeezing,
    /// It stands behind the others until there is one.
    Waiting,
    /// It heads for a place beyond its minimum range.
    BackingOff,
}

impl Chase {
    /// For how long a figure has not been `better` than its best so far.
    pub(super) fn waited(
        &mut self,
        figure: f32,
        better: fn(&f32, &f32) -> bool,
        now: Tick,
    ) -> Ticks {
        if self.since == Tick(0) || better(&figure, &self.mark) {
            (self.mark, self.since) = (figure, now);
        }
        now.since(self.since)
    }
}
