//! A condition state, with its names resolved against its model.

use glam::Vec3;

use super::params::{Animation, Mode, Slot, StateParams};
use crate::frame::Channel;
use crate::model::{BoneId, ClipId, Model, ModelId, Motion, Rig};
use crate::stage::values::{OptionalName, Span};
use crate::stage::{Anchor, Setup, SystemId};

/// What the two alternating barrels of any weapon drive.
pub(super) const BARRELS: [(Channel, u32); 2] =
    [(Channel::Recoil, Rig::FLASH), (Channel::SecondRecoil, Rig::SECOND_FLASH)];

/// A second turret borrows the channels of wheels.
pub(super) const TURRETS: [[Channel; 2]; 2] =
    [[Channel::Turret, Channel::Pitch], [Channel::Steer, Channel::Wheels]];

#[derive(Clone, Copy)]
pub(super) struct Clip {
    pub(super) id: ClipId,
    pub(super) seconds: f32,
    /// If not 0, one loop takes this much travel instead.
    pub(super) distance: f32,
    pub(super) weight: f32,
}

impl Clip {
    pub(super) fn of(model: &Model, name: &str) -> Option<Self> {
        // SAGE puts the skeleton's name first.
        let id = model.clip(name).or_else(|| model.clip(name.split_once('.')?.1))?;
        Some(Self { id, seconds: model.duration(id).max(1e-3), distance: 0.0, weight: 1.0 })
    }
}

pub(super) struct Look {
    pub(super) model: ModelId,
    /// Whether the state was written for another model, or for none.
    pub(super) is_fallback: bool,
    pub(super) clips: Vec<Clip>,
    pub(super) mode: Mode,
    /// Whether another clip is drawn when one ends.
    pub(super) idles: bool,
    pub(super) speed: Span,
    /// The progress that a clip starts at.
    pub(super) start: Span,
    pub(super) keeps_frame: bool,
    pub(super) rises: bool,
    pub(super) key: Option<String>,
    pub(super) waits_for: Option<String>,
    /// The art's own yaw and pitch of the first turret.
    pub(super) art_angles: [f32; 2],
    pub(super) has_second_turret: bool,
    /// The muzzles of each weapon slot, in the order they are used.
    pub(super) muzzles: [Vec<BoneId>; 3],
    pub(super) systems: Vec<(Anchor, SystemId)>,
}

impl Look {
    /// `bind` adds to the rig of real art.
    pub(super) fn new(
        state: &StateParams,
        model: ModelId,
        is_fallback: bool,
        bind: &dyn Fn(&Model, &mut Rig),
        setup: &mut Setup<'_>,
    ) -> Self {
        let art = &setup.models[model];
        let idles = state.animations.is_empty();
        let animations = if idles { &state.idle_animations } else { &state.animations };
        let clip = |it: &Animation| {
            Some(Clip { distance: it.distance, weight: it.weight, ..Clip::of(art, &it.name)? })
        };
        let muzzles = [0, 1, 2].map(|slot| {
            let named = [&state.fire_bones, &state.launch_bones].map(|it| bones(art, it, slot));
            let mut named = named.into_iter().filter(|bones| !is_fallback && !bones.is_empty());
            named.next().unwrap_or_else(|| art.numbered_bones("Muzzle"))
        });
        let systems = state
            .systems
            .iter()
            .filter_map(|(bone, system)| Some((Anchor::new(bone.clone(), Vec3::ZERO), (*system)?)));
        let mode = state.animation_mode.last().copied().unwrap_or_default();
        let lower = |key| name(key).map(str::to_ascii_lowercase);
        let is_art = |angle: &f32| !is_fallback && angle.is_finite();
        let mut look = Self {
            model,
            is_fallback,
            clips: animations.iter().filter_map(clip).collect(),
            mode,
            idles,
            speed: match state.animation_speed_factor_range {
                range if range == Span::default() => Span::of(1.0),
                range => range,
            },
            start: match () {
                () if state.has_flag("RANDOMSTART") => Span(0.0, 1.0),
                () if mode == Mode::Manual && state.has_flag("START_FRAME_LAST") => Span::of(1.0),
                () => Span::of(0.0),
            },
            keeps_frame: state.has_flag("MAINTAIN_FRAME_ACROSS_STATES"),
            rises: state.has_flag("ADJUST_HEIGHT_BY_CONSTRUCTION_PERCENT"),
            key: lower(&state.transition_key),
            waits_for: lower(&state.wait_for_state_to_finish_if_possible),
            art_angles: [state.turret_art_angle, state.turret_art_pitch]
                .map(|degrees| degrees.filter(is_art).unwrap_or(0.0).to_radians()),
            has_second_turret: !is_fallback && name(&state.alt_turret).is_some(),
            muzzles,
            systems: systems.collect(),
        };
        if !is_fallback {
            let mut rig = rig(state, art);
            bind(art, &mut rig);
            look.model = setup.models.rigged(model, &rig);
        }
        look
    }
}

pub(super) fn name(given: &Option<OptionalName>) -> Option<&str> {
    given.as_ref()?.0.as_deref()
}

/// The bones that the last line for a slot names.
fn bones(model: &Model, lines: &[(Slot, String)], slot: usize) -> Vec<BoneId> {
    let line = lines.iter().rfind(|(each, _)| *each as usize == slot);
    line.map(|(_, name)| model.numbered_bones(name)).unwrap_or_default()
}

/// The model's conventional rig, and what the state adds to it.
fn rig(state: &StateParams, model: &Model) -> Rig {
    let mut rig = model.rig().clone();
    let joints =
        [[&state.turret, &state.turret_pitch], [&state.alt_turret, &state.alt_turret_pitch]];
    for (names, channels) in joints.into_iter().zip(TURRETS) {
        for ((given, channel), motion) in
            names.into_iter().zip(channels).zip([Motion::Turn, Motion::Raise])
        {
            if let Some(bone) = name(given).and_then(|name| model.bone(name)) {
                rig.drive(bone, motion, channel);
            }
        }
    }
    // The name `None` forgets those before it.
    let mut runs = state.sub_objects.0.rsplit(|(name, _)| name.eq_ignore_ascii_case("None"));
    for (name, is_shown) in runs.next().unwrap_or_default() {
        match model.bone(name) {
            Some(bone) if *is_shown => rig.show(bone),
            Some(bone) => rig.hide(bone),
            None => continue,
        };
    }
    for slot in 0..3 {
        let barrels = |lines| bones(model, lines, slot).into_iter().zip(BARRELS.iter().cycle());
        for (bone, &(channel, _)) in barrels(&state.recoil_bones) {
            rig.drive(bone, Motion::Slide, channel);
        }
        for (bone, &(_, switch)) in barrels(&state.flashes) {
            rig.show_when(bone, switch);
        }
    }
    rig
}
