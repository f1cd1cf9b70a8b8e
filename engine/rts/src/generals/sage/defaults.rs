//! When a module of `DefaultThingTemplate` gives way to one that an `Object` declares.

use phalanx_content::{DefaultTemplate, Entry, Protection};

pub(super) const DEFAULT_THING: DefaultTemplate = DefaultTemplate {
    name: "DefaultThingTemplate",
    protections: &[
        Protection {
            key: "InheritableModule",
            allows: |case| case.old_tag == VETERAN_HEALING && case.summary & TRAINABLE == 0,
        },
        Protection {
            key: "OverrideableByLikeKind",
            allows: |case| case.new_class == case.old_class || !is_ground_unit(case.summary),
        },
    ],
    summarize,
};

/// The one inheritable module that is displaced, from objects that cannot gain the rank it needs.
const VETERAN_HEALING: &str = "ModuleTag_DefaultAutoHealBehavior";

/// The `KindOf` flags that displacement asks about. Each has the bit of its position in a summary.
#[rustfmt::skip]
const KINDS: [&str; 20] = [
    "SCORE", "VEHICLE", "INFANTRY", "PORTABLE_STRUCTURE",
    "AIRCRAFT", "STRUCTURE", "BOAT", "INERT", "SHRUBBERY", "OPTIMIZED_TREE", "DRAWABLE_ONLY",
    "MOB_NEXUS", "IGNORED_IN_GUI", "CLEARED_BY_BUILD", "DEFENSIVE_WALL", "BALLISTIC_MISSILE",
    "SUPPLY_SOURCE", "BRIDGE", "LANDMARK_BRIDGE", "BRIDGE_TOWER",
];
/// The bits of the first four kinds.
const GROUND_UNIT: u32 = 0b1111;
const TRAINABLE: u32 = 1 << KINDS.len();

/// Whether it has one of the flags of a ground unit, and none of the others.
fn is_ground_unit(summary: u32) -> bool {
    summary & GROUND_UNIT != 0 && summary & !(GROUND_UNIT | TRAINABLE) == 0
}

fn summarize(summary: u32, entry: &Entry) -> u32 {
    let set = |bits: u32, bit: u32, is_on: bool| if is_on { bits | bit } else { bits & !bit };
    match entry.key() {
        "IsTrainable" => {
            let word = entry.words().next();
            set(summary, TRAINABLE, word.is_some_and(|word| word.eq_ignore_ascii_case("Yes")))
        }
        "KindOf" => {
            let is_edit = entry.text().starts_with(['+', '-']);
            entry.words().fold(if is_edit { summary } else { summary & TRAINABLE }, |bits, word| {
                let name = word.trim_start_matches(['+', '-']);
                let position = KINDS.iter().position(|kind| kind.eq_ignore_ascii_case(name));
                set(bits, position.map_or(0, |position| 1 << position), !word.starts_with('-'))
            })
        }
        _ => summary,
    }
}
