//! `PointDefenseLaserUpdate`.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use crate::model::{
    ArmorTable, Origin, OriginParts, StandaloneWeapon, Weapon, serial, stat, status,
};

/// Fires a weapon of its own at enemies of some kinds, such as missiles, whatever the AI is doing.
#[derive(Params)]
#[params(unused = "PredictTargetVelocityFactor")]
pub(super) struct PointDefenseLaserUpdate {
    /// The weapon. Its range is measured between centres.
    weapon_template: Option<Id<Weapon>>,
    /// It goes for any of these.
    primary_target_types: Flags<Kind>,
    /// Failing that, for any of these.
    secondary_target_types: Flags<Kind>,
    /// How often it picks a target.
    scan_rate: Ticks,
    /// From how far away. Those that are in range come first.
    scan_range: f32,
    /// Which of its template's point defences it is.
    #[param(skip)]
    number: u32,
}

#[derive(State, Clone, Default)]
pub(super) struct Tracking {
    #[state(name = "sidearm")]
    gun: StandaloneWeapon,
    target: Option<ObjectId>,
    scan_at: Tick,
}

fn can_target(target: &Seen<'_>, cx: &Context<'_>) -> bool {
    target.is_alive() && !target.has(status::INVULNERABLE) && cx.world().sees(cx.team(), target)
}

impl PointDefenseLaserUpdate {
    fn scan(&self, at: Vec2, range: f32, cx: &Context<'_>) -> Option<ObjectId> {
        let enemies = cx.world().near(at, self.scan_range).enemies_of(cx.team()).living();
        let tiers = [&self.primary_target_types, &self.secondary_target_types];
        let kinds = (0..).zip(tiers).flat_map(|(tier, all)| all.iter().map(move |it| (tier, it)));
        let nearest = kinds.filter_map(|(tier, kind): (u8, _)| {
            let found = enemies.clone().kind(kind, true).nearest(|it| can_target(it, cx))?;
            let distance = found.position().truncate().distance(at);
            Some((distance > range, tier, distance.to_bits(), found.id()))
        });
        nearest.min().map(|(.., id)| id)
    }
}

impl Module for PointDefenseLaserUpdate {
    type State = Tracking;
    type Own<'a> = (&'a Position, OriginParts<'a>);

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.number = setup.module::<Self>().map_or(0, |earlier| earlier.number + 1);
    }
}

impl Create for PointDefenseLaserUpdate {
    fn create(&self, _: &mut Tracking, _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(cx.stagger(self.scan_rate)));
    }
}

impl Update for PointDefenseLaserUpdate {
    fn update(
        &self,
        tracking: &mut Tracking,
        (at, _): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let Some(weapon) = self.weapon_template.and_then(|id| cx.content().definition(id)) else {
            return Sleep::Forever;
        };
        let attack_range = weapon.stats(cx.stats()).get(stat::RANGE).apply(weapon.attack_range);
        if cx.tick() >= tracking.scan_at {
            tracking.scan_at = cx.tick() + self.scan_rate;
            tracking.target = self.scan(at.xy(), attack_range, cx);
        }
        let target = tracking.target.and_then(|id| cx.world().object(id));
        let Some(target) = target.filter(|target| can_target(target, cx)) else {
            return Sleep::Until(tracking.scan_at);
        };
        if target.position().truncate().distance(at.xy()) <= attack_range {
            let damage =
                weapon.primary_damage * ArmorTable::lets_through(&target, weapon.damage_type);
            cx.defer(Intercept {
                defender: cx.id(),
                number: self.number,
                target: target.id(),
                damage,
            });
            tracking.scan_at = cx.tick();
        }
        Sleep::Until(tracking.gun.ready_at())
    }
}

/// Asks for leave to fire. All see the same world, so several would spend a shot on one missile.
#[derive(State, Clone, Copy)]
pub(super) struct Intercept {
    defender: ObjectId,
    number: u32,
    target: ObjectId,
    damage: f32,
}

/// The damage that point defences have sent to each target in one tick.
#[derive(State, Clone, Default)]
pub(super) struct Interceptions(Tick, BTreeMap<ObjectId, f32>);

impl WorldModule<Simulation> for Interceptions {}

/// The leave to fire.
#[derive(State, Clone, Copy)]
pub(super) struct OpenFire(Intercept);

impl Effect for Intercept {
    fn apply(&self, simulation: &mut Simulation) {
        let now = simulation.tick();
        let health = simulation.get::<Health>(self.target).map_or(0.0, |health| health.current);
        let Ok(Interceptions(tick, sent)) = simulation.modules_mut().request() else { return };
        if std::mem::replace(tick, now) != now {
            sent.clear();
        }
        let sent = sent.entry(self.target).or_default();
        if *sent < health {
            *sent += self.damage;
            serial::send(simulation, self.defender, OpenFire(*self));
        }
    }
}

impl On<OpenFire> for PointDefenseLaserUpdate {
    fn on(
        &self,
        tracking: &mut Tracking,
        (at, parts): Self::Own<'_>,
        OpenFire(leave): &OpenFire,
        cx: &mut Context<'_>,
    ) {
        let target = cx.world().object(leave.target).filter(|_| leave.number == self.number);
        if let Some((weapon, target)) = self.weapon_template.zip(target) {
            tracking.gun.fire(
                weapon,
                0,
                &Origin::new(*at, parts),
                Some(&target),
                target.position(),
                cx,
            );
            cx.sleep(Sleep::Until(tracking.gun.ready_at()));
        }
    }
}
