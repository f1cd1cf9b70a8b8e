//! The implicit module that aims and fires at the victim that the AI has picked.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Maker, TemplateChanged, Veterancy};

use super::aiming::Sighting;
use super::conditions::{set_continuous_fire, show};
use super::magazine::{Activity, Magazine};
use super::quarry::{Stance, count_shot, goes_on_to};
use super::volley::Volley;
use crate::map::LineOfSight;
use crate::model::{
    Arsenal, Choice, Deploys, Drive, Engagement, Gun, Loadout, Motion, Mounts, Origin, Quarry,
    RangeStatus, RiderFired, Shooter, Turrets, WeaponCondition, condition, host_of, is_locking_on,
    kind, stat, status,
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
    pub(super) loadout: u16,
    pub(super) magazine: Magazine,
    /// When it last had its victim in sight. Turning is caught up from there.
    pub(super) looked_at: Tick,
    #[state(name = "lull")]
    shot_wait: ShotWait,
    /// How it stood to its victim at first.
    pub(super) stance: Stance,
    /// How the scatter pattern of its clip is shuffled.
    pub(super) shuffle: u8,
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
        let (switched_off, mut deploys) =
            (mounts.initially_disabled(), setup.facet::<Deploys>().copied());
        match &mut deploys {
            Some(deploys) => deploys.stows_turrets |= switched_off != 0,
            None if switched_off != 0 => {
                let mut engagement = setup.part::<Engagement>().cloned().unwrap_or_default();
                engagement.switched_off = switched_off;
                setup.set_part(engagement);
            }
            None => {}
        }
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
    pub(super) veterancy: Option<&'a Veterancy>,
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
        let ArmamentParts {
            engagement,
            position: at,
            maker,
            veterancy,
            flags,
            looks,
            conditions,
            mut aiming,
        } = own;
        let (world, now) = (cx.world(), cx.tick());
        if self.deploys.is_some_and(|deploys| deploys.holds_turrets(flags, looks)) {
            aiming.turrets = None;
        }
        let loadout = self.follow_weapon_set(state, engagement, conditions, looks, cx);
        if state.magazine.cool(now) {
            set_continuous_fire([false; 2], looks, cx);
        }
        if flags.has(status::NO_ATTACK) && engagement.is_engaged() {
            show(looks, None);
            return Sleep::For(Ticks(RECHECK_PERIOD));
        }

        let is_new = engagement.range_status == RangeStatus::Unknown;
        if is_new {
            state.magazine.new_victim();
            state.stance = Stance::Unknown;
        }
        let quarry =
            engagement.quarry(at.0, world).filter(|it| state.stance.keeps(it, engagement, cx));
        let was_in_range = is_new || engagement.range_status == RangeStatus::InRange;
        let must_wait = quarry
            .as_ref()
            .and_then(Quarry::object)
            .is_some_and(|it| is_locking_on(it, was_in_range, cx));
        if let Some(quarry) = quarry.filter(|_| !is_new)
            && now < state.shot_wait.until
            && state.shot_wait.offset == quarry.position().truncate() - at.xy()
            && let Some(gun) =
                loadout.guns.iter().find(|gun| gun.slot == usize::from(state.shot_wait.slot))
        {
            return state.sleep_until_ready(gun, looks, now);
        }
        state.shot_wait.until = now;

        let shooter = Shooter::new(at.0, conditions, engagement, flags, cx);
        let is_ready = |gun: &Gun| state.magazine.ready_at(gun) <= now;
        let choice =
            quarry.and_then(|quarry| self.arsenal.choose_for(loadout, &shooter, &quarry, is_ready));
        let is_hidden = || {
            let victim = self.line_of_sight.zip(quarry.as_ref().and_then(Quarry::object));
            victim
                .is_some_and(|(line_of_sight, victim)| !line_of_sight.is_clear_to(at.0, victim, cx))
        };
        let choice = choice.map(|choice| match choice.range_status {
            _ if choice.gun.weapon.leech_range_weapon
                && state.magazine.has_begun()
                && !engagement.is_in_passing() =>
            {
                Choice { range_status: RangeStatus::InRange, ..choice }
            }
            RangeStatus::InRange if is_hidden() => {
                Choice { range_status: RangeStatus::Hidden, shortfall: f32::MAX, ..choice }
            }
            _ => choice,
        });
        // Nobody would bring a victim of the turrets alone back into range.
        let choice = choice
            .filter(|it| it.range_status == RangeStatus::InRange || !engagement.is_in_passing());
        let Some((quarry, Choice { gun, range_status, shortfall, contested })) = quarry.zip(choice)
        else {
            if engagement.is_engaged() {
                let next = self.next_in_sweep(&shooter, cx);
                if goes_on_to(next, engagement, cx) {
                    return Sleep::NONE;
                }
            }
            show(looks, None);
            return self.stand_down(state, aiming.turrets, looks, now);
        };
        if std::mem::replace(&mut engagement.range_status, range_status) != range_status {
            cx.signal::<Engagement>();
        }
        let ticks = if is_new { 1 } else { now.since(state.looked_at).0.clamp(1, RECHECK_PERIOD) };
        state.looked_at = now;
        let offset = quarry.center() - cx.template().geometry().center(at.0);
        let sweeps_at =
            (state.magazine.has_begun() && range_status == RangeStatus::InRange).then_some(now);
        let aimed =
            self.aim(Sighting { gun, offset, ticks, range_status, sweeps_at }, &mut aiming, looks);
        if range_status != RangeStatus::InRange
            || !aimed
            || must_wait
            || (self.deploys.is_some() && !flags.has(status::DEPLOYED))
        {
            state.magazine.break_off();
            show(looks, Some((gun.slot, state.magazine.activity(gun, now))));
            return if aimed {
                self.wait_for_range(shortfall, &quarry, flags)
            } else {
                Sleep::NONE
            };
        }

        let offset = quarry.position().truncate() - at.xy();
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

        let rank = veterancy.copied().unwrap_or_default().0;
        let origin = Origin {
            maker: maker.0,
            rank,
            is_modifiable: true,
            ..Origin::at(at.0, aiming.heading.0)
        };
        let shooter = Shooter::new(at.0, conditions, engagement, flags, cx);
        let volley =
            Volley { gun, loadout, shooter, quarry, origin, turrets: aiming.turrets.as_deref() };
        let spent = self.fire(&volley, state, cx);
        if engagement.order.is_some() || gun.weapon.continue_attack_range > 0.0 {
            let order = self.order_after(&volley, state);
            count_shot(order, engagement, cx);
        }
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
    fn wait_for_range(&self, shortfall: f32, quarry: &Quarry<'_>, flags: &Flags<Status>) -> Sleep {
        let victim = quarry.object();
        // A modifier may have made either of them faster.
        let is_modified =
            || flags.has(status::MODIFIED) || victim.is_some_and(|it| it.has(status::MODIFIED));
        if victim.is_some_and(|it| it.is(kind::PROJECTILE)) || (self.minds_speed && is_modified()) {
            return Sleep::NONE;
        }
        let speed = |drive: Option<&Drive>| drive.map_or(0.0, |drive| drive.healthy.speed);
        let closing =
            speed(self.drive.as_ref()) + speed(victim.and_then(|it| it.template().facet()));
        Sleep::For(Ticks(((shortfall / closing) as u32).min(RECHECK_PERIOD)))
    }

    /// The weapons that it has now. Those of another set come loaded.
    #[inline(always)]
    pub(super) fn follow_weapon_set(
        &self,
        state: &mut FiringState,
        engagement: &mut Engagement,
        conditions: Option<&Flags<WeaponCondition>>,
        looks: &mut Flags<Condition>,
        cx: &mut Context<'_>,
    ) -> &Loadout {
        let (index, loadout) = self.arsenal.loadout(conditions);
        if usize::from(state.loadout) != index {
            let is_first =
                state.loadout == 0 && state.looked_at == Tick(0) && self.arsenal.is_plain(index);
            *state = FiringState {
                loadout: index as u16,
                looked_at: state.looked_at,
                stance: state.stance,
                ..FiringState::default()
            };
            engagement.spent = 0;
            engagement.lock.take_if(|&mut slot| {
                !(is_first || loadout.keeps_lock) || self.arsenal.weapon(conditions, slot).is_none()
            });
            set_continuous_fire([false; 2], looks, cx);
        }
        loadout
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
