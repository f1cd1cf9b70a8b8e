//! Finds the type of a saved world module by its name.

use std::collections::BTreeMap;

use phalanx_ecs::linked::{self, Hosts, Saves};
use phalanx_ecs::state::Shape;
use phalanx_ecs::{ModuleKind, WorldModule};

use crate::Simulation;

type Kind = ModuleKind<Simulation>;

impl<M: WorldModule<Simulation>> Saves<Simulation, M> for Hosts {
    fn kind() -> Kind {
        ModuleKind::of::<M>()
    }
}

/// The types of world module that a new simulation can make, by name.
pub(crate) struct WorldModuleTypes(BTreeMap<&'static str, Vec<Kind>>);

impl WorldModuleTypes {
    /// Those that the game has named hide any others of the same name in the program.
    pub(super) fn new(named: impl Iterator<Item = Kind>) -> Self {
        let mut all = by_name(linked::kinds());
        all.extend(by_name(named));
        Self(all)
    }

    /// The one type with this name. Among several, it is the one with this shape.
    pub(crate) fn find(&self, name: &str, shape: &Shape) -> Option<Kind> {
        let namesakes = self.0.get(name)?;
        let fits = |kind: &&Kind| namesakes.len() == 1 || stored(&kind.shape()) == stored(shape);
        let mut fitting = namesakes.iter().filter(fits).copied();
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// The types whose names are their own.
    pub(super) fn unique(&self) -> impl Iterator<Item = Kind> {
        self.0.values().filter(|namesakes| namesakes.len() == 1).flatten().copied()
    }
}

fn by_name(kinds: impl Iterator<Item = Kind>) -> BTreeMap<&'static str, Vec<Kind>> {
    let mut all = BTreeMap::<_, Vec<Kind>>::new();
    for kind in kinds {
        let namesakes = all.entry(kind.name()).or_default();
        if namesakes.iter().all(|each| each.id() != kind.id()) {
            namesakes.push(kind);
        }
    }
    all
}

/// A shape as a save has it, without the earlier names of its members.
pub(super) fn stored(shape: &Shape) -> Vec<u8> {
    let mut bytes = Vec::new();
    shape.write(&mut bytes);
    bytes
}
