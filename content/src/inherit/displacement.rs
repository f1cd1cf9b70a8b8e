//! When a module of `DefaultThingTemplate` gives way to one that an `Object` declares.

use crate::template::Protection;
use crate::{Entry, ModuleSource};

/// The one inheritable module that is displaced, from objects that cannot gain the rank it needs.
const VETERAN_HEALING: &str = "ModuleTag_DefaultAutoHealBehavior";

bitflags::bitflags! {
    /// The `KindOf` flags that displacement asks about.
    #[derive(Clone, Copy, Default)]
    struct Kinds: u32 {
        const SCORE = 1;
        const VEHICLE = 1 << 1;
        const INFANTRY = 1 << 2;
        const PORTABLE_STRUCTURE = 1 << 3;
        const AIRCRAFT = 1 << 4;
        const STRUCTURE = 1 << 5;
        const BOAT = 1 << 6;
        const INERT = 1 << 7;
        const SHRUBBERY = 1 << 8;
        const OPTIMIZED_TREE = 1 << 9;
        const DRAWABLE_ONLY = 1 << 10;
        const MOB_NEXUS = 1 << 11;
        const IGNORED_IN_GUI = 1 << 12;
        const CLEARED_BY_BUILD = 1 << 13;
        const DEFENSIVE_WALL = 1 << 14;
        const BALLISTIC_MISSILE = 1 << 15;
        const SUPPLY_SOURCE = 1 << 16;
        const BRIDGE = 1 << 17;
        const LANDMARK_BRIDGE = 1 << 18;
        const BRIDGE_TOWER = 1 << 19;
    }
}

impl Kinds {
    /// Whether it has one of the flags of a ground unit, and none of the others.
    fn is_ground_unit(self) -> bool {
        let unit = Self::SCORE | Self::VEHICLE | Self::INFANTRY | Self::PORTABLE_STRUCTURE;
        !self.is_empty() && unit.contains(self)
    }

    fn named(word: &str) -> Self {
        let mut flags = Self::all().iter_names();
        flags.find(|(name, _)| name.eq_ignore_ascii_case(word)).unwrap_or_default().1
    }
}

/// What the lines read so far say that an object is. As in the original, later lines do not bring
/// back a module that has been displaced.
#[derive(Clone, Copy, Default)]
pub(super) struct Nature {
    is_trainable: bool,
    kinds: Kinds,
}

impl Nature {
    pub(super) fn note(&mut self, entry: &Entry) {
        match entry.key() {
            "IsTrainable" => {
                let word = entry.words().next();
                self.is_trainable = word.is_some_and(|word| word.eq_ignore_ascii_case("Yes"));
            }
            "KindOf" => {
                if !entry.text().starts_with(['+', '-']) {
                    self.kinds = Kinds::empty();
                }
                for word in entry.words() {
                    let flag = Kinds::named(word.trim_start_matches(['+', '-']));
                    self.kinds.set(flag, !word.starts_with('-'));
                }
            }
            _ => {}
        }
    }

    pub(super) fn displaces(self, new: &ModuleSource, default: &ModuleSource) -> bool {
        new.0.roles.interfaces.intersects(default.0.roles.interfaces)
            && match default.0.protection {
                Protection::None => true,
                Protection::Inheritable => default.tag() == VETERAN_HEALING && !self.is_trainable,
                Protection::OverrideableByLikeKind => {
                    new.class() == default.class() || !self.kinds.is_ground_unit()
                }
            }
    }
}
