//! Time and distance, and how content's units become amounts per tick.
//!
//! The conversions are used as `#[param(via = PerSecond)] speed: f32`.

use std::ops::Add;

use phalanx_content::{Field, OptionalField, Problem, Reader, Words};
use phalanx_ecs::State;

use super::math::Vec3;

use super::NameTable;

/// The size of a game's time and space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scale {
    /// How many ticks make a second, from 1 to 1,000.
    pub ticks_per_second: u32,
    /// The width of a map cell, about that of a small unit.
    pub cell: f32,
}

impl Scale {
    /// A scale. The default is 30 ticks a second and cells of 10.
    pub const fn new(ticks_per_second: u32, cell: f32) -> Self {
        Self { ticks_per_second, cell }
    }

    /// A duration, rounded up to whole ticks.
    pub fn milliseconds(self, milliseconds: u32) -> Ticks {
        let ticks = (u64::from(milliseconds) * u64::from(self.ticks_per_second)).div_ceil(1000);
        Ticks(ticks as u32)
    }

    /// An amount per second as an amount per tick.
    pub fn per_second(self, amount: f32) -> f32 {
        amount / self.ticks_per_second as f32
    }

    /// The scale of the content being read.
    pub fn of(reader: &mut Reader<'_>) -> Self {
        reader.context::<NameTable>().map(|name_table| name_table.scale).unwrap_or_default()
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::new(30, 10.0)
    }
}

/// A moment, counted in ticks from 0.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tick(pub u32);

impl Tick {
    /// Later than any tick that is run.
    pub const NEVER: Self = Self(u32::MAX);

    /// The time since an earlier tick, or none if that is later.
    #[inline]
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    #[inline]
    fn add(self, duration: Ticks) -> Self {
        Self(self.0.saturating_add(duration.0))
    }
}

/// A duration. Content gives it in milliseconds, which are rounded up.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u32);

impl Add for Ticks {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Ticks {
    /// Reads one word as milliseconds.
    pub fn parse(word: &str, reader: &mut Reader<'_>) -> Result<Self, Problem> {
        let milliseconds = reader.milliseconds(word)?;
        if milliseconds < 0 {
            return Err(Problem::warning(format!("the duration `{word}` is negative")));
        }
        let milliseconds = milliseconds.try_into().unwrap_or_else(|_| {
            reader.report(too_long(word, format_args!("{} ms", u32::MAX)));
            u32::MAX
        });
        Ok(Scale::of(reader).milliseconds(milliseconds))
    }
}

fn too_long(word: &str, used: std::fmt::Arguments<'_>) -> Problem {
    Problem::warning(format!("the duration `{word}` is too long, so {used} is used")).about(word)
}

impl Field for Ticks {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        *self = Self::parse(words.word("a duration in milliseconds")?, reader)?;
        Ok(())
    }
}

impl OptionalField for Ticks {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        Self::parse(words.word("a duration in milliseconds")?, reader).map(Some)
    }
}

/// A duration written in seconds, which is rounded down to whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seconds(pub Ticks);

impl Field for Seconds {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let word = words.word("a duration in seconds")?;
        let ticks = reader.seconds(word)? * Scale::of(reader).ticks_per_second as f32;
        if ticks < 0.0 {
            return Err(Problem::warning(format!("the duration `{word}` is negative")));
        }
        if ticks > u32::MAX as f32 {
            reader.report(too_long(word, format_args!("{} ticks", u32::MAX)));
        }
        self.0 = Ticks(ticks as u32);
        Ok(())
    }
}

impl From<Seconds> for Ticks {
    fn from(seconds: Seconds) -> Self {
        seconds.0
    }
}

macro_rules! conversions {
    ($($(#[$doc:meta])* $unit:ident = |$value:ident, $scale:pat_param| $converted:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct $unit(pub f32);

        impl Field for $unit {
            fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
                let ($value, $scale) = (reader.number(words.word("a number")?)?, Scale::of(reader));
                self.0 = $converted;
                Ok(())
            }
        }

        impl From<$unit> for f32 {
            fn from(value: $unit) -> Self {
                value.0
            }
        }

        impl From<$unit> for Option<f32> {
            fn from(value: $unit) -> Self {
                Some(value.0)
            }
        }
    )*};
}

conversions! {
    /// A percentage, with or without its sign, as a fraction.
    Percent = |value, _| value / 100.0;
    /// An amount per second, as an amount per tick.
    PerSecond = |value, scale| scale.per_second(value);
    /// An amount per second squared, as an amount per tick squared.
    PerSecondSquared = |value, scale| scale.per_second(scale.per_second(value));
    /// Degrees, as radians.
    Degrees = |value, _| value.to_radians();
    /// Degrees per second, as radians per tick.
    DegreesPerSecond = |value, scale| scale.per_second(value.to_radians());
}

/// A vector written as `X:1 Y:2 Z:3`. A coordinate that is left out is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coordinates(pub Vec3);

impl Field for Coordinates {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let [x, y, z] = ["X", "Y", "Z"].map(|axis| Some(reader.number(words.labelled(axis)?)));
        if x.is_none() && y.is_none() && z.is_none() {
            return Err(Problem::error("expected coordinates such as `X:1 Y:2 Z:3`"));
        }
        self.0 = Vec3::new(x.unwrap_or(Ok(0.0))?, y.unwrap_or(Ok(0.0))?, z.unwrap_or(Ok(0.0))?);
        Ok(())
    }
}

impl From<Coordinates> for Vec3 {
    fn from(coordinates: Coordinates) -> Self {
        coordinates.0
    }
}
