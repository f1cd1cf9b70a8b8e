//! Turrets.

use phalanx_core::Scale;
use phalanx_core::math::{self, Turn};
use phalanx_core::prelude::*;
use phalanx_core::units::{Degrees, DegreesPerSecond};

use super::slot::{BySlot, Slot};
use crate::model::key_set::Keys;
use crate::model::{condition, status};

/// Where a turret points.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// A unit vector in the hull's frame.
    pub yaw: Vec2,
    /// A unit vector whose y is up.
    pub pitch: Vec2,
}

impl Default for Aim {
    fn default() -> Self {
        Self { yaw: Vec2::X, pitch: Vec2::X }
    }
}

/// The part that holds an object's `Turret` and `AltTurret`, for the view.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub struct Turrets(pub [Aim; 2]);

impl Part for Turrets {
    fn carry_over(&mut self, _: &Self, new_start: &Self) {
        *self = *new_start;
    }
}

/// A `Turret` block.
#[derive(Params, Clone)]
#[params(unused = "MinIdleScanAngle MaxIdleScanAngle MinIdleScanInterval MaxIdleScanInterval")]
#[params(unused = "FiresWhileTurning")]
pub(crate) struct Turret {
    /// The slots that it aims. By default, all.
    #[param(repeat)]
    controlled_weapon_slots: Vec<Keys<Slot>>,
    /// How fast it turns. At 0, the hull turns instead.
    #[param(via = DegreesPerSecond)]
    turret_turn_rate: Option<f32>,
    /// How fast it pitches.
    #[param(via = DegreesPerSecond)]
    turret_pitch_rate: Option<f32>,
    /// Whether it must reach its pitch before it fires.
    allows_pitch: bool,
    /// Above 0, the pitch that it always fires at.
    #[param(via = Degrees)]
    fire_pitch: f32,
    /// The lowest that it can pitch.
    #[param(via = Degrees)]
    min_physical_pitch: f32,
    /// How much higher it aims at a target at full range.
    #[param(via = Degrees)]
    ground_unit_pitch: f32,
    /// Its direction at rest.
    #[param(via = Degrees)]
    natural_turret_angle: f32,
    /// Its pitch at rest.
    #[param(via = Degrees)]
    natural_turret_pitch: f32,
    /// How long it waits before it returns to rest.
    recenter_time: Option<Ticks>,
    /// A slot, and how far off still counts as aimed for it.
    turret_fire_angle_sweep: BySlot<Degrees>,
    /// A slot, and what its turn rate is multiplied by while that sweeps to and fro.
    #[param(default = BySlot([1.0; 3]))]
    turret_sweep_speed_modifier: BySlot<f32>,
    /// Whether it is off until deploying or a battle plan switches it on.
    initially_disabled: bool,
}

/// A turret, ready for use.
#[derive(Clone)]
pub(crate) struct Mount {
    keys: Turret,
    turn: Turn,
    tilt: Turn,
    tolerances: [Turn; 3],
    /// For each slot that sweeps, the angle that it covers in a tick.
    sweep_rates: [Option<f32>; 3],
    lowest: Vec2,
    pub(crate) rest: Aim,
    pub(crate) recenter_time: Ticks,
}

impl Mount {
    fn new(keys: &Turret, scale: Scale) -> Self {
        let usual = scale.per_second(17f32.to_radians());
        let tilt = keys.turret_pitch_rate.unwrap_or(usual);
        Self {
            turn: Turn::new(keys.turret_turn_rate.unwrap_or(usual)),
            tilt: Turn::new(if tilt > 0.0 { tilt } else { f32::MAX }),
            tolerances: keys
                .turret_fire_angle_sweep
                .0
                .map(|sweep| Turn::new(sweep.0.max(2f32.to_radians()))),
            sweep_rates: [0, 1, 2].map(|slot| {
                let rate = keys.turret_turn_rate.unwrap_or(usual)
                    * keys.turret_sweep_speed_modifier.0[slot];
                Some(rate)
                    .filter(|&rate| rate > 0.0 && keys.turret_fire_angle_sweep.0[slot].0 > 0.0)
            }),
            lowest: math::direction(keys.min_physical_pitch),
            rest: Aim {
                yaw: math::direction(keys.natural_turret_angle),
                pitch: math::direction(keys.natural_turret_pitch),
            },
            recenter_time: keys.recenter_time.unwrap_or(scale.milliseconds(2000)),
            keys: keys.clone(),
        }
    }

    pub(crate) fn turns(&self) -> bool {
        self.keys.turret_turn_rate.is_none_or(|rate| rate > 0.0)
    }

    /// The aim for a target, given in the hull's frame. `share` is its distance over the range.
    #[inline]
    pub(crate) fn wanted(&self, now: Aim, target: Vec3, share: f32) -> Aim {
        let distance = target.truncate().length();
        let yaw =
            if distance > 0.0 && self.turns() { target.truncate() / distance } else { now.yaw };
        let keys = &self.keys;
        let pitch = if !keys.allows_pitch {
            now.pitch
        } else if keys.fire_pitch > 0.0 {
            math::direction(keys.fire_pitch)
        } else {
            let elevation = Vec2::new(distance, target.z).normalize_or(Vec2::X);
            let elevation = if elevation.y < self.lowest.y { self.lowest } else { elevation };
            if keys.ground_unit_pitch == 0.0 {
                elevation
            } else {
                elevation.rotate(math::direction(keys.ground_unit_pitch * share))
            }
        };
        Aim { yaw, pitch }
    }

    /// Moves for some ticks, and tells whether it has got there.
    #[inline]
    pub(crate) fn swing(&self, aim: &mut Aim, wanted: Aim, ticks: u32) -> bool {
        for _ in 0..ticks {
            *aim = Aim {
                yaw: self.turn.towards(aim.yaw, wanted.yaw),
                pitch: self.tilt.towards(aim.pitch, wanted.pitch),
            };
            if *aim == wanted {
                return true;
            }
        }
        false
    }

    /// Like [`swing`](Self::swing), for a turret that is firing. One that sweeps goes from side to side
    /// of its target, at the speed for that.
    #[inline]
    pub(crate) fn sweep(
        &self,
        aim: &mut Aim,
        wanted: Aim,
        slot: usize,
        ticks: u32,
        now: Tick,
    ) -> bool {
        let Some(rate) = self.sweep_rates[slot] else { return self.swing(aim, wanted, ticks) };
        let half = 0.9 * self.keys.turret_fire_angle_sweep.0[slot].0;
        let crossing = ((2.0 * half / rate) as u32).max(1);
        let side = if (now.0 / crossing).is_multiple_of(2) { half } else { -half };
        let (turn, yaw) = (Turn::new(rate), math::direction(side).rotate(wanted.yaw));
        for _ in 0..ticks {
            *aim = Aim {
                yaw: turn.towards(aim.yaw, yaw),
                pitch: self.tilt.towards(aim.pitch, wanted.pitch),
            };
        }
        false
    }

    #[inline]
    pub(crate) fn is_aimed(&self, aim: Aim, wanted: Aim, slot: usize) -> bool {
        self.tolerances[slot].spans(aim.yaw, wanted.yaw)
            && self.tolerances[slot].spans(aim.pitch, wanted.pitch)
    }

    pub(crate) fn pitches(&self) -> bool {
        self.keys.allows_pitch
    }
}

/// The facet through which an AI class tells the weapons of its turrets.
#[derive(Clone, Default)]
pub(crate) struct Mounts {
    pub(crate) turrets: Vec<Mount>,
    /// For each slot, the turret that aims it.
    pub(crate) of_slot: [Option<usize>; 3],
    pub(crate) linked: bool,
}

impl Mounts {
    pub(crate) fn new<'a>(
        turrets: impl Iterator<Item = &'a Turret>,
        linked: bool,
        scale: Scale,
    ) -> Self {
        let turrets: Vec<_> = turrets.take(2).map(|keys| Mount::new(keys, scale)).collect();
        let mut of_slot = [None; 3];
        for (index, turret) in turrets.iter().enumerate().rev() {
            let lines = &turret.keys.controlled_weapon_slots;
            for slot in [Slot::Primary, Slot::Secondary, Slot::Tertiary] {
                if lines.is_empty() || lines.iter().any(|line| line.has(slot)) {
                    of_slot[slot as usize] = Some(index);
                }
            }
        }
        Self { turrets, of_slot, linked }
    }

    /// A bit for each slot whose turret, or whose lack of one, passes a test.
    fn slots(&self, test: impl Fn(Option<&Mount>) -> bool) -> u8 {
        (0..3)
            .filter(|&slot| test(self.of_slot[slot].map(|index| &self.turrets[index])))
            .map(|slot| 1 << slot)
            .sum()
    }

    /// A bit for each slot that the hull must aim.
    pub(crate) fn hull_slots(&self) -> u8 {
        self.slots(|mount| !mount.is_some_and(Mount::turns))
    }

    /// A bit for each slot whose turret is off at first.
    pub(crate) fn initially_disabled(&self) -> u8 {
        self.slots(|mount| mount.is_some_and(|it| it.keys.initially_disabled))
    }

    /// Turns all turrets towards rest for a tick, and tells whether they are there.
    pub(crate) fn center(&self, aims: &mut Turrets) -> bool {
        let mut are_at_rest = true;
        for (mount, aim) in self.turrets.iter().zip(&mut aims.0) {
            are_at_rest &= mount.swing(aim, mount.rest, 1);
        }
        are_at_rest
    }
}

/// The facet of a template that fires only while it is DEPLOYED.
#[derive(Clone, Copy)]
pub(crate) struct Deploys {
    pub(crate) stows_turrets: bool,
}

impl Deploys {
    /// Whether the weapons must leave the turrets alone.
    pub(crate) fn holds_turrets(self, flags: &Flags<Status>, looks: &Flags<Condition>) -> bool {
        !flags.has(status::DEPLOYED) && (self.stows_turrets || looks.has(condition::DEPLOYED))
    }
}
