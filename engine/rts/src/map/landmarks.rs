//! Bridges that are objects, and fall when they die.

use phalanx_core::prelude::*;

use super::deck::Deck;
use super::terrain::Map;
use crate::model::{damage, death_type, status};

/// The world module that watches those bridges. A map without any has none.
#[derive(State, Clone, Default)]
pub(crate) struct LandmarkBridges {
    pub(crate) standing: Vec<(ObjectId, Deck)>,
}

impl WorldModule<Simulation> for LandmarkBridges {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("bridges", Phase::PostAsync, Self::watch);
    }
}

impl LandmarkBridges {
    fn watch(&mut self, simulation: &mut Simulation) {
        self.standing.retain(|(id, deck)| {
            let flags = simulation.get::<Flags<Status>>(*id);
            let stands = flags.is_some_and(|it| !it.has(status::DEAD) && !it.has(status::REMOVED));
            if !stands {
                collapse(deck, simulation);
            }
            stands
        });
    }
}

fn collapse(deck: &Deck, simulation: &mut Simulation) {
    let ([from, to], cell) = (deck.ends.map(Vec3::truncate), simulation.content().scale().cell);
    let near = simulation.view().near(from.midpoint(to), from.distance(to) / 2.0 + deck.width);
    let mut fallen: Vec<_> = near.living().iter().map(|object| object.id()).collect();
    fallen.retain(|&id| {
        let is_on_it = |at: &Position| {
            deck.covers(at.xy()) && (at.0.z - deck.height(at.xy())).abs() <= cell / 2.0
        };
        simulation.get(id).is_some_and(is_on_it)
    });
    fallen.sort_unstable();
    let mut fall = Hit::kill().dying(death_type::SPLATTED);
    fall.damage_type = damage::FALLING;
    // These fail only if the tick already has, and `step` reports that.
    simulation.send(fallen, fall).ok();
    Map::of(simulation).map(|map| map.remove_deck(deck)).ok();
}
