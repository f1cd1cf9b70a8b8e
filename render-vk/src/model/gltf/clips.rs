//! Samples a file's animations at even steps.

use glam::Vec4;
use gltf::animation::{Channel, Interpolation, Property};

use super::{Nodes, Result, Source, rotation, vector};
use crate::model::skeleton::{Clip, Key};

const STEPS_PER_SECOND: f32 = 30.0;
const MAX_SPANS: usize = 512;
/// The most placements in all of a model's clips.
const MAX_KEYS: usize = 1 << 20;

pub(super) fn read(source: &Source, nodes: &Nodes) -> Result<Vec<Clip>> {
    let bones = &nodes.skeleton.bones;
    let (mut clips, mut total) = (Vec::new(), 0);
    for animation in source.document.animations().take(usize::from(u16::MAX)) {
        let curves = animation.channels().filter_map(|channel| {
            let bone = nodes.bone(&channel.target().node())?;
            if channel.target().property() == Property::MorphTargetWeights {
                return None;
            }
            Some(Curve::read(source, &channel).map(|curve| (usize::from(bone.0), curve)))
        });
        let curves: Vec<_> = curves.collect::<Result<_>>()?;
        let ends = curves.iter().filter_map(|(_, curve)| curve.times.last().copied());
        let duration = ends.fold(0.0, f32::max);
        let name = animation.name().unwrap_or("").to_owned();
        let spans = (duration * STEPS_PER_SECOND).round() as usize;
        if spans > MAX_SPANS {
            source.warn(format!("the animation `{name}` is thinned to {MAX_SPANS} steps"));
        }
        let spans = spans.clamp(1, MAX_SPANS);
        if curves.len() > 3 * bones.len() {
            return Err(format!("the animation `{name}` moves a property twice"));
        }
        total += (spans + 1) * bones.len();
        if total > MAX_KEYS {
            return Err(format!("the animations have more than {MAX_KEYS} keys"));
        }
        let mut keys = Vec::new();
        for step in 0..=spans {
            let first = keys.len();
            keys.extend(bones.iter().map(|bone| Key::gliding(bone.rest)));
            let span = [step, step + 1].map(|step| duration * (step as f32 / spans as f32));
            for (bone, curve) in &curves {
                curve.apply(span, &mut keys[first + bone]);
            }
        }
        clips.push(Clip { name, duration, keys });
    }
    Ok(clips)
}

struct Curve {
    property: Property,
    interpolation: Interpolation,
    /// The time of each keyframe. There is at least one.
    times: Vec<f32>,
    /// One for each time, or for a spline three: the tangent in, the value and the tangent out.
    values: Vec<Vec4>,
}

impl Curve {
    fn read(source: &Source, channel: &Channel) -> Result<Self> {
        let sampler = channel.sampler();
        let interpolation = sampler.interpolation();
        let times = source.numbers::<1>(&sampler.input())?.into_flattened();
        let values: Vec<_> =
            source.numbers(&sampler.output())?.into_iter().map(Vec4::from).collect();
        let each = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || values.len() < each * times.len() || !times.is_sorted() {
            return Err("an animation's times are out of order, or outnumber its values".into());
        }
        Ok(Self { property: channel.target().property(), interpolation, times, values })
    }

    /// Sets the key that starts a span of time.
    fn apply(&self, [start, end]: [f32; 2], Key { placement, jumps }: &mut Key) {
        let value = self.sample(start);
        let [translation, turn, scale] = jumps;
        let jump = match self.property {
            Property::Translation => {
                placement.translation = vector(value.truncate().into());
                translation
            }
            Property::Rotation => {
                placement.rotation = rotation(value.into());
                turn
            }
            Property::Scale => {
                placement.scale = vector(value.truncate().into());
                scale
            }
            Property::MorphTargetWeights => return,
        };
        if self.interpolation == Interpolation::Step {
            let last = self.times[self.times.partition_point(|&key| key <= end).saturating_sub(1)];
            *jump = Key::jump_at(((last - start) / (end - start)).clamp(0.0, 1.0));
        }
    }

    fn sample(&self, time: f32) -> Vec4 {
        let passed = self.times.partition_point(|&key| key <= time);
        let (from, to) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let values = &self.values;
        match self.interpolation {
            Interpolation::Step => values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] =
                    [from, to].map(|key| glam::Quat::from_vec4(values[key].normalize_or(Vec4::W)));
                from.slerp(to, t).into()
            }
            Interpolation::Linear => values[from].lerp(values[to], t),
            Interpolation::CubicSpline => {
                let eased = values[3 * from + 1].lerp(values[3 * to + 1], t * t * (3.0 - 2.0 * t));
                let bend = values[3 * from + 2] * (1.0 - t) - values[3 * to] * t;
                eased + bend * span * t * (1.0 - t)
            }
        }
    }
}
