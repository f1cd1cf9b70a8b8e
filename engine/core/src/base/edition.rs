//! What must be the same in two programs for them to compute the same ticks.

use std::collections::{BTreeMap, BTreeSet};

use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, Symbols};

/// The versions of the rules, an outline of the code, and a hash of the logic of each definition.
///
/// Comments, layout, art, draw modules and keys that nothing reads are not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    pub(crate) rules: BTreeMap<String, u32>,
    /// By keyword and name, as in `Weapon Sling`.
    pub(crate) definitions: BTreeMap<String, u64>,
    /// A file of the first release has none.
    pub(crate) code: Option<Code>,
}

/// A hash of the interfaces and the state of each thing that code has added, by its description.
#[derive(State, Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code {
    /// Classes, orders and effects, which both programs must have.
    pub(crate) required: BTreeMap<String, u64>,
    /// What one program may lack, since it does nothing until a class or the content uses it.
    pub(crate) optional: BTreeMap<String, u64>,
}

impl Edition {
    /// The [versions](crate::Registry::rules) of the engine's and the game's rules, by name.
    pub fn rules(&self) -> &BTreeMap<String, u32> {
        &self.rules
    }

    /// One number for all of the content.
    pub fn fingerprint(&self) -> u64 {
        fingerprint(&self.definitions)
    }

    /// One number for the classes, orders and effects, for peers that cannot compare whole
    /// editions. A class's number covers its state and the messages that it hears.
    pub fn code_fingerprint(&self) -> u64 {
        fingerprint(&self.code.as_ref().map(|code| code.required.clone()))
    }

    /// Describes each set of rules whose version is another `now`, and each class, order or type
    /// of state that differs.
    pub fn changed_rules(&self, now: &Self) -> Vec<String> {
        let version = |number: Option<&u32>| number.map_or("absent".into(), u32::to_string);
        let describe_version =
            |(name, then, now)| format!("{name} was {} and is {}", version(then), version(now));
        let mut all: Vec<_> = changes(&self.rules, &now.rules).map(describe_version).collect();
        if let Some((then, now)) = self.code.as_ref().zip(now.code.as_ref()) {
            let optional = changes(&then.optional, &now.optional);
            let shared = optional.filter(|(_, then, now)| then.is_some() && now.is_some());
            all.extend(changes(&then.required, &now.required).chain(shared).map(describe));
        }
        all
    }

    /// Describes each definition that is changed, new or gone `now`.
    ///
    /// Other rules may read other lines and define things of their own, so that their hashes say
    /// nothing. Then it only tells what is gone.
    pub fn changed_definitions(&self, now: &Self) -> Vec<String> {
        let is_comparable = self.rules == now.rules;
        let all = changes(&self.definitions, &now.definitions);
        all.filter(|(_, _, now)| is_comparable || now.is_none()).map(describe).collect()
    }
}

fn fingerprint(value: &impl State) -> u64 {
    let symbols = Symbols::default();
    let mut hasher = Hasher::new(&symbols);
    value.write(&mut hasher);
    hasher.finish()
}

fn describe(change: (&String, Option<&u64>, Option<&u64>)) -> String {
    match change {
        (name, None, _) => format!("{name} is new"),
        (name, _, None) => format!("{name} is gone"),
        (name, ..) => format!("{name} differs"),
    }
}

fn changes<'a, V: PartialEq>(
    then: &'a BTreeMap<String, V>,
    now: &'a BTreeMap<String, V>,
) -> impl Iterator<Item = (&'a String, Option<&'a V>, Option<&'a V>)> {
    let names: BTreeSet<_> = then.keys().chain(now.keys()).collect();
    let both = names.into_iter().map(|name| (name, then.get(name), now.get(name)));
    both.filter(|(_, then, now)| then != now)
}

/// The first of some remarks, on one line.
pub(crate) fn abridged(remarks: &[String]) -> String {
    const SHOWN: usize = 20;
    match remarks.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{}, and {} more", shown.join(", "), rest.len()),
        _ => remarks.join(", "),
    }
}
