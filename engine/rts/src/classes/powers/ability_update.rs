//! `SpecialAbilityUpdate`.

use phalanx_core::ChangeTeam;
use phalanx_core::prelude::*;

use super::ability::PowerHandlers;
use super::cash_hack::Steal;
use super::casting::reload;
use crate::model::{
    Ability, AddExperience, Casting, Charges, Cloak, Errand, Mission, MissionId, Progress,
    RemoveMine, Salvo, SetTimedFlag, SpecialPower, StickTo, TimedFlag, condition, status,
};
use crate::paths::free_place;

/// What hacking a structure steals.
const STOLEN_MONEY: u32 = 1000;

/// Carries out a `SpecialAbility`: it approaches, unpacks, prepares, acts, packs and flees. By its
/// power's `Enum` it captures, disables, steals 1000, fires the secondary weapon or disguises. With
/// any other, it plants `SpecialObject`. Another order or the target's death cancels it.
#[derive(Params)]
#[params(
    unused = "AlwaysValidateSpecialObjects SpecialObjectsPersistent UniqueSpecialObjectTargets"
)]
#[params(
    unused = "SkipPackingWithNoTarget FlipOwnerAfterUnpacking FlipOwnerAfterPacking DoCaptureFX"
)]
#[params(
    unused = "SpecialObjectAttachToBone ApproachRequiresLOS DisableFXParticleSystem EffectValue"
)]
#[params(unused = "UnpackSound PackSound PrepSoundLoop PersistenceRequiresRecharge")]
#[params(unused = "PackUnpackVariationFactor SkillPointsForTriggering")]
pub(super) struct SpecialAbilityUpdate {
    /// The power that it carries out.
    special_power_template: Option<Id<SpecialPower>>,
    /// How near it must come, from edge to edge. The default is endless.
    #[param(default = 1e9)]
    start_ability_range: f32,
    /// It gives up beyond this distance. The default is endless.
    #[param(default = 1e9)]
    ability_abort_range: f32,
    /// Whether it turns to the target.
    #[param(default = true)]
    need_to_face_target: bool,
    /// How long it unpacks. The power's reload starts after that.
    unpack_time: Ticks,
    /// How long it then prepares.
    preparation_time: Ticks,
    /// If given, it acts again at this interval until it is cancelled.
    persistent_prep_time: Ticks,
    /// How long it packs.
    pack_time: Ticks,
    /// How far it then runs from the target.
    flee_range_after_completion: f32,
    /// For how long it disables.
    effect_duration: Ticks,
    /// What it plants.
    special_object: Option<TemplateId>,
    /// It plants no more while this many exist.
    #[param(default = 1)]
    max_special_objects: u32,
    /// Whether they outlast it.
    special_objects_persist_when_owner_dies: bool,
    /// The experience for each time that it acts.
    #[param(key = "AwardXPForTriggering")]
    award: i32,
    /// Whether it is detected round about that moment.
    lose_stealth_on_trigger: bool,
    /// From how long before.
    pre_trigger_unstealth_time: Ticks,
    /// Played as it acts.
    trigger_sound: Option<Id<Cue>>,
}

#[derive(State, Clone, Copy, PartialEq, PartialOrd)]
enum Step {
    Approaching,
    Unpacking,
    Preparing,
    Packing,
    Fleeing,
}

#[derive(State, Clone)]
struct Attempt {
    casting: Casting,
    #[state(name = "ticket")]
    mission_id: MissionId,
    step: Step,
    until: Tick,
}

#[derive(State, Clone, Default)]
pub(super) struct Work {
    attempt: Option<Attempt>,
    planted: Vec<ObjectId>,
}

#[derive(Parts)]
pub(super) struct AbilityParts<'a> {
    errand: &'a mut Errand,
    charges: &'a mut Charges,
    position: &'a Position,
    heading: &'a mut Heading,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
}

impl Module for SpecialAbilityUpdate {
    /// Boxed, since whole armies have abilities that they never use.
    type State = Option<Box<Work>>;
    type Own<'a> = AbilityParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        PowerHandlers::add(setup, self.special_power_template, true);
    }
}

impl On<Casting> for SpecialAbilityUpdate {
    fn on(
        &self,
        state: &mut Self::State,
        own: AbilityParts<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) {
        if self.special_power_template != Some(casting.power) {
            return;
        }
        let (work, AbilityParts { errand, .. }) = (state.get_or_insert_default(), own);
        let (mut step, gap) = (Step::Approaching, self.start_ability_range);
        let mission = match casting.target {
            Some(target) if target != cx.id() => Mission::Approach { target, gap },
            Some(_) => Mission::Wait,
            None => Mission::Reach { to: casting.at.truncate(), within: gap },
        };
        if self.ability(cx) == Ability::PlantRemote && mission == Mission::Wait {
            work.planted.drain(..).for_each(|charge| cx.send(charge, Hit::kill()));
            step = Step::Fleeing;
        }
        let mission_id = errand.begin(mission, cx);
        work.attempt = Some(Attempt { casting: *casting, mission_id, step, until: cx.tick() });
        cx.sleep(Sleep::NONE);
    }
}

impl Update for SpecialAbilityUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        state: &mut Self::State,
        own: AbilityParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(Work { attempt: Some(attempt), planted }) = state.as_deref_mut() else {
            return Sleep::Forever;
        };
        let AbilityParts { errand, charges, position: at, heading, flags, looks } = own;
        let goes_on =
            self.advance(attempt, planted, (errand, charges), (at, heading), cx).is_some();
        let is_at = |step| goes_on && attempt.step == step;
        looks.set(condition::UNPACKING, is_at(Step::Unpacking));
        looks.set(
            condition::RAISING_FLAG,
            is_at(Step::Preparing) && self.ability(cx) == Ability::Capture,
        );
        looks.set(condition::PACKING, is_at(Step::Packing));
        flags.set(status::IS_USING_ABILITY, is_at(Step::Unpacking) || is_at(Step::Preparing));
        if goes_on {
            return Sleep::NONE;
        }
        errand.end(attempt.mission_id, cx);
        let planted = std::mem::take(planted);
        *state = (!planted.is_empty()).then(|| Box::new(Work { attempt: None, planted }));
        Sleep::Forever
    }
}

impl SpecialAbilityUpdate {
    fn ability(&self, cx: &Context<'_>) -> Ability {
        Ability::of(self.special_power_template, cx)
    }

    /// Takes all the steps that are due. `None` says that the attempt is over, for better or worse.
    fn advance(
        &self,
        attempt: &mut Attempt,
        planted: &mut Vec<ObjectId>,
        (errand, charges): (&mut Errand, &mut Charges),
        (at, heading): (&Position, &mut Heading),
        cx: &mut Context<'_>,
    ) -> Option<()> {
        match errand.progress(attempt.mission_id) {
            Progress::Underway => return Some(()),
            Progress::Done if attempt.step != Step::Fleeing => {}
            _ => return None,
        }
        let target = attempt.casting.target.and_then(|id| cx.world().object(id));
        if attempt.step < Step::Packing {
            self.follow(attempt, target.as_ref(), at, cx)?;
        }
        let (now, toward) = (cx.tick(), attempt.casting.at.truncate() - at.xy());
        if self.need_to_face_target {
            heading.0 = toward.normalize_or(heading.0);
        }
        let is_exposed = attempt.step == Step::Preparing
            && now + self.pre_trigger_unstealth_time >= attempt.until;
        if is_exposed {
            self.expose(cx);
        }
        while attempt.until <= now {
            let (step, lasts) = match attempt.step {
                Step::Approaching => (Step::Unpacking, self.unpack_time),
                Step::Unpacking => {
                    reload(charges, attempt.casting.power, cx);
                    (Step::Preparing, self.preparation_time)
                }
                Step::Preparing => {
                    self.act(attempt.casting.at, target.as_ref(), planted, cx);
                    match self.persistent_prep_time {
                        Ticks(0) => (Step::Packing, self.pack_time),
                        period => (Step::Preparing, period),
                    }
                }
                Step::Packing if self.flee_range_after_completion > 0.0 => {
                    let away = -toward.normalize_or(heading.0) * self.flee_range_after_completion;
                    let to =
                        free_place(cx.world(), cx.template(), cx.team(), at.xy() + away, at.xy());
                    let to = to.unwrap_or(at.xy());
                    attempt.mission_id = errand.begin(Mission::Reach { to, within: 0.0 }, cx);
                    (Step::Fleeing, Ticks(1))
                }
                Step::Packing | Step::Fleeing => return None,
            };
            (attempt.step, attempt.until) = (step, now + lasts);
        }
        Some(())
    }

    /// Notes where the target is. `None` says that it is no longer one.
    fn follow(
        &self,
        attempt: &mut Attempt,
        target: Option<&Seen<'_>>,
        at: &Position,
        cx: &Context<'_>,
    ) -> Option<()> {
        if attempt.casting.target.is_none() {
            return Some(());
        }
        let target =
            target.filter(|it| it.is_alive() && self.ability(cx).check(Some(it), cx).is_ok())?;
        attempt.casting.at = target.position();
        let radii = cx.template().radius() + target.template().radius();
        (target.position().truncate().distance(at.xy()) - radii <= self.ability_abort_range)
            .then_some(())
    }

    fn expose(&self, cx: &mut Context<'_>) {
        if self.lose_stealth_on_trigger {
            let lasts = cx.content().scale().milliseconds(2000);
            cx.defer(SetTimedFlag {
                object: cx.id(),
                flag: TimedFlag::Status(status::DETECTED),
                lasts,
            });
        }
    }

    fn act(
        &self,
        at: Vec3,
        target: Option<&Seen<'_>>,
        planted: &mut Vec<ObjectId>,
        cx: &mut Context<'_>,
    ) {
        let (id, team) = (cx.id(), cx.team());
        match (self.ability(cx), target) {
            (Ability::Capture, Some(target)) => cx.defer(ChangeTeam { object: target.id(), team }),
            (Ability::DisableStructure | Ability::DisableVehicle, Some(target)) => {
                cx.defer(SetTimedFlag::jam(target.id(), self.effect_duration));
            }
            (Ability::Steal, Some(target)) => {
                cx.defer(Steal { from: target.team(), to: team, amount: STOLEN_MONEY })
            }
            (Ability::FireSecondary, Some(target)) => cx.send(id, Salvo::at(1, 1, target.id())),
            (Ability::Disguise, _) => cx.send(id, Cloak),
            _ => self.plant(at, target.map(Seen::id).filter(|&host| host != id), planted, cx),
        }
        if self.award > 0 {
            cx.send(id, AddExperience(self.award));
        }
        self.expose(cx);
        cx.play(self.trigger_sound);
    }

    fn plant(
        &self,
        at: Vec3,
        host: Option<ObjectId>,
        planted: &mut Vec<ObjectId>,
        cx: &mut Context<'_>,
    ) {
        planted.retain(|&id| cx.world().object(id).is_some_and(|each| each.is_alive()));
        let has_room = planted.len() < self.max_special_objects as usize;
        if let Some(template) = self.special_object.filter(|_| has_room) {
            let spawning = cx.spawn(template, at);
            if let Some(host) = host {
                spawning.with(StickTo(host));
            }
        }
    }
}

impl On<Spawned> for SpecialAbilityUpdate {
    fn on(&self, state: &mut Self::State, _: AbilityParts<'_>, new: &Spawned, _: &mut Context<'_>) {
        state.get_or_insert_default().planted.push(new.id);
    }
}

impl On<Death> for SpecialAbilityUpdate {
    fn on(&self, state: &mut Self::State, _: AbilityParts<'_>, _: &Death, cx: &mut Context<'_>) {
        if let Some(work) = state.take().filter(|_| !self.special_objects_persist_when_owner_dies) {
            work.planted.into_iter().for_each(|charge| cx.send(charge, RemoveMine));
        }
    }
}
