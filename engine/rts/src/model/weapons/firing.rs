//! How a shot leaves the muzzle.

use phalanx_core::Random;
use phalanx_core::prelude::*;

use super::clip::Clip;
use super::miss_offset::miss_point;
use super::shot::{ApplySideEffects, Flies, Launch, Shot};
use super::weapon::Weapon;
use crate::model::creation::Origin;
use crate::model::keywords::kind;

impl Origin {
    /// The same for the next shot from a clip. `shuffle` is drawn anew as the clip is begun.
    #[inline]
    pub(crate) fn firing(
        self,
        weapon: &Weapon,
        clip: Clip,
        shuffle: &mut u8,
        cx: &mut Context<'_>,
    ) -> Self {
        if weapon.scatter_target.is_empty() {
            return self;
        }
        if clip.used == 0 {
            *shuffle = cx.random().bits() as u8;
        }
        Self { round: Some((*shuffle, clip.used)), ..self }
    }

    /// Sets a weapon off where it stands, if there is one.
    pub fn explode(&self, weapon: Option<Id<Weapon>>, cx: &mut Context<'_>) {
        if let Some(weapon) = weapon {
            Shot::fire_at_point(weapon, self, self.position, cx);
        }
    }
}

impl Shot {
    /// Fires any weapon once from the context's object, with no regard to range or reloading.
    pub fn fire_at_point(id: Id<Weapon>, origin: &Origin, point: Vec3, cx: &mut Context<'_>) {
        Self::set_off(id, origin, point, 0.0, cx);
    }

    /// `wider` is added to its damage radii.
    pub(crate) fn set_off(
        id: Id<Weapon>,
        origin: &Origin,
        point: Vec3,
        wider: f32,
        cx: &mut Context<'_>,
    ) {
        if let Some((weapon, stats)) = Self::look_up(id, origin, cx) {
            cx.play(weapon.fire_effect);
            cx.play(weapon.fire_sound);
            Self::new(id, &stats, origin, cx)
                .widened(wider)
                .fire(weapon, origin, None, point, None, cx);
        }
    }

    /// Like [`fire_at_point`](Self::fire_at_point), with another projectile than the weapon's own.
    pub(crate) fn launch_as(
        projectile: TemplateId,
        id: Id<Weapon>,
        origin: &Origin,
        point: Vec3,
        cx: &mut Context<'_>,
    ) {
        if let Some((weapon, stats)) = Self::look_up(id, origin, cx) {
            let shot = Self::new(id, &stats, origin, cx);
            shot.launch(weapon, projectile, origin, None, point, None, cx);
        }
    }

    #[inline]
    pub(crate) fn fire(
        self,
        weapon: &Weapon,
        origin: &Origin,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        pitch: Option<Vec2>,
        cx: &mut Context<'_>,
    ) {
        origin.create(weapon.lists.on_firing(origin.rank), cx);
        let (victim, point) = match weapon.scatter_target.is_empty() {
            _ if weapon.damage_dealt_at_self_position && weapon.projectile_object.is_none() => {
                (None, origin.position)
            }
            true => match victim.and_then(|victim| miss_point(victim, cx.tick())) {
                Some(behind) => (None, behind),
                None => (victim, point),
            },
            false => {
                let spot = weapon.scatter_target[scatter_index(weapon, origin, cx)].0.truncate();
                (
                    None,
                    on_ground(point.truncate() + spot * weapon.scatter_target_scalar, cx.world()),
                )
            }
        };
        match weapon.projectile_object {
            Some(projectile) => self.launch(weapon, projectile, origin, victim, point, pitch, cx),
            None => self.speed_to(weapon, origin, victim, point, cx),
        }
    }

    #[inline]
    fn speed_to(
        self,
        weapon: &Weapon,
        origin: &Origin,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        cx: &mut Context<'_>,
    ) {
        let distance = match victim {
            Some(victim) => {
                victim.center().distance(cx.template().geometry().center(origin.position))
            }
            None => point.distance(origin.position),
        };
        let travels = weapon.weapon_speed > 0.0
            && distance >= weapon.weapon_speed
            && weapon.laser_name.is_none();
        let delay = Ticks(if travels { (distance / weapon.weapon_speed).ceil() as u32 } else { 0 });
        let victim = victim.map(Seen::id);
        if weapon.side_effects.any() {
            cx.defer_after(delay, ApplySideEffects { shot: self, victim, point });
        }
        if travels && self.splash(weapon) > 0.0 {
            cx.defer_after(delay, Arrival { shot: self, victim, point });
        } else {
            self.land(weapon, cx.world(), point, victim, |target, hit| {
                cx.send_after(delay, target, hit);
                self.afflictions(weapon, cx.world(), target)
                    .for_each(|it| cx.send_after(delay, target, it));
            });
        }
    }

    #[expect(clippy::too_many_arguments, reason = "it continues `fire`")]
    fn launch(
        self,
        weapon: &Weapon,
        projectile: TemplateId,
        origin: &Origin,
        victim: Option<&Seen<'_>>,
        point: Vec3,
        pitch: Option<Vec2>,
        cx: &mut Context<'_>,
    ) {
        let at_infantry = victim.is_some_and(|victim| victim.is(kind::INFANTRY));
        let scatter = weapon.scatter_radius
            + if at_infantry { weapon.scatter_radius_vs_infantry } else { 0.0 };
        let (victim, target) = if scatter > 0.0 {
            let mut random = cx.random();
            let miss = random.direction() * random.between(0.0, scatter.min(1e6));
            let height = point.z - cx.world().height(point.truncate());
            (None, on_ground(point.truncate() + miss, cx.world()) + Vec3::Z * height)
        } else {
            (victim.map(Seen::id), victim.map_or(point, Seen::center))
        };

        let muzzle = cx.template().geometry().center(origin.position);
        let heading = (target - muzzle).truncate().normalize_or(origin.heading);
        let direction = match pitch {
            Some(pitch) => (heading * pitch.x).extend(pitch.y),
            None => (target - muzzle).normalize_or(heading.extend(0.0)),
        };
        // What has no module to fly with is simply put where it was aimed.
        let flies =
            cx.content().template(projectile).is_some_and(|each| each.facet::<Flies>().is_some());
        let spawning = cx.spawn(projectile, if flies { muzzle } else { target });
        spawning.facing(heading).with(Launch { shot: self, victim, target, direction });
    }
}

/// Which point of its pattern a shot goes to. A clip takes them in the order of one shuffle.
#[cold]
fn scatter_index(weapon: &Weapon, origin: &Origin, cx: &mut Context<'_>) -> usize {
    let count = weapon.scatter_target.len();
    let Some((shuffle, round)) = origin.round else {
        return cx.random().below(count as u64) as usize;
    };
    let (lap, nth) = (round as usize / count, round as usize % count);
    let mut random = Random::keyed(&[cx.id().to_bits(), shuffle.into(), lap as u64]);
    let mut order: Vec<_> = (0..count).collect();
    (0..=nth)
        .for_each(|each| order.swap(each, each + random.below((count - each) as u64) as usize));
    order[nth]
}

fn on_ground(at: Vec2, world: View<'_>) -> Vec3 {
    let at =
        if at.is_finite() { at.clamp(Vec2::splat(-1e9), Vec2::splat(1e9)) } else { Vec2::ZERO };
    at.extend(world.height(at))
}

/// A shot with splash and no projectile reaches its victim, wherever that now is.
#[derive(State, Clone)]
pub(crate) struct Arrival {
    shot: Shot,
    victim: Option<ObjectId>,
    point: Vec3,
}

impl Effect for Arrival {
    fn apply(&self, simulation: &mut Simulation) {
        let world = simulation.view();
        let Some(weapon) = world.content().definition(self.shot.weapon) else { return };
        let victim = self.victim.and_then(|id| world.object(id));
        let point = victim.map_or(self.point, |victim| victim.position());
        let mut hits = smallvec::SmallVec::<[_; 16]>::new();
        self.shot.land(weapon, world, point, self.victim, |target, hit| hits.push((target, hit)));
        let afflicted = |&(target, _): &(_, Hit)| {
            self.shot.afflictions(weapon, world, target).map(move |it| (target, it))
        };
        let stacks: Vec<_> = hits.iter().flat_map(afflicted).collect();
        // Sending only fails in a simulation that has already failed.
        hits.into_iter().try_for_each(|(target, hit)| simulation.send([target], hit)).ok();
        stacks.into_iter().try_for_each(|(target, stack)| simulation.send([target], stack)).ok();
    }
}
