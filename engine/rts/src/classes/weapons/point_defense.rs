//! `PointDefenseLaserUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Origin, OriginParts, StandaloneWeapon, Weapon, stat, status};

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
}

impl Update for PointDefenseLaserUpdate {
    fn update(
        &self,
        tracking: &mut Tracking,
        (at, parts): Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let weapon = self.weapon_template.and_then(|id| Some((id, cx.content().definition(id)?)));
        let Some((id, weapon)) = weapon else { return Sleep::Forever };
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
            let origin = Origin::new(*at, parts);
            tracking.gun.fire(id, 0, &origin, Some(&target), target.position(), cx);
            tracking.scan_at = cx.tick();
        }
        Sleep::Until(tracking.gun.ready_at())
    }
}
