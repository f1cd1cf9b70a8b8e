//! An attacker that is walled out attacks the wall.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::state::{AiState, Restraint, Task};
use super::update::AIUpdateInterface;
use crate::model::TargetLayer;
use crate::paths::obstacle_in_way;

/// After turning to so many obstacles and getting at none, it stays cut off.
const MOST_FAILED_BREACHES: u8 = 4;
/// A building is inside the wall if it is nearer to the goal than this share of the breach's
/// distance. That leaves out all of a square wall, even after a breach at its corner.
const INSIDE: f32 = 0.65;

impl AIUpdateInterface {
    /// The obstacle that keeps it from its goal, if it can hurt that and is not after it already.
    pub(super) fn obstacle_to_breach(
        &self,
        state: &AiState,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Option<ObjectId> {
        let motion = controls.motion.as_deref().filter(|motion| motion.is_cut_off)?;
        let (arsenal, shooter) = self.unit.arsenal.as_deref().zip(controls.shooter(cx))?;
        (state.failed_breaches < MOST_FAILED_BREACHES).then_some(())?;
        let obstacle = cx.world().object(obstacle_in_way(motion, cx)?)?;
        let is_new = shooter.engagement.victim() != Some(obstacle.id());
        arsenal.assess(&shooter, &obstacle, state.is_ordered(), true)?;
        (is_new && cx.world().sees(cx.team(), &obstacle)).then(|| obstacle.id())
    }

    pub(super) fn breach(
        &self,
        obstacle: ObjectId,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        self.engage(obstacle, true, state, controls, cx);
        state.is_breaching = true;
        if let (Task::AttackMove(goal), Some(wall)) = (state.task, cx.world().object(obstacle)) {
            let inside = INSIDE * wall.position().truncate().distance(goal);
            state.restraint = Restraint::PassesWall(inside);
        }
        state.failed_breaches = state.failed_breaches.saturating_add(1);
    }

    /// Starts a fight if an `AttackMove` has come up to a wall, and tells whether it has.
    #[inline]
    pub(super) fn breaches_on_the_way(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        matches!(state.task, Task::AttackMove(_))
            && !state.fighting
            && controls.has_goal()
            && controls.is_cut_off()
            && self.fight_at_wall(state, controls, cx).is_some()
    }

    #[cold]
    fn fight_at_wall(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<()> {
        let (arsenal, shooter) = self.unit.arsenal.as_deref().zip(controls.shooter(cx))?;
        let reach =
            arsenal.reach(&shooter)[TargetLayer::Ground as usize]?.max(self.sight(controls, cx));
        let is_near = |end: Vec2| end.distance(controls.at()) <= reach;
        (controls.is_stranded() || controls.end_of_trip(cx).is_some_and(is_near)).then_some(())?;
        let (mut filter, _) = self.target_filter(state, controls, cx)?;
        let obstacle = self.obstacle_to_breach(state, controls, cx)?;
        // Whoever can shoot back comes first.
        filter.buildings = false;
        match filter.find(arsenal, &shooter, controls.is_in_pile(cx), cx) {
            Some((threat, pursues)) => self.engage(threat, pursues, state, controls, cx),
            None => self.breach(obstacle, state, controls, cx),
        }
        Some(())
    }
}
