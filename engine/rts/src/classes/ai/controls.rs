//! The parts of its own object that an AI reads and works.

use phalanx_core::prelude::*;

use crate::model::{
    Engagement, Errand, Goal, GroupMove, Motion, Shooter, WeaponBonus, WeaponCondition,
};

/// Each change to one of these is signalled to the module that carries it out.
#[derive(Parts)]
pub(super) struct Controls<'a> {
    pub(super) motion: Option<&'a mut Motion>,
    pub(super) engagement: Option<&'a mut Engagement>,
    pub(super) errand: Option<&'a mut Errand>,
    pub(super) position: &'a Position,
    pub(super) status: &'a Flags<Status>,
    pub(super) looks: &'a mut Flags<Condition>,
    conditions: Option<&'a Flags<WeaponCondition>>,
    bonuses: Option<&'a Flags<WeaponBonus>>,
}

impl Controls<'_> {
    #[inline]
    pub(super) fn at(&self) -> Vec2 {
        self.position.xy()
    }

    #[inline]
    pub(super) fn shooter(&self) -> Option<Shooter<'_>> {
        let Self { position: &Position(position), conditions, bonuses, .. } = *self;
        Some(Shooter { position, conditions, bonuses, engagement: self.engagement.as_deref()? })
    }

    #[inline]
    pub(super) fn has_goal(&self) -> bool {
        self.motion.as_ref().is_some_and(|motion| motion.goal().is_some())
    }

    #[inline]
    pub(super) fn is_stranded(&self) -> bool {
        self.motion.as_deref().is_some_and(Motion::is_stranded)
    }

    /// Whether it has tried to get to a place, and is as near as it can get.
    pub(super) fn fell_short_of(&self, place: Vec2, cx: &Context<'_>) -> bool {
        let place = place.clamp(Vec2::ZERO, cx.world().map_size());
        self.motion.as_ref().is_some_and(|motion| motion.fell_short_of(place))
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
        if let Some(engagement) = self.engagement.as_deref_mut().filter(|it| it.victim().is_some())
        {
            engagement.disengage();
            cx.signal::<Engagement>();
        }
    }
}
