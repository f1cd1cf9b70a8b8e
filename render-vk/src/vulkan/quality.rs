//! How much work goes into a picture.

use std::fmt;
use std::str::FromStr;

use ash::vk;

use super::Options;

/// A level of detail for the whole picture. Its name in lower case parses to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// Few pixels, plain ground, coarse shadows and no bloom. It suits a CPU.
    Low,
    /// No antialiasing, and only the sun casts shadows. It suits a GPU that is built into a CPU.
    Medium,
    /// Everything. It suits a graphics card.
    High,
}

/// The text is not the name of a [`Quality`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected low, medium or high")]
#[non_exhaustive]
pub struct UnknownQuality;

impl Quality {
    /// Every level, from the lowest.
    pub const ALL: &[Self] = &[Self::Low, Self::Medium, Self::High];

    pub(super) fn for_device(kind: vk::PhysicalDeviceType) -> Self {
        match kind {
            vk::PhysicalDeviceType::CPU => Self::Low,
            vk::PhysicalDeviceType::DISCRETE_GPU => Self::High,
            _ => Self::Medium,
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        })
    }
}

impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(text: &str) -> Result<Self, UnknownQuality> {
        let is_named = |level: &Self| level.to_string().eq_ignore_ascii_case(text);
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownQuality)
    }
}

/// What a level and the other options come to.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub samples: vk::SampleCountFlags,
    pub shadow_size: u32,
    pub has_lamp_shadows: bool,
    pub has_ground_shadows: bool,
    pub has_bloom: bool,
    /// Whether the shaders are those that were compiled with `SIMPLE`.
    pub is_simple: bool,
    /// How wide the cells of the ground's mesh look, in the scene's pixels.
    pub cell_pixels: f32,
    most_pixels: f32,
}

impl Settings {
    pub(super) fn new(quality: Quality, options: &Options) -> Self {
        let (most_pixels, shadow_size, cell_pixels) = match quality {
            Quality::Low => (800.0 * 450.0, 1024, 28.0),
            Quality::Medium => (1920.0 * 1200.0, 2048, 14.0),
            Quality::High => (f32::INFINITY, u32::MAX, 14.0),
        };
        let is_high = quality == Quality::High;
        let samples = if is_high && options.antialiasing { 4 } else { 1 };
        Self {
            samples: vk::SampleCountFlags::from_raw(samples),
            shadow_size: options.shadow_size.min(shadow_size),
            has_lamp_shadows: is_high,
            has_ground_shadows: quality > Quality::Low,
            has_bloom: quality > Quality::Low,
            is_simple: quality == Quality::Low,
            cell_pixels,
            most_pixels,
        }
    }

    /// The size at which the scene is drawn, before it is stretched over a target of this size.
    pub(super) fn drawn_size(&self, target: [u32; 2]) -> [u32; 2] {
        let scale = (self.most_pixels / (target[0] as f32 * target[1] as f32)).sqrt().min(1.0);
        target.map(|side| ((side as f32 * scale).round() as u32).max(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_follows_the_kind_of_device() {
        use vk::PhysicalDeviceType as Kind;
        let kinds = [Kind::CPU, Kind::INTEGRATED_GPU, Kind::DISCRETE_GPU];
        assert_eq!(kinds.map(Quality::for_device), Quality::ALL);
    }

    #[test]
    fn only_a_large_target_is_drawn_smaller() {
        let size = |level, size| Settings::new(level, &Options::default()).drawn_size(size);
        assert_eq!(size(Quality::Low, [1600, 900]), [800, 450]);
        assert_eq!(size(Quality::Low, [640, 480]), [640, 480]);
        assert_eq!(size(Quality::Medium, [3840, 2400]), [1920, 1200]);
        assert_eq!(size(Quality::High, [8192, 8192]), [8192, 8192]);
    }

    #[test]
    fn a_level_is_parsed_from_its_name() {
        assert_eq!("Medium".parse(), Ok(Quality::Medium));
        assert_eq!("ultra".parse::<Quality>(), Err(UnknownQuality));
    }
}
