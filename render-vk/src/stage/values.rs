//! The kinds of value that the view's keys take.

use fastrand::Rng;
use glam::Vec3;
use phalanx_content::{Field, OptionalField, Problem, Reader, Words};

use crate::frame::Color;

/// The ways to draw a number that the original knows. Each is drawn evenly here.
const DISTRIBUTIONS: [&str; 6] =
    ["CONSTANT", "UNIFORM", "GAUSSIAN", "TRIANGULAR", "LOW_BIAS", "HIGH_BIAS"];

/// Two numbers between which one is drawn, and perhaps a distribution. One number stands for both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Span(pub(super) f32, pub(super) f32);

impl Span {
    pub(super) const fn of(number: f32) -> Self {
        Self(number, number)
    }

    #[inline]
    pub(super) fn draw(self, random: &mut Rng) -> f32 {
        self.at(random.f32())
    }

    #[inline]
    pub(super) fn at(self, share: f32) -> f32 {
        self.0 + (self.1 - self.0) * share
    }
}

impl Field for Span {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let least = reader.value(words)?;
        *self = Self(least, optional_number(words, reader).unwrap_or(least));
        let is_known = |word: &str| DISTRIBUTIONS.iter().any(|it| it.eq_ignore_ascii_case(word));
        if words.peek().is_some_and(is_known) {
            words.next();
        }
        Ok(())
    }
}

/// Takes the next word if it is a number.
pub(super) fn optional_number(words: &mut Words<'_>, reader: &mut Reader<'_>) -> Option<f32> {
    let number = reader.number(words.peek()?).ok()?;
    words.next();
    Some(number)
}

/// Three numbers, each with or without its label.
fn triple(
    words: &mut Words<'_>,
    labels: [&str; 3],
    reader: &mut Reader<'_>,
) -> Result<Vec3, Problem> {
    let mut numbers = Vec3::ZERO;
    for (axis, label) in labels.into_iter().enumerate() {
        let word = words.labelled(label).map_or_else(|| words.word("a number"), Ok)?;
        numbers[axis] = reader.number(word)?;
    }
    Ok(numbers)
}

/// `X:1 Y:2 Z:3`, or `1 2 3`.
#[derive(Clone, Copy, Default)]
pub(super) struct Xyz(pub(super) Vec3);

impl Field for Xyz {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0 = triple(words, ["X", "Y", "Z"], reader)?;
        Ok(())
    }
}

impl From<Xyz> for Vec3 {
    fn from(Xyz(vector): Xyz) -> Self {
        vector
    }
}

/// `R:255 G:128 B:0`, and perhaps `A:255`.
impl Field for Color {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let parts = triple(words, ["R", "G", "B"], reader)?;
        let alpha = words.labelled("A").map_or(Ok(255.0), |word| reader.number(word))?;
        self.0 = parts.extend(alpha).to_array().map(|part| part as u8);
        Ok(())
    }
}

/// Milliseconds in the file, and seconds once read.
#[derive(Clone, Copy, Default)]
pub(super) struct Millis(f32);

impl Field for Millis {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0.read(words, reader)
    }
}

impl From<Millis> for f32 {
    fn from(Millis(millis): Millis) -> Self {
        millis / 1000.0
    }
}

/// A name that may be `None`, where that differs from not giving the key.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct OptionalName(pub(super) Option<String>);

impl OptionalField for OptionalName {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        Ok(Some(Self(String::read_optional(words, reader)?)))
    }
}
