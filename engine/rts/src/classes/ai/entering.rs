//! How the AI goes into a container or up to a dock. It is the AI's own task, so that the many
//! units that never do either need no module for it.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::missions::Step;
use super::state::{AiState, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{
    Enter, EnterAccepted, EnterAttempt, EnterRefused, EnterRequest, LandsForRiders, Mission,
    Motion, ResetAi, Stop, is_aloft, refusal, status,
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
        match self.advance(mission, is_new, state, controls, cx) {
            Step::GoesOn(sleep) => {
                if is_new {
                    cx.defer(EnterAttempt { visitor: cx.id(), target, is_there: false });
                }
                return Some(sleep);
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
            }
            Step::Failed(reason) => cx.refuse(reason),
        }
        self.switch(state, Task::Idle, controls, cx);
        cx.finish_order();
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
        let (controls, &Enter { target }) = (own, order);
        if controls.status.has(status::CONTAINED) {
            return Reply::Refused(refusal::CONTAINED);
        }
        if !cx.world().object(target).is_some_and(|it| it.is_alive() && it.id() != cx.id()) {
            return Reply::Refused(refusal::NO_SUCH_TARGET);
        }
        if !self.unit.mobile {
            return Reply::Refused(refusal::IMMOBILE);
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
    fn on(&self, state: &mut AiState, own: Controls<'_>, by: &EnterRefused, cx: &mut Context<'_>) {
        if matches!(state.task, Task::Visit { target, .. } if target == by.0) {
            self.obey(state, own, &Stop, cx);
        }
    }
}

impl On<ResetAi> for AIUpdateInterface {
    fn on(&self, state: &mut AiState, own: Controls<'_>, _: &ResetAi, cx: &mut Context<'_>) {
        self.obey(state, own, &Stop, cx);
        cx.signal::<Motion>();
    }
}
