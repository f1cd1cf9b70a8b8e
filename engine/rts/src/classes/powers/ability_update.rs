//! `SpecialAbilityUpdate`.

use phalanx_core::ChangeTeam;
use phalanx_core::prelude::*;

use crate::map::LineOfSight;
use crate::model::{
    Ability, AddExperience, CastOption, Casting, Charges, Cloak, EarnSkill, Errand, Handling,
    Mission, MissionId, PowerHandlers, Progress, RemoveObject, Salvo, SetTimedFlag, SpecialPower,
    Steal, StickTo, Target, TimedFlag, condition, refusal, status,
};
use crate::paths::free_place;

/// How often it comes nearer to a target that it has no clear line to.
const MOST_RETRIES: u8 = 6;

/// What hacking a structure steals.
const STOLEN_MONEY: u32 = 1000;

/// Carries out a `SpecialAbility`: it approaches, unpacks, prepares, acts, packs and flees. By its
/// power's `Enum` it captures, disables, steals 1000, fires the secondary weapon or disguises. With
/// any other, it plants `SpecialObject`. Another order or the target's death cancels it.
#[derive(Params)]
#[params(unused = "AlwaysValidateSpecialObjects UniqueSpecialObjectTargets")]
#[params(unused = "FlipOwnerAfterUnpacking FlipOwnerAfterPacking DoCaptureFX")]
#[params(unused = "SpecialObjectAttachToBone DisableFXParticleSystem EffectValue")]
#[params(unused = "UnpackSound PackSound PrepSoundLoop")]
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
    /// If given, it acts again at this interval until it is cancelled. That takes a `PreparationTime`,
    /// or `PersistenceRequiresRecharge`.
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
    /// Whether each effect restarts the power's timer, and the interval counts from when that is over.
    persistence_requires_recharge: bool,
    /// The skill that its owner earns each time. The default is `AwardXPForTriggering`.
    skill_points_for_triggering: Option<i32>,
    /// With No, it needs no clear line to an object. With Yes, it cannot be aimed at a point.
    #[param(key = "ApproachRequiresLOS")]
    needs_clear_line: Option<bool>,
    /// Whether it neither unpacks nor packs for a cast on itself. The default is so only for remote
    /// charges.
    skip_packing_with_no_target: Option<bool>,
    /// With No, what it has planted goes when it is done, or when it plants one too many.
    #[param(default = true)]
    special_objects_persistent: bool,
    /// The share by which each unpacking and packing varies, either way.
    #[param(range = 0.0..=1.0)]
    pack_unpack_variation_factor: f32,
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
    /// How often it has come nearer, for want of a clear line.
    retries: u8,
}

#[derive(State, Clone, Default)]
pub(super) struct Work {
    attempt: Option<Attempt>,
    planted: Vec<ObjectId>,
    /// What the latest of those were planted on, in the same order.
    hosts: Vec<Option<ObjectId>>,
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
        PowerHandlers::add(setup, self.special_power_template, Handling::InPerson);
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
        let (mission, step) = (self.approach(casting, 0, cx), Step::Approaching);
        let mission_id = errand.begin(mission, cx);
        work.attempt =
            Some(Attempt { casting: *casting, mission_id, step, until: cx.tick(), retries: 0 });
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
        let Some(work) = state.as_deref_mut() else { return Sleep::Forever };
        let Some(mut attempt) = work.attempt.take() else { return Sleep::Forever };
        let AbilityParts { errand, charges, position: at, heading, flags, looks } = own;
        let goes_on =
            self.advance(&mut attempt, work, (errand, charges), (at, heading), cx).is_some();
        let is_at = |step| goes_on && attempt.step == step;
        looks.set(condition::UNPACKING, is_at(Step::Unpacking));
        looks.set(
            condition::RAISING_FLAG,
            is_at(Step::Preparing) && self.ability(cx) == Ability::Capture,
        );
        looks.set(condition::PACKING, is_at(Step::Packing));
        flags.set(status::IS_USING_ABILITY, is_at(Step::Unpacking) || is_at(Step::Preparing));
        if goes_on {
            work.attempt = Some(attempt);
            return Sleep::NONE;
        }
        errand.end(attempt.mission_id, cx);
        if !self.special_objects_persistent {
            work.remove_all(cx);
        }
        state.take_if(|work| work.planted.is_empty() && work.hosts.is_empty());
        Sleep::Forever
    }
}

impl SpecialAbilityUpdate {
    fn ability(&self, cx: &Context<'_>) -> Ability {
        Ability::of(self.special_power_template, cx)
    }

    /// The way to the target. Each retry halves the distance.
    fn approach(&self, casting: &Casting, retries: u8, cx: &Context<'_>) -> Mission {
        let (range, cell) = (self.start_ability_range, cx.content().scale().cell);
        match casting.target {
            Some(target) if target != cx.id() => {
                let margin = if self.needs_clear_line == Some(false) { 0.0 } else { cell / 4.0 };
                let now = cx
                    .world()
                    .object(cx.id())
                    .map_or(range, |own| own.position().distance(casting.at));
                let gap = if retries > 0 {
                    now.min(range) / f32::from(1_u16 << retries)
                } else {
                    range - margin
                };
                Mission::Approach { target, gap: gap.max(0.0) }
            }
            Some(_) => Mission::Wait,
            None => Mission::Reach { to: casting.at.truncate(), within: range },
        }
    }

    fn vary(&self, time: Ticks, cx: &mut Context<'_>) -> Ticks {
        let spread = self.pack_unpack_variation_factor;
        Ticks((time.0 as f32 * cx.random().between(1.0 - spread, 1.0 + spread)) as u32)
    }

    /// Takes all the steps that are due. `None` says that the attempt is over, for better or worse.
    fn advance(
        &self,
        attempt: &mut Attempt,
        work: &mut Work,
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
        if attempt.step < Step::Packing
            && let Err(reason) = self.follow(attempt, target.as_ref(), at, cx)
        {
            // One that has acted, and only went on doing so, has not failed.
            if attempt.step < Step::Preparing || self.persistent_prep_time == Ticks(0) {
                cx.refuse(reason);
            }
            return None;
        }
        let is_hidden = |it: &Seen<'_>| {
            it.id() != cx.id()
                && !LineOfSight::new(cx.template().geometry()).is_clear_to(at.0, it, cx)
        };
        if attempt.step == Step::Approaching
            && self.needs_clear_line != Some(false)
            && target.as_ref().is_some_and(is_hidden)
        {
            attempt.retries += 1;
            if attempt.retries > MOST_RETRIES {
                cx.refuse(refusal::TARGET_HIDDEN);
                return None;
            }
            attempt.mission_id =
                errand.begin(self.approach(&attempt.casting, attempt.retries, cx), cx);
            return Some(());
        }
        let is_remote = self.ability(cx) == Ability::PlantRemote;
        let packs = attempt.casting.target != Some(cx.id())
            || !self.skip_packing_with_no_target.unwrap_or(is_remote);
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
                Step::Approaching => (
                    Step::Unpacking,
                    if packs { self.vary(self.unpack_time, cx) } else { Ticks(0) },
                ),
                Step::Unpacking => {
                    charges.reload(attempt.casting.power, cx.content(), cx.tick());
                    (Step::Preparing, self.preparation_time)
                }
                Step::Preparing => {
                    self.act(attempt.casting.at, target.as_ref(), work, cx);
                    let (power, period) = (attempt.casting.power, self.persistent_prep_time);
                    match cx.content().definition(power) {
                        Some(terms) if period > Ticks(0) && self.persistence_requires_recharge => {
                            charges.reload(power, cx.content(), now);
                            (Step::Preparing, terms.reload_time + period)
                        }
                        _ if period > Ticks(0) && self.preparation_time > Ticks(0) => {
                            (Step::Preparing, period)
                        }
                        _ if packs => (Step::Packing, self.vary(self.pack_time, cx)),
                        _ => return None,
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

    /// Notes where the target is, or says why it is no longer one.
    fn follow(
        &self,
        attempt: &mut Attempt,
        target: Option<&Seen<'_>>,
        at: &Position,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        if attempt.casting.target.is_none() {
            return Ok(());
        }
        let target = target.filter(|it| it.is_alive()).ok_or(refusal::NO_SUCH_TARGET)?;
        self.ability(cx).check(Some(target), cx)?;
        if !cx.world().sees(cx.team(), target) {
            return Err(refusal::TARGET_LOST);
        }
        attempt.casting.at = target.position();
        let gap = target.position().truncate().distance(at.xy())
            - cx.template().radius()
            - target.template().radius();
        if gap <= self.ability_abort_range { Ok(()) } else { Err(refusal::OUT_OF_RANGE) }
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

    fn act(&self, at: Vec3, target: Option<&Seen<'_>>, work: &mut Work, cx: &mut Context<'_>) {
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
            (Ability::PlantRemote, Some(target)) if target.id() == id => {
                return work.take_all().for_each(|each| cx.send(each, Hit::kill()));
            }
            _ => self.plant(at, target.map(Seen::id).filter(|&host| host != id), work, cx),
        }
        if self.award > 0 {
            cx.send(id, AddExperience(self.award));
        }
        if let skill @ 1.. =
            self.skill_points_for_triggering.filter(|&it| it >= 0).unwrap_or(self.award)
        {
            cx.defer(EarnSkill(team, skill));
        }
        self.expose(cx);
        cx.play(self.trigger_sound);
    }

    fn plant(&self, at: Vec3, host: Option<ObjectId>, work: &mut Work, cx: &mut Context<'_>) {
        let is_full = |work: &Work, cx: &Context<'_>| {
            work.charges(cx.world()).count() >= self.max_special_objects as usize
        };
        if is_full(work, cx) && !self.special_objects_persistent {
            work.remove_all(cx);
        }
        let Some(template) = self.special_object.filter(|_| !is_full(work, cx)) else { return };
        (work.planted, work.hosts) = work.charges(cx.world()).unzip();
        work.hosts.push(host);
        let spawning = cx.spawn(template, at);
        if let Some(host) = host {
            spawning.with(StickTo(host));
        }
    }
}

impl Work {
    /// What it has planted that is still there, and on what.
    fn charges(&self, world: View<'_>) -> impl Iterator<Item = (ObjectId, Option<ObjectId>)> {
        let all = self
            .planted
            .iter()
            .copied()
            .zip(self.hosts.iter().copied().chain(std::iter::repeat(None)));
        all.filter(move |&(id, _)| world.object(id).is_some_and(|it| it.is_alive()))
    }

    fn take_all(&mut self) -> impl Iterator<Item = ObjectId> {
        self.hosts.clear();
        self.planted.drain(..)
    }

    fn remove_all(&mut self, cx: &mut Context<'_>) {
        self.take_all().for_each(|each| cx.defer(RemoveObject(each)));
    }
}

impl Veto for SpecialAbilityUpdate {
    fn veto(
        &self,
        state: &mut Self::State,
        _: AbilityParts<'_>,
        order: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str> {
        let CastOption { power, target, .. } = CastOption::of(order)?;
        let is_own = self.special_power_template == Some(power);
        let is_charge = |ability| matches!(ability, Ability::PlantTimed | Ability::PlantRemote);
        let charges = || state.iter().flat_map(|work| work.charges(cx.world()));
        match target {
            Target::Point(_) if is_own && self.needs_clear_line == Some(true) => {
                Some(refusal::POWER_NEEDS_TARGET)
            }
            Target::Object(id)
                if is_charge(self.ability(cx)) && is_charge(Ability::of(Some(power), cx)) =>
            {
                let is_full = is_own
                    && self.special_objects_persistent
                    && charges().count() >= self.max_special_objects as usize;
                let is_mined = charges().any(|(_, host)| host == Some(id));
                is_mined
                    .then_some(refusal::TARGET_HAS_CHARGE)
                    .or(is_full.then_some(refusal::TOO_MANY_CHARGES))
            }
            _ => None,
        }
    }
}

impl On<Spawned> for SpecialAbilityUpdate {
    fn on(
        &self,
        state: &mut Self::State,
        _: AbilityParts<'_>,
        new: &Spawned,
        cx: &mut Context<'_>,
    ) {
        let work = state.get_or_insert_default();
        work.planted.push(new.id);
        if work.attempt.is_none() && !self.special_objects_persistent {
            work.remove_all(cx);
        }
    }
}

impl On<Death> for SpecialAbilityUpdate {
    fn on(&self, state: &mut Self::State, _: AbilityParts<'_>, _: &Death, cx: &mut Context<'_>) {
        if let Some(work) = state.take().filter(|_| !self.special_objects_persist_when_owner_dies) {
            work.planted.into_iter().for_each(|charge| cx.defer(RemoveObject(charge)));
        }
    }
}
