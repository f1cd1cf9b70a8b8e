//! `BattlePlanUpdate`: choosing a plan, and packing and unpacking it.

use phalanx_core::prelude::*;

use super::plan_members::{BOMBARDMENT, HOLD_THE_LINE, PlanTerms, SEARCH_AND_DESTROY, SetPlan};
use crate::model::{
    Casting, Charges, Engagement, Handling, Mounts, PowerHandlers, SpecialPower, SwitchDetector,
    Turrets,
};

/// Carries out a `SpecialAbility` whose option picks a plan: 1 is Bombardment, 2 HoldTheLine and 3
/// SearchAndDestroy. Once that has unpacked, the owner's members have its weapon bonus.
#[derive(Params)]
#[params(unused = "BombardmentPlanUnpackSoundName BombardmentPlanPackSoundName")]
#[params(unused = "HoldTheLinePlanUnpackSoundName HoldTheLinePlanPackSoundName")]
#[params(unused = "SearchAndDestroyPlanUnpackSoundName SearchAndDestroyPlanPackSoundName")]
#[params(unused = "SearchAndDestroyPlanIdleLoopSoundName VisionObjectName")]
#[params(unused = "BombardmentMessageLabel HoldTheLineMessageLabel SearchAndDestroyMessageLabel")]
#[params(unused = "BombardmentAnnouncementName HoldTheLineAnnouncementName")]
#[params(unused = "SearchAndDestroyAnnouncementName")]
pub(super) struct BattlePlanUpdate {
    /// The power that it carries out.
    special_power_template: Option<Id<SpecialPower>>,
    /// How long Bombardment takes to unpack, and to pack. It switches the building's turret on.
    bombardment_plan_animation_time: Ticks,
    /// The same for HoldTheLine.
    hold_the_line_plan_animation_time: Ticks,
    /// The same for SearchAndDestroy.
    search_and_destroy_plan_animation_time: Ticks,
    /// The pause between packing one plan and unpacking the next.
    transition_idle_time: Ticks,
    /// Whether SearchAndDestroy switches the building's stealth detector on.
    #[param(default = true)]
    strategy_center_search_and_destroy_detects_stealth: bool,
    #[param(flatten)]
    terms: PlanTerms,
}

#[derive(State, Clone, Default)]
pub(super) struct Planning {
    /// The latest choice, and the plan that is out. 0 is none.
    wanted: u8,
    plan: u8,
    step: Step,
    until: Tick,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    Resting,
    Unpacking,
    Active,
    Centering,
    Packing,
}

#[derive(Parts)]
pub(super) struct PlanParts<'a> {
    charges: &'a mut Charges,
    looks: &'a mut Flags<Condition>,
    engagement: Option<&'a mut Engagement>,
    turrets: Option<&'a mut Turrets>,
}

impl Module for BattlePlanUpdate {
    type State = Planning;
    type Own<'a> = PlanParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, Handling::ByOption);
        setup.set_facet(self.terms.clone());
    }
}

impl On<Casting> for BattlePlanUpdate {
    fn on(
        &self,
        state: &mut Planning,
        own: PlanParts<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) {
        if self.special_power_template == Some(casting.power) {
            state.wanted = casting.option;
            own.charges.reload(casting.power, cx.content(), cx.tick());
            cx.sleep(Sleep::NONE);
        }
    }
}

impl BattlePlanUpdate {
    fn animation_time(&self, plan: u8) -> Ticks {
        match plan {
            BOMBARDMENT => self.bombardment_plan_animation_time,
            HOLD_THE_LINE => self.hold_the_line_plan_animation_time,
            _ => self.search_and_destroy_plan_animation_time,
        }
    }

    /// Switches what a plan does for the building itself.
    fn equip(&self, plan: u8, on: bool, own: &mut PlanParts<'_>, cx: &mut Context<'_>) {
        if let Some(engagement) = own.engagement.as_deref_mut().filter(|_| plan == BOMBARDMENT) {
            engagement.disengage();
            engagement.lock = on.then_some(0);
            engagement.switched_off = cx
                .template()
                .facet::<Mounts>()
                .filter(|_| !on)
                .map_or(0, Mounts::initially_disabled);
            cx.signal::<Engagement>();
        }
        if plan == SEARCH_AND_DESTROY && self.strategy_center_search_and_destroy_detects_stealth {
            cx.send(cx.id(), SwitchDetector(on));
        }
    }
}

impl Update for BattlePlanUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, state: &mut Planning, mut own: PlanParts<'_>, cx: &mut Context<'_>) -> Sleep {
        while cx.tick() >= state.until {
            let (step, lasts) = match state.step {
                Step::Resting | Step::Active if state.wanted == state.plan => {
                    return Sleep::Forever;
                }
                Step::Resting => {
                    state.plan = state.wanted;
                    (Step::Unpacking, self.animation_time(state.plan))
                }
                Step::Unpacking => {
                    self.equip(state.plan, true, &mut own, cx);
                    cx.defer(SetPlan { center: cx.id(), plan: state.plan });
                    (Step::Active, Ticks(0))
                }
                Step::Active => {
                    self.equip(state.plan, false, &mut own, cx);
                    (Step::Centering, Ticks(0))
                }
                Step::Centering => {
                    let turrets = own.turrets.as_deref_mut().zip(cx.template().facet::<Mounts>());

                    if turrets.is_some_and(|(turrets, mounts)| !mounts.center(turrets)) {
                        return Sleep::NONE;
                    }
                    cx.defer(SetPlan { center: cx.id(), plan: 0 });
                    (Step::Packing, self.animation_time(state.plan))
                }
                Step::Packing => (Step::Resting, self.transition_idle_time),
            };
            for (each, name) in [
                (Step::Unpacking, "OPENING"),
                (Step::Active, "WAITING_TO_CLOSE"),
                (Step::Packing, "CLOSING"),
            ] {
                let look = cx.content().find(&format!("DOOR_{}_{name}", state.plan));
                look.into_iter().for_each(|look| own.looks.set(look, each == step));
            }
            (state.step, state.until) = (step, cx.tick() + lasts);
            if step == Step::Resting {
                state.plan = 0;
            }
        }
        Sleep::Until(state.until)
    }
}
