//! The parts of its own object that an AI reads and works.

use phalanx_core::prelude::*;

use super::firing_places::is_vacant;
use super::targeting::is_in_pile;
use crate::model::{
    CommandSetOverride, Engagement, Errand, Goal, GroupMove, Leg, Motion, Shooter, WeaponCondition,
    status,
};
use crate::paths::{can_reach_for, layer_of};

/// A trip to something that moves is aimed again when that is off by this share of its distance.
const LEEWAY: f32 = 1.0 / 16.0;

/// How its last trip stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trip {
    UnderWay,
    /// It is there, or behind those who are.
    Arrived,
    /// It is as near as it can get to a place that it cannot stand on.
    Short,
    /// It is as near as it can get to a place that is cut off.
    Stranded,
    /// It has given up.
    Blocked,
}

/// Each change to one of these is signalled to the module that carries it out.
#[derive(Parts)]
pub(super) struct Controls<'a> {
    pub(super) motion: Option<&'a mut Motion>,
    pub(super) engagement: Option<&'a mut Engagement>,
    pub(super) errand: Option<&'a mut Errand>,
    pub(super) position: &'a Position,
    pub(super) status: &'a Flags<Status>,
    pub(super) looks: &'a mut Flags<Condition>,
    pub(super) conditions: Option<&'a Flags<WeaponCondition>>,
    pub(super) buttons: Option<&'a CommandSetOverride>,
}

impl Controls<'_> {
    #[inline]
    pub(super) fn at(&self) -> Vec2 {
        self.position.xy()
    }

    #[inline]
    pub(super) fn shooter<'s, 'w: 's>(&'s self, cx: &Context<'w>) -> Option<Shooter<'s>> {
        Some(Shooter::new(
            self.position.0,
            self.conditions,
            self.engagement.as_deref()?,
            self.status,
            cx,
        ))
    }

    /// Whether it may pick no fight.
    #[inline]
    pub(super) fn holds_fire(&self) -> bool {
        self.status.has(status::HOLDING_FIRE) || self.status.has(status::NO_ATTACK)
    }

    #[inline]
    pub(super) fn has_goal(&self) -> bool {
        self.motion.as_ref().is_some_and(|motion| motion.goal().is_some())
    }

    #[inline]
    pub(super) fn is_stranded(&self) -> bool {
        self.motion.as_deref().is_some_and(Motion::is_stranded)
    }

    #[inline]
    pub(super) fn is_cut_off(&self) -> bool {
        self.motion.as_deref().is_some_and(|motion| motion.is_cut_off)
    }

    #[inline]
    pub(super) fn trip(&self) -> Trip {
        match self.motion.as_deref().map_or(Leg::Idle, |motion| motion.leg) {
            Leg::Idle => Trip::Arrived,
            Leg::Short if self.status.has(status::BLOCKED) => Trip::Blocked,
            Leg::Short => Trip::Short,
            Leg::Stranded => Trip::Stranded,
            _ => Trip::UnderWay,
        }
    }

    /// Where the map lets its trip end.
    pub(super) fn end_of_trip(&self, cx: &Context<'_>) -> Option<Vec2> {
        Some(layer_of(cx.world(), cx.template(), cx.team())?.center(self.motion.as_deref()?.end))
    }

    /// Whether the obstacle that had cut it off has gone, which its locomotor has yet to notice.
    pub(super) fn has_way_opened(&self, cx: &Context<'_>) -> bool {
        let motion = self.motion.as_deref().filter(|motion| motion.is_cut_off);
        let layer = || layer_of(cx.world(), cx.template(), cx.team());
        motion.is_some_and(|motion| layer().is_some_and(|layer| layer.is_open(motion.blocked_at)))
    }

    /// Whether its last trip was to about this place.
    pub(super) fn was_bound_for(&self, place: Vec2, cx: &Context<'_>) -> bool {
        let place = place.clamp(Vec2::ZERO, cx.world().map_size());
        let near = cx.content().scale().cell / 10.0;
        self.motion.as_deref().is_some_and(|motion| motion.goal.to.distance(place) <= near)
    }

    /// Whether it is on its way to a place where nobody stands.
    pub(super) fn is_bound_for_room(&self, cx: &Context<'_>) -> bool {
        let motion = self.motion.as_deref().filter(|motion| motion.is_under_way());
        motion.is_some_and(|motion| is_vacant(motion.goal.to, self.status, cx))
    }

    #[inline]
    pub(super) fn is_in_pile(&self, cx: &Context<'_>) -> bool {
        self.motion.as_deref().is_none_or(Motion::is_piled) && is_in_pile(self.at(), cx.world())
    }

    /// Has the next trip start afresh, whatever became of this one.
    #[inline]
    pub(super) fn forget_trip(&mut self) {
        if let Some(motion) = self.motion.as_deref_mut().filter(|motion| motion.is_cut_off) {
            motion.steer(None);
            motion.is_cut_off = false;
        }
    }

    /// Steers to where something now is, unless its trip leads near enough already.
    #[inline]
    pub(super) fn follow(&mut self, place: Vec2, crowd: f32, cx: &mut Context<'_>) {
        let (at, to) = (self.at(), place.clamp(Vec2::ZERO, cx.world().map_size()));
        if let Some(motion) = self.motion.as_deref_mut().filter(|motion| motion.is_under_way()) {
            // It would never come to the end of its way, if it kept up with what is beyond that.
            if motion.goal.to.distance(to) <= LEEWAY * at.distance(to)
                || (motion.is_cut_off
                    && !can_reach_for(cx.world(), cx.template(), cx.team(), at, to))
            {
                motion.goal.crowd = crowd;
                return;
            }
        }
        self.steer(Some(Goal { to, crowd }), cx);
    }

    /// Steers to its place in a group.
    pub(super) fn march(&mut self, to: Vec2, march: GroupMove, cx: &mut Context<'_>) {
        let Some(motion) = self.motion.as_deref_mut() else { return };
        motion.march(Goal { to, crowd: 2.0 * cx.template().radius() }, march);
        cx.signal::<Motion>();
    }

    #[inline]
    pub(super) fn steer(&mut self, goal: Option<Goal>, cx: &mut Context<'_>) {
        if let Some(motion) = self.motion.as_deref_mut().filter(|motion| motion.goal() != goal) {
            motion.steer(goal);
            cx.signal::<Motion>();
        }
    }

    /// Steers to the very spot, or to the nearest one on the map.
    #[inline]
    pub(super) fn head_for(&mut self, place: Vec2, cx: &mut Context<'_>) {
        let to = place.clamp(Vec2::ZERO, cx.world().map_size());
        self.steer(Some(Goal { to, crowd: 0.0 }), cx);
    }

    #[inline]
    pub(super) fn engage(
        &mut self,
        victim: ObjectId,
        ordered: bool,
        pursues: bool,
        cx: &mut Context<'_>,
    ) {
        if let Some(engagement) = &mut self.engagement {
            engagement.engage(victim, ordered, pursues);
            cx.signal::<Engagement>();
        }
    }

    #[inline]
    pub(super) fn disengage(&mut self, cx: &mut Context<'_>) {
        if let Some(engagement) = self.engagement.as_deref_mut().filter(|it| it.is_engaged()) {
            engagement.disengage();
            cx.signal::<Engagement>();
        }
    }
}
