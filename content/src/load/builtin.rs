//! The pack that is compiled into the program.

use super::layer::Layer;

macro_rules! pack {
    ($($file:literal),*) => {
        [$(($file, include_str!(concat!("../../packs/skirmish/", $file)))),*]
    };
}

impl Layer {
    /// Our own pack: two factions with bases, infantry, vehicles and aircraft. Its files are those
    /// of `packs/skirmish` in this crate, and they need the classes and the dialect of `phalanx-rts`.
    pub fn builtin() -> Self {
        let files = pack!(
            "aircraft.ini",
            "buttons.ini",
            "chassis.ini",
            "cinder.ini",
            "cinder_base.ini",
            "doctrines.ini",
            "effects.ini",
            "meridian.ini",
            "meridian_base.ini",
            "remains.ini",
            "rules.ini",
            "shots.ini",
            "structures.ini",
            "trucks.ini"
        );
        Self::memory("built-in", files)
    }
}
