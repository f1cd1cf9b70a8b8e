//! The pack that is compiled into the program.

use crate::Layer;

macro_rules! pack {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../packs/skirmish/", $file)))),*]
    };
}

impl Layer {
    /// Our own pack: two factions with infantry, tanks and artillery. Its files are those of
    /// `packs/skirmish` in this crate.
    pub fn builtin() -> Self {
        let files = pack!(
            "chassis.ini",
            "cinder.ini",
            "meridian.ini",
            "remains.ini",
            "rules.ini",
            "shots.ini"
        );
        Self::memory("built-in", files)
    }
}
