//! Effects that follow from their age alone: streaks of light, pulses and stains.

use std::collections::VecDeque;

use glam::Vec3;

use super::list::LightPulse;
use crate::frame::{Beam, Color, Frame, Light, Mark};
use crate::stage::frustum::Frustum;

const MOST_STREAKS: usize = 4096;
const MOST_PULSES: usize = 256;
const MOST_STAINS: usize = 2048;

/// A line that flies from one point to another, or joins them for a while.
#[derive(Clone, Copy)]
pub(super) struct Streak {
    pub(super) from: Vec3,
    pub(super) to: Vec3,
    /// Its speed and its length, if it flies.
    pub(super) flight: Option<[f32; 2]>,
    pub(super) seconds: f32,
    pub(super) width: f32,
    pub(super) color: Color,
}

/// Each comes with the time that it began.
#[derive(Default)]
pub(in crate::stage) struct Traces {
    streaks: Vec<(Streak, f32)>,
    pulses: Vec<(LightPulse, Vec3, f32)>,
    /// Scorches, and tracks. Each has the seconds that it lasts.
    stains: [VecDeque<(Mark, f32, f32)>; 2],
    pub(super) time: f32,
}

impl Traces {
    pub(super) fn streak(&mut self, streak: Streak) {
        if self.streaks.len() < MOST_STREAKS {
            self.streaks.push((streak, self.time));
        }
    }

    pub(super) fn pulse(&mut self, pulse: LightPulse, at: Vec3) {
        if self.pulses.len() < MOST_PULSES {
            // A light on the ground would only graze it.
            self.pulses.push((pulse, at + Vec3::Z * pulse.radius * 0.2, self.time));
        }
    }

    /// The oldest of the same shape makes way if there are too many.
    pub(in crate::stage) fn stain(&mut self, mark: Mark, seconds: f32) {
        let stains = &mut self.stains[usize::from(mark.shape == crate::frame::MarkShape::SCORCH)];
        if stains.len() == MOST_STAINS {
            stains.pop_front();
        }
        stains.push_back((mark, seconds, self.time));
    }

    pub(super) fn finish(&mut self, frame: &mut Frame, frustum: &Frustum) {
        let time = self.time;
        self.streaks.retain(|(streak, began)| time - began < streak.seconds);
        frame.beams.extend(self.streaks.iter().map(|(streak, began)| streak.beam(time - began)));

        self.pulses.retain(|(it, _, began)| time - began < it.increase_time + it.decrease_time);
        frame.lights.extend(self.pulses.iter().map(|&(pulse, position, began)| {
            let strength = match time - began - pulse.increase_time {
                early if early < 0.0 => 1.0 + early / pulse.increase_time,
                late => (1.0 - late / pulse.decrease_time).powi(2),
            };
            let color = pulse.color.to_linear() * pulse.brightness * strength;
            Light { position, radius: pulse.radius, color, casts_shadows: pulse.cast_shadows }
        }));

        for stains in &mut self.stains {
            stains.retain(|(_, seconds, began)| time - began < *seconds);
            for &(mark, seconds, began) in &*stains {
                let at = glam::Vec2::from(mark.position);
                let height = frame.ground.as_ref().map_or(0.0, |ground| ground.height(at));
                if frustum.shows_effect(at.extend(height)) {
                    let left = (3.0 * (1.0 - (time - began) / seconds)).min(1.0);
                    frame.marks.push(Mark { color: faded(mark.color, left), ..mark });
                }
            }
        }
    }
}

impl Streak {
    fn beam(&self, age: f32) -> Beam {
        let Self { from, to, width, color, .. } = *self;
        let (ends, colors) = match self.flight {
            Some([speed, length]) => {
                let at = |distance: f32| from.move_towards(to, distance.max(0.0));
                ([at(speed * age), at(speed * age + length)], [color.with_alpha(0), color])
            }
            None => ([from, to], [faded(color, 1.0 - age / self.seconds); 2]),
        };
        let ([from, to], [from_color, to_color]) = (ends.map(Into::into), colors);
        Beam { from, to, width, brightness: 3.0, from_color, to_color }
    }
}

fn faded(color: Color, share: f32) -> Color {
    color.with_alpha((f32::from(color.0[3]) * share) as u8)
}
