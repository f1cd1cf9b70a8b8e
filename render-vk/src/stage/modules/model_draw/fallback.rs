//! What a model does when no state was written for it.
//!
//! It walks, fires and dies by its clips `Walk`, `Fire` and `Die`. It rises in a scaffold, darkens
//! with damage, and turns to rubble if it is a structure.

use glam::Vec3;
use phalanx_snapshot::column::Marks;

use super::animation::Playback;
use super::look::Clip;
use super::params::Mode;
use crate::frame::{Color, Instance};
use crate::model::{Kind, ModelId, Rig};
use crate::stage::modules::stand_in::stand_in;
use crate::stage::{Context, Drawable, Setup};

const CHARRED: Color = Color::rgb(84, 76, 70);
/// The travel in one loop of `Walk`, in heights.
const STRIDE: f32 = 1.4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Activity {
    #[default]
    Unknown,
    Idle,
    Walk,
    Fire,
    Die,
}

pub(super) struct FallbackLook {
    pub(super) model: ModelId,
    rubble: Option<ModelId>,
    /// The clips, indexed by [`Activity`].
    clips: [Option<Clip>; 5],
    moving: u128,
    attacking: u128,
    carrying: u128,
    toppled: u128,
}

impl FallbackLook {
    pub(super) fn new(model: ModelId, setup: &mut Setup<'_>) -> Self {
        let clip = |name| Clip::of(&setup.models[model], name);
        let distance = STRIDE * setup.template.bounds[1][2].max(8.0);
        let walk = clip("Walk").map(|walk| Clip { distance, ..walk });
        Self {
            model,
            clips: [None, clip("Idle"), walk, clip("Fire"), clip("Die")],
            rubble: setup.template.is("STRUCTURE").then(|| stand_in(Kind::Rubble, setup)),
            moving: setup.condition("MOVING"),
            attacking: setup.condition("ATTACKING"),
            carrying: setup.condition("CARRYING"),
            toppled: setup.condition("TOPPLED"),
        }
    }

    #[inline]
    pub(super) fn apply_conditions(&self, instance: &mut Instance, drawable: &Drawable) {
        if drawable.marks.has(Marks::DEAD) {
            match self.rubble {
                Some(rubble) => instance.model = rubble,
                None if self.clips[Activity::Die as usize].is_none() => instance.tint = CHARRED,
                None => {}
            }
        } else if drawable.marks.has(Marks::UNDER_CONSTRUCTION) {
            instance.scale[2] *= 0.1 + 0.9 * drawable.built;
            instance.switches |= Rig::SCAFFOLD;
        } else if let Some(health @ ..0.5) = drawable.health {
            let shade = |part: u8| (f32::from(part) * (0.65 + 0.7 * health)) as u8;
            let [red, green, blue, alpha] = instance.tint.0;
            instance.tint = Color([shade(red), shade(green), shade(blue), alpha]);
        }
        if drawable.conditions & self.carrying != 0 {
            instance.switches |= Rig::CARGO;
        }
        if drawable.conditions & self.toppled != 0 {
            instance.rotation =
                (drawable.rotation * glam::Quat::from_axis_angle(Vec3::Y, 1.45)).into();
        }
    }

    /// `since_shot` is in seconds.
    #[inline]
    pub(super) fn animate(
        &self,
        (activity, playback): (&mut Activity, &mut Playback),
        instance: &mut Instance,
        drawable: &Drawable,
        since_shot: f32,
        cx: &mut Context<'_>,
    ) {
        let next = match () {
            () if drawable.marks.has(Marks::DEAD) => Activity::Die,
            () if drawable.conditions & self.moving != 0 => Activity::Walk,
            () if drawable.conditions & self.attacking != 0 => Activity::Fire,
            () => Activity::Idle,
        };
        let Some(clip) = &self.clips[next as usize] else { return };
        if std::mem::replace(activity, next) != next {
            let is_over = f32::from(drawable.is_entering);
            *playback = Playback::at(if next == Activity::Die { is_over } else { cx.random() });
        }
        let mode = if next == Activity::Die { Mode::Once } else { Mode::Loop };
        (instance.clip, instance.progress) = match next {
            Activity::Fire => (clip.id, (since_shot / clip.seconds).min(1.0)),
            _ => playback.play(clip, mode, drawable.velocity.length(), cx.elapsed()),
        };
    }
}
