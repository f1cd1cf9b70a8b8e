//! How the AI goes into a container or up to a dock. It is the AI's own task, so that the many
//! units that never do either need no module for it.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::missions::Step;
use super::state::{AiState, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{
    Enter, EnterAccepted, EnterAttempt, EnterRefused, EnterRequest, LandsForRiders, Mission,
    Motion, ResetAi, Stop, is_aloft, refusal,
};

impl AIUpdateInterface {
    /// `None` says that the visit is over.
    #[cold]
    pub(super) fn visit(
        &self,
        target: ObjectId,
        is_new: bool,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<Sleep> {
        state.task = Task::Visit { target, is_new: false };
        let mission = Mission::Approach { target, gap: cx.content().scale().cell / 2.0 };
        let outcome = match self.advance(mission, is_new, state, controls, cx) {
            Step::GoesOn(sleep) => {
                if is_new {
                    cx.defer(EnterAttempt { visitor: cx.id(), target, is_there: false });
                }
                return Some(self.scan_in_passing(sleep, state, controls, cx));
            }
            Step::Done => {
                let (world, visitor) = (cx.world(), cx.id());
                let has_yet_to_land = world.object(target).is_some_and(|host| {
                    host.template().facet::<LandsForRiders>().is_some()
                        && is_aloft(world, host.position())
                });
                cx.defer(EnterAttempt { visitor, target, is_there: !has_yet_to_land });
                if has_yet_to_land {
                    state.task = Task::Visit { target, is_new: true };
                    controls.steer(None, cx);
                    return Some(Sleep::For(CHASE_PERIOD));
                }
                Ok(())
            }
            Step::Failed(reason) => Err(reason),
        };
        self.end_task(outcome, state, controls, cx);
        if state.is_on_errand {
            return Some(Sleep::Forever);
        }
        self.switch(state, Task::Idle, controls, cx);
        None
    }
}

impl Obey<Enter> for AIUpdateInterface {
    fn obey(
        &self,
        _: &mut AiState,
        own: Controls<'_>,
        order: &Enter,
        cx: &mut Context<'_>,
    ) -> Reply {
        let &Enter { target } = order;
        if let Err(reason) = self.can_set_out(Task::Visit { target, is_new: true }, &own, cx) {
            return Reply::Refused(reason);
        }
        cx.defer(EnterRequest { visitor: cx.id(), target });
        Reply::Pending
    }
}

impl On<EnterAccepted> for AIUpdateInterface {
    fn on(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        by: &EnterAccepted,
        cx: &mut Context<'_>,
    ) {
        self.begin(state, Task::Visit { target: by.0, is_new: true }, &mut own, cx);
    }
}

impl On<EnterRefused> for AIUpdateInterface {
    fn on(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        by: &EnterRefused,
        cx: &mut Context<'_>,
    ) {
        if matches!(state.task, Task::Visit { target, .. } if target == by.0) {
            match state.is_on_errand {
                true => self.end_task(Err(refusal::PLAYER_NOT_ADMITTED), state, &mut own, cx),
                false => _ = self.obey(state, own, &Stop, cx),
            }
        }
    }
}

impl On<ResetAi> for AIUpdateInterface {
    fn on(&self, state: &mut AiState, own: Controls<'_>, _: &ResetAi, cx: &mut Context<'_>) {
        cx.fail_order(refusal::INTERRUPTED);
        self.obey(state, own, &Stop, cx);
        cx.signal::<Motion>();
    }
}
