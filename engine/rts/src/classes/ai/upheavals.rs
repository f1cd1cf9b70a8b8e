//! What an AI does when its object dies, or changes its owner, its alliance or its template.

use phalanx_core::prelude::*;
use phalanx_core::{ModuleInfo, RelationsChanged, TeamChanged, TemplateChanged};

use super::controls::Controls;
use super::state::{AiState, Cause, Task};
use super::update::AIUpdateInterface;
use crate::model::{Errand, Stop, condition, refusal};

impl On<TeamChanged> for AIUpdateInterface {
    fn on(&self, state: &mut AiState, own: Controls<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.obey(state, own, &Stop, cx);
    }
}

impl On<Death> for AIUpdateInterface {
    fn on(&self, state: &mut AiState, own: Controls<'_>, _: &Death, _: &mut Context<'_>) {
        *state = AiState::default();
        own.looks.insert(condition::DYING);
    }
}

/// A fight ends if the change has made allies of the two.
impl On<RelationsChanged> for AIUpdateInterface {
    fn on(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        change: &RelationsChanged,
        cx: &mut Context<'_>,
    ) {
        let is_new_ally = |id| {
            cx.world().object(id).is_some_and(|other| {
                [cx.team(), other.team()].contains(&change.team)
                    && cx.team() != other.team()
                    && cx.world().relation(cx.team(), &other) == Relation::Ally
            })
        };
        let victim = own.engagement.as_deref().and_then(|engagement| engagement.victim());
        let is_called_off = state.is_ordered()
            && matches!(state.cause, Cause::Target(target) if is_new_ally(target));
        if is_called_off || victim.is_some_and(is_new_ally) {
            own.disengage(cx);
            cx.sleep(Sleep::NONE);
        }
        if is_called_off {
            state.cause = Cause::None;
            self.end_task(Err(refusal::TARGET_NOT_ENEMY), state, &mut own, cx);
        }
    }
}

/// It goes on with its task if it still can.
impl On<TemplateChanged> for AIUpdateInterface {
    fn on(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        change: &TemplateChanged,
        cx: &mut Context<'_>,
    ) {
        let (content, new) = (cx.content(), cx.template().modules());
        let old = content.template(change.from).map_or(&[][..], Template::modules);
        let is_dropped = |it: &&ModuleInfo| {
            new.iter().all(|each| (each.class(), each.tag()) != (it.class(), it.tag()))
        };
        let mut dropped = old.iter().filter(is_dropped).filter_map(|it| content.class(it.class()));
        // Whoever has borrowed the AI may be gone, and would never give it back.
        if let Some(errand) = own.errand.as_deref_mut().filter(|errand| !errand.is_unnoticed())
            && dropped.any(|class| class.uses::<Errand>())
        {
            errand.cancel(cx);
        }
        let verdict = match state.task {
            Task::Move(_) | Task::AttackMove(_) | Task::Visit { .. } if !self.unit.mobile => {
                Err(refusal::IMMOBILE)
            }
            Task::Attack if self.unit.arsenal.is_none() => Err(refusal::UNARMED),
            _ => Ok(()),
        };
        if verdict.is_err() {
            self.end_task(verdict, state, &mut own, cx);
        }
        if state.task == Task::Idle {
            self.switch(state, Task::Idle, &mut own, cx);
        }
        cx.sleep(Sleep::NONE);
    }
}
