//! The implicit module that aims and fires at the victim that the AI has picked.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Maker, TemplateChanged};

use super::assist;
use super::conditions::{set_continuous_fire, show};
use super::deploy::Deploys;
use super::magazine::{Activity, Magazine};
use crate::map::LineOfSight;
use crate::model::{
    Arsenal, Choice, Drive, Engagement, Fired, Gun, Loadout, Motion, Mounts, Origin, RangeStatus,
    RiderFired, Shooter, Shot, TimedFlag, TimedFlags, Turrets, WeaponCondition, WeaponStats, bonus,
    condition, host_of, kind, stat, status,
};

/// While it waits with its victim in its sights, it looks again this often.
const RECHECK_PERIOD: u32 = 6;

pub(super) struct Armament {
    pub(super) arsenal: Arc<Arsenal>,
    deploys: Option<Deploys>,
    pub(super) mounts: Mounts,
    pub(super) drive: Option<Drive>,
    line_of_sight: Option<LineOfSight>,
    /// Whether any modifier changes speeds.
    minds_speed: bool,
}

#[derive(State, Clone, Default)]
#[state(name = "Gunnery")]
pub(super) struct FiringState {
    loadout: u16,
    pub(super) magazine: Magazine,
    /// When it last had its victim in sight. Turning is caught up from there.
    pub(super) looked_at: Tick,
    #[state(name = "lull")]
    shot_wait: ShotWait,
    /// Whether its victim was an ally from the start. Otherwise it spares one that has become that.
    is_aimed_at_ally: bool,
}

/// A wait with the victim in its sights. Unless one of the two moves, the choice of weapon and
/// the aim hold until it is over.
#[derive(State, Clone, Default)]
#[state(name = "Lull")]
struct ShotWait {
    until: Tick,
    offset: Vec2,
    slot: u8,
}

/// Weapons need an AI to tell them whom to shoot: the standard one, or any that uses `Engagement`.
pub(crate) fn attach_armament(setup: &mut Setup<'_>) {
    let no_turrets = || setup.part::<Engagement>().map(|_| Mounts::default());
    let mounts = setup.facet::<Mounts>().cloned().or_else(no_turrets);
    if let Some((mounts, arsenal)) = mounts.zip(Arsenal::of(setup)) {
        let (drive, line_of_sight) = (Drive::of(setup), LineOfSight::of(setup));
        let deploys = setup.facet::<Deploys>().copied();
        setup.attach(
            "Armament",
            Armament { arsenal, mounts, drive, line_of_sight, deploys, minds_speed: false },
        );
    }
}

#[derive(Parts)]
pub(super) struct ArmamentParts<'a> {
    pub(super) engagement: &'a mut Engagement,
    pub(super) position: &'a Position,
    pub(super) maker: &'a Maker,
    pub(super) flags: &'a Flags<Status>,
    pub(super) looks: &'a mut Flags<Condition>,
    pub(super) conditions: Option<&'a Flags<WeaponCondition>>,
    pub(super) aiming: AimingParts<'a>,
}

impl Module for Armament {
    type State = FiringState;
    type Own<'a> = ArmamentParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Engagement>();
        setup.wake_on_stat(stat::RANGE);
        self.minds_speed = setup.wake_on_stat(stat::SPEED);
        setup.set_facet(Arc::clone(&self.arsenal));
        if self.arsenal.has_choice_of_sets() {
            setup.set_part(Flags::<WeaponCondition>::new());
        }
        if !self.mounts.turrets.is_empty() {
            let rest = |index: usize| {
                self.mounts.turrets.get(index).map(|mount| mount.rest).unwrap_or_default()
            };
            setup.set_part(Turrets([0, 1].map(rest)));
        }
    }
}

impl Update for Armament {
    const STAGE: Stage = Stage::Weapons;
    const STARTS_ASLEEP: bool = true;

    #[inline]
    fn will_look_at(
        &self,
        _: &FiringState,
        ArmamentParts { engagement, .. }: ArmamentParts<'_>,
    ) -> Option<ObjectId> {
        engagement.victim
    }

    #[inline]
    fn update(
        &self,
        state: &mut FiringState,
        own: ArmamentParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let ArmamentParts { engagement, position: at, maker, flags, looks, conditions, mut aiming } =
            own;
        let (world, now) = (cx.world(), cx.tick());
        if self.deploys.is_some_and(|deploys| deploys.holds_turrets(flags, looks)) {
            aiming.turrets = None;
        }
        let (index, loadout) = self.arsenal.loadout(conditions);
        if usize::from(state.loadout) != index {
            *state = FiringState {
                loadout: index as u16,
                looked_at: state.looked_at,
                ..FiringState::default()
            };
            engagement.spent = 0;
            engagement.lock.take_if(|&mut slot| self.arsenal.weapon(conditions, slot).is_none());
            set_continuous_fire([false; 2], looks, cx);
        }
        if state.magazine.cool(now) {
            set_continuous_fire([false; 2], looks, cx);
        }
        if flags.has(status::NO_ATTACK) && engagement.victim.is_some() {
            show(looks, None);
            return Sleep::For(Ticks(RECHECK_PERIOD));
        }
        let is_new = engagement.range_status == RangeStatus::Unknown;
        if is_new {
            state.magazine.new_victim();
        }

        let victim = engagement
            .victim
            .and_then(|id| world.object(id))
            .filter(|victim| world.sees(cx.team(), victim))
            .filter(|victim| {
                let is_ally = world.relation(cx.team(), victim) == Relation::Ally;
                state.is_aimed_at_ally = is_ally && (is_new || state.is_aimed_at_ally);
                is_ally == state.is_aimed_at_ally
            });
        if let Some(victim) = victim.filter(|victim| !is_new && victim.is_alive())
            && now < state.shot_wait.until
            && state.shot_wait.offset == victim.position().truncate() - at.xy()
            && let Some(gun) =
                loadout.guns.iter().find(|gun| gun.slot == usize::from(state.shot_wait.slot))
        {
            return state.sleep_until_ready(gun, looks, now);
        }
        state.shot_wait.until = now;

        let shooter = Shooter::new(at.0, conditions, engagement, flags, cx);
        let choice = victim.and_then(|victim| {
            let is_ready = |gun: &Gun| state.magazine.ready_at(gun) <= now;
            self.arsenal.choose(
                loadout,
                &shooter,
                &victim,
                engagement.ordered,
                engagement.pursues,
                is_ready,
            )
        });
        let Some((victim, Choice { gun, range_status, shortfall, contested })) = victim.zip(choice)
        else {
            if engagement.victim.is_some() {
                engagement.disengage();
                cx.signal::<Engagement>();
            }
            show(looks, None);
            return self.stand_down(state, aiming.turrets, looks, now);
        };

        let keeps_range = gun.weapon.leech_range_weapon && state.magazine.has_begun();
        let is_hidden = || {
            self.line_of_sight
                .is_some_and(|line_of_sight| !line_of_sight.is_clear_to(at.0, &victim, cx))
        };
        let (range_status, shortfall) = match range_status {
            _ if keeps_range => (RangeStatus::InRange, shortfall),
            RangeStatus::InRange if is_hidden() => (RangeStatus::Hidden, f32::MAX),
            _ => (range_status, shortfall),
        };
        if std::mem::replace(&mut engagement.range_status, range_status) != range_status {
            cx.signal::<Engagement>();
        }
        let ticks = if is_new { 1 } else { now.since(state.looked_at).0.clamp(1, RECHECK_PERIOD) };
        state.looked_at = now;
        let offset = victim.center() - cx.template().geometry().center(at.0);
        let aimed = self.aim(gun, offset, ticks, range_status, &mut aiming, looks);
        if range_status != RangeStatus::InRange
            || !aimed
            || (self.deploys.is_some() && !flags.has(status::DEPLOYED))
        {
            state.magazine.break_off();
            show(looks, Some((gun.slot, state.magazine.activity(gun, now))));
            return if aimed {
                self.wait_for_range(shortfall, &victim, flags)
            } else {
                Sleep::NONE
            };
        }

        let offset = victim.position().truncate() - at.xy();
        let shot_wait = |until| ShotWait { until, offset, slot: gun.slot as u8 };
        let mut fire_at = state.magazine.ready_at(gun);
        if fire_at <= now {
            fire_at = state.magazine.wind_up(gun, &gun.weapon.stats(cx.quick_stats(flags)), cx);
        }
        if fire_at > now {
            let others = loadout
                .guns
                .iter()
                .map(|gun| state.magazine.ready_at(gun))
                .filter(|&ready| ready > now);
            state.shot_wait = shot_wait(others.fold(fire_at, Tick::min));
            return state.sleep_until_ready(gun, looks, now);
        }

        let origin =
            Origin { maker: maker.0, is_modifiable: true, ..Origin::at(at.0, aiming.heading.0) };
        let shooter = Shooter::new(at.0, conditions, engagement, flags, cx);
        let spent = self.volley(
            gun,
            loadout,
            &shooter,
            &victim,
            &origin,
            aiming.turrets.as_deref(),
            &mut state.magazine,
            cx,
        );
        engagement.spent |= spent;
        if flags.has(status::CONTAINED)
            && let Some(host) = host_of(world, cx.id())
        {
            cx.send(host, RiderFired);
        }
        if spent == 0 && !contested {
            state.shot_wait = shot_wait(state.magazine.ready_at(gun));
        }
        set_continuous_fire(state.magazine.continuous_fire(&gun.weapon), looks, cx);
        show(looks, Some((gun.slot, Activity::Firing)));
        Sleep::NONE
    }
}

impl On<Death> for Armament {
    fn on(&self, _: &mut FiringState, own: ArmamentParts<'_>, _: &Death, cx: &mut Context<'_>) {
        let ArmamentParts { engagement, looks, .. } = own;
        engagement.disengage();
        show(looks, None);
        looks.remove(condition::TURRET_ROTATE);
        set_continuous_fire([false; 2], looks, cx);
    }
}

/// It keeps its waits, so that a change is no way to reload.
impl On<TemplateChanged> for Armament {
    fn on(
        &self,
        state: &mut FiringState,
        own: ArmamentParts<'_>,
        _: &TemplateChanged,
        cx: &mut Context<'_>,
    ) {
        own.engagement
            .lock
            .take_if(|&mut slot| self.arsenal.weapon(own.conditions, slot).is_none());
        (state.loadout, state.shot_wait) =
            (self.arsenal.loadout(own.conditions).0 as u16, ShotWait::default());
        cx.sleep(Sleep::NONE);
    }
}

impl FiringState {
    /// Sleeps until it can fire, and checks on its victim now and then.
    #[inline]
    fn sleep_until_ready(&mut self, gun: &Gun, looks: &mut Flags<Condition>, now: Tick) -> Sleep {
        self.looked_at = now;
        show(looks, Some((gun.slot, self.magazine.activity(gun, now))));
        Sleep::Until(self.shot_wait.until.min(now + Ticks(RECHECK_PERIOD)))
    }
}

impl Armament {
    /// Sleeps for as long as the two cannot have closed a distance.
    #[inline]
    fn wait_for_range(&self, shortfall: f32, victim: &Seen<'_>, flags: &Flags<Status>) -> Sleep {
        // A modifier may have made either of them faster.
        let is_modified = || flags.has(status::MODIFIED) || victim.has(status::MODIFIED);
        if victim.is(kind::PROJECTILE) || (self.minds_speed && is_modified()) {
            return Sleep::NONE;
        }
        let speed = |drive: Option<&Drive>| drive.map_or(0.0, |drive| drive.healthy.speed);
        let closing = speed(self.drive.as_ref()) + speed(victim.template().facet());
        Sleep::For(Ticks(((shortfall / closing) as u32).min(RECHECK_PERIOD)))
    }

    /// Fires the chosen weapon and those linked to it, and returns the slots that are now spent.
    #[expect(clippy::too_many_arguments, reason = "they are all borrowed from different places")]
    fn volley(
        &self,
        chosen: &Gun,
        loadout: &Loadout,
        shooter: &Shooter<'_>,
        victim: &Seen<'_>,
        origin: &Origin,
        turrets: Option<&Turrets>,
        magazine: &mut Magazine,
        cx: &mut Context<'_>,
    ) -> u8 {
        let mut spent = 0;
        let is_marked =
            TimedFlags::has(cx.world(), victim.id(), TimedFlag::Status(status::FAERIE_FIRE));
        let (own, for_shot) = (shooter.stats(), is_marked.then_some(bonus::TARGET_FAERIE_FIRE));
        for gun in &loadout.guns {
            let mount = self.mounts.of_slot[gun.slot];
            let joins_in = self.mounts.linked
                && mount.is_some()
                && magazine.ready_at(gun) <= cx.tick()
                && shooter.engagement.can_use(gun.slot)
                && gun.weapon.targets.include(victim);
            if gun.slot != chosen.slot && !joins_in {
                continue;
            }
            let stats = WeaponStats { for_shot, ..gun.weapon.stats(own) };
            let pitching = mount.filter(|&index| self.mounts.turrets[index].pitches());
            let pitch = pitching.zip(turrets).map(|(index, turrets)| turrets.0[index].pitch);
            if gun.weapon.request_assist_range > 0.0 {
                assist::request(origin.position, gun.weapon.request_assist_range, victim, cx);
            }
            cx.report(Fired { weapon: gun.id, slot: gun.slot as u8, target: victim.center() });
            Shot::new(gun.id, &stats, origin, cx).fire(
                &gun.weapon,
                origin,
                Some(victim),
                victim.position(),
                pitch,
                cx,
            );
            spent |= u8::from(magazine.discharge(gun, loadout, &stats, cx)) << gun.slot;
        }
        spent
    }
}

/// What aiming may move.
#[derive(Parts)]
pub(super) struct AimingParts<'a> {
    pub(super) heading: &'a mut Heading,
    pub(super) turrets: Option<&'a mut Turrets>,
    pub(super) motion: Option<&'a Motion>,
    pub(super) health: Option<&'a Health>,
}
