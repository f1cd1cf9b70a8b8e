//! `W3DTankDraw`, `W3DTruckDraw` and their kin: a model whose treads and wheels move.

use glam::{Vec2, Vec3};
use phalanx_content::Params;
use phalanx_snapshot::Cue;

use super::model_draw::{ModelDraw, ModelDrawState, ModelParams};
use super::stand_in::kind;
use crate::frame::{Channel, Color, Mark, MarkShape};
use crate::model::{Kind, Model, ModelId, Motion, Rig};
use crate::stage::{Anchor, Context, Drawable, Emitter, Pass, Setup, Spot, SystemId, ViewModule};

/// It raises no dust below this speed.
const CREEP: f32 = 3.0;
const MOST_STEER: f32 = 0.5;
const TRACK_LENGTH: f32 = 9.0;
const TRACK_SECONDS: f32 = 12.0;

/// A model draw with treads and wheels, which run exactly as far as the vehicle moves.
#[derive(Params)]
#[params(unused = "TreadAnimationRate TreadDriveSpeedFraction TreadPivotSpeedFraction")]
#[params(unused = "PowerslideRotationAddition CabBone TrailerBone CabRotationMultiplier")]
#[params(unused = "TrailerRotationMultiplier RotationDamping")]
pub(super) struct VehicleParams {
    #[param(flatten)]
    model: ModelParams,
    left_front_tire_bone: Option<String>,
    right_front_tire_bone: Option<String>,
    mid_left_front_tire_bone: Option<String>,
    mid_right_front_tire_bone: Option<String>,
    mid_left_mid_tire_bone: Option<String>,
    mid_right_mid_tire_bone: Option<String>,
    mid_left_rear_tire_bone: Option<String>,
    mid_right_rear_tire_bone: Option<String>,
    left_rear_tire_bone: Option<String>,
    right_rear_tire_bone: Option<String>,
    /// Radians that the wheels turn for each unit of travel.
    #[param(default = 0.45)]
    tire_rotation_multiplier: f32,
    /// Runs behind the left tread while it moves.
    tread_debris_left: Option<SystemId>,
    /// Runs behind the right tread while it moves.
    tread_debris_right: Option<SystemId>,
    /// Runs while it moves.
    dust: Option<SystemId>,
    /// Runs while it gathers speed.
    dirt_spray: Option<SystemId>,
    /// Runs while it moves and turns.
    powerslide_spray: Option<SystemId>,
}

pub(super) struct VehicleDraw {
    model: ModelDraw,
    turn_per_distance: f32,
    leaves_tracks: bool,
    /// Each with where it is, as a share of the half length and the half width.
    sprays: [(Option<SystemId>, Vec2); 5],
}

#[derive(Default)]
pub(super) struct VehicleState {
    showing: ModelDrawState,
    treads: [f32; 2],
    wheels: f32,
    steer: f32,
    /// The speed of a moment ago.
    recent_speed: f32,
    /// The travel since the last track mark.
    untracked: f32,
    emitters: [Emitter; 5],
}

impl ViewModule for VehicleDraw {
    type Params = VehicleParams;
    type State = VehicleState;
    const PASS: Pass = Pass::Draw;

    fn new(params: VehicleParams, setup: &mut Setup<'_>) -> Self {
        let steered = [
            &params.left_front_tire_bone,
            &params.right_front_tire_bone,
            &params.mid_left_front_tire_bone,
            &params.mid_right_front_tire_bone,
        ];
        let others = [
            &params.mid_left_mid_tire_bone,
            &params.mid_right_mid_tire_bone,
            &params.mid_left_rear_tire_bone,
            &params.mid_right_rear_tire_bone,
            &params.left_rear_tire_bone,
            &params.right_rear_tire_bone,
        ];
        let bind = |model: &Model, rig: &mut Rig| {
            let find = |name: &&Option<String>| model.bone(name.as_ref()?);
            for bone in steered.iter().filter_map(find) {
                rig.drive(bone, Motion::Turn, Channel::Steer);
            }
            for bone in steered.iter().chain(&others).filter_map(find) {
                rig.drive(bone, Motion::Roll, Channel::Wheels);
            }
        };
        let kind = match kind(setup) {
            Kind::Tank | Kind::Prop if steered[0].is_some() => Kind::Truck,
            other => other,
        };
        let rear = |side| Vec2::new(-0.8, side);
        Self {
            model: ModelDraw::with(&params.model, kind, &bind, setup),
            turn_per_distance: params.tire_rotation_multiplier,
            leaves_tracks: params.model.track_marks.is_some(),
            sprays: [
                (params.tread_debris_left, rear(0.8)),
                (params.tread_debris_right, rear(-0.8)),
                (params.dust, rear(0.0)),
                (params.dirt_spray, rear(0.0)),
                (params.powerslide_spray, rear(0.0)),
            ],
        }
    }

    fn frame(&self, state: &mut VehicleState, drawable: &mut Drawable, cx: &mut Context<'_>) {
        let Some(place) = self.model.draw(&mut state.showing, drawable, cx) else { return };
        let (speed, turn, elapsed) = (drawable.forward_speed(), drawable.turn_rate, cx.elapsed());
        let sideways = turn * drawable.extent.y;
        let ease = (6.0 * elapsed).min(1.0);
        state.treads[0] += (speed - sideways) * elapsed;
        state.treads[1] += (speed + sideways) * elapsed;
        state.wheels += speed * self.turn_per_distance * elapsed;
        state.steer +=
            ((turn * speed.signum()).clamp(-MOST_STEER, MOST_STEER) - state.steer) * ease;
        state.recent_speed += (speed - state.recent_speed) * ease;

        let pose = &mut cx.frame.instances[place].pose;
        [pose[Channel::LeftTread], pose[Channel::RightTread]] = state.treads;
        if !self.model.has_second_turret() {
            [pose[Channel::Wheels], pose[Channel::Steer]] = [state.wheels, state.steer];
        }
        if speed.abs() > CREEP {
            self.spray(state, drawable, speed, cx);
            self.leave_tracks(state, drawable, speed.abs() * elapsed, cx);
        }
    }

    fn distant(&self) -> Option<ModelId> {
        self.model.distant()
    }

    fn cue(
        &self,
        state: &mut VehicleState,
        cue: &Cue,
        spot: &mut Spot,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) {
        self.model.cue(&mut state.showing, cue, spot, drawable, cx);
    }
}

impl VehicleDraw {
    pub(super) fn implicit(model: ModelDraw) -> Self {
        let turn_per_distance = VehicleParams::blank().tire_rotation_multiplier;
        Self { model, turn_per_distance, leaves_tracks: true, sprays: Default::default() }
    }

    fn spray(
        &self,
        state: &mut VehicleState,
        drawable: &Drawable,
        speed: f32,
        cx: &mut Context<'_>,
    ) {
        let running =
            [true, true, true, speed > state.recent_speed + 1.0, drawable.turn_rate.abs() > 0.5];
        for (((system, at), emitter), runs) in
            self.sprays.iter().zip(&mut state.emitters).zip(running)
        {
            if let Some(system) = system.filter(|_| runs) {
                let offset = (*at * drawable.extent.truncate()).extend(0.5) / drawable.scale;
                cx.emit(system, emitter, drawable, &Anchor::new(None, offset));
            }
        }
    }

    fn leave_tracks(
        &self,
        state: &mut VehicleState,
        drawable: &Drawable,
        travel: f32,
        cx: &mut Context<'_>,
    ) {
        state.untracked += travel;
        if self.leaves_tracks && state.untracked >= TRACK_LENGTH {
            state.untracked %= TRACK_LENGTH;
            let mark = Mark {
                position: drawable.position.truncate().into(),
                radii: [0.55 * TRACK_LENGTH, drawable.extent.y],
                heading: (drawable.rotation * Vec3::X).truncate().normalize_or(Vec2::X).into(),
                color: Color::rgb(58, 48, 34).with_alpha(90),
                shape: MarkShape::TRACKS,
            };
            cx.effects.traces.stain(mark, TRACK_SECONDS);
        }
    }
}
