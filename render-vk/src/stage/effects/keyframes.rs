//! A particle's colour over its life.

use glam::{Vec3, Vec4};
use phalanx_content::{Entry, Key, Params, Problem, Reader};

use crate::frame::{Blend, Color};
use crate::stage::values::{Span, optional_number};

const COLORS: [&str; 8] =
    ["Color1", "Color2", "Color3", "Color4", "Color5", "Color6", "Color7", "Color8"];
const ALPHAS: [&str; 8] =
    ["Alpha1", "Alpha2", "Alpha3", "Alpha4", "Alpha5", "Alpha6", "Alpha7", "Alpha8"];
const STEPS: usize = 64;
/// What is darker or clearer than this, out of 255, has faded out.
const FAINTEST: u8 = 3;

/// `Color1` to `Color8` and `Alpha1` to `Alpha8`: values from 0 to 1, each with its frame.
#[derive(Clone, Debug)]
pub(in crate::stage) struct Keyframes {
    colors: [(Vec3, f32); 8],
    alphas: [(Vec3, f32); 8],
}

impl Params for Keyframes {
    fn blank() -> Self {
        Self { colors: [(Vec3::ONE, 0.0); 8], alphas: [(Vec3::ONE, 0.0); 8] }
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let place = |keys: [&str; 8]| keys.iter().position(|&key| key == entry.key());
        let (slot, is_color) = match place(COLORS) {
            Some(index) => (&mut self.colors[index], true),
            None => (&mut self.alphas[place(ALPHAS)?], false),
        };
        Some(reader.line(entry, |words, reader| {
            let value = if is_color {
                let Color([r, g, b, _]) = reader.value(words)?;
                Vec3::from([r, g, b].map(f32::from)) / 255.0
            } else {
                Vec3::splat(reader.value::<Span>(words)?.at(0.5))
            };
            *slot = (value, optional_number(words, reader).unwrap_or(0.0));
            Ok(())
        }))
    }

    fn keys() -> Vec<Key> {
        let key = |doc| move |name| Key { name, used: true, art: true, doc, children: Vec::new() };
        let colors = COLORS.map(key("A colour, and the frame in which it is reached."));
        let alphas = ALPHAS.map(key("A range of opacities, and the frame in which it is reached."));
        colors.into_iter().chain(alphas).collect()
    }
}

impl Keyframes {
    /// `change` is added to the colour in each frame, and `tint` multiplies it.
    pub(super) fn ramp(&self, blend: Blend, change: f32, tint: Vec4, lifetime: f32) -> Ramp {
        let [colors, alphas] = [&self.colors, &self.alphas].map(|keys| {
            let count = 1 + keys[1..].iter().take_while(|(_, frame)| *frame > 0.0).count();
            &keys[..count]
        });
        Ramp::new(blend, lifetime, |frame| {
            let alpha = if blend == Blend::ALPHA { sample(alphas, frame).x } else { 1.0 };
            (sample(colors, frame) + change * frame).min(Vec3::ONE).extend(alpha) * tint
        })
    }
}

/// The value between the keys around a time.
pub(in crate::stage) fn sample<T>(keys: &[(T, f32)], time: f32) -> T
where
    T: Copy + Default + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let next = keys.iter().position(|&(_, at)| at > time).unwrap_or(keys.len());
    match (keys[..next].last(), keys.get(next)) {
        (Some(&(from, start)), Some(&(to, end))) => {
            let share = (time - start) / (end - start);
            from * (1.0 - share) + to * share
        }
        (Some(&(only, _)), None) | (None, Some(&(only, _))) => only,
        (None, None) => T::default(),
    }
}

/// Colours at even steps, so that a particle finds its own with no search.
#[derive(Clone, Debug, Default)]
pub(in crate::stage) struct Ramp {
    colors: Vec<Color>,
    steps_per_frame: f32,
    /// The frame from which nothing is left to see.
    pub(super) end: f32,
}

impl Ramp {
    /// Samples the colour and opacity, each from 0 to 1, over a life of so many frames.
    pub(in crate::stage) fn new(blend: Blend, lifetime: f32, at: impl Fn(f32) -> Vec4) -> Self {
        let bake = |frames: f32| -> Vec<_> {
            let color = |step: usize| at(step as f32 * frames / STEPS as f32) * 255.0;
            (0..=STEPS).map(|step| Color(color(step).to_array().map(|part| part as u8))).collect()
        };
        let shows = |&Color([red, green, blue, alpha]): &Color| {
            alpha >= FAINTEST && (blend != Blend::ADDITIVE || red.max(green).max(blue) >= FAINTEST)
        };
        let visible = bake(lifetime).iter().rposition(shows).map_or(1, |last| last + 1);
        let end = lifetime * visible.min(STEPS) as f32 / STEPS as f32;
        Self { colors: bake(end), steps_per_frame: STEPS as f32 / end, end }
    }

    #[inline]
    pub(super) fn at(&self, frame: f32) -> Color {
        let step = ((frame * self.steps_per_frame) as usize).min(STEPS);
        self.colors.get(step).copied().unwrap_or_default()
    }
}
