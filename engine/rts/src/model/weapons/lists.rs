//! The creation lists of a weapon, which may go by the shooter's rank.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::Rank;
use phalanx_core::prelude::*;

use crate::model::CreationList;

type List = Option<Id<CreationList>>;

#[derive(Params, Debug)]
struct Lines {
    /// Run with each shot.
    #[param(key = "FireOCL")]
    fire: List,
    /// A rank, and the list that a shooter of just that rank runs instead.
    #[param(key = "VeterancyFireOCL", repeat)]
    fire_by_rank: Vec<(Option<Id<Rank>>, List)>,
    /// Run as a projectile detonates.
    #[param(key = "ProjectileDetonationOCL")]
    detonation: List,
    /// A rank, and the list for the projectiles of a shooter of just that rank.
    #[param(key = "VeterancyProjectileDetonationOCL", repeat)]
    detonation_by_rank: Vec<(Option<Id<Rank>>, List)>,
}

#[derive(Debug)]
pub(super) struct WeaponLists(Lines);

/// A plain line overwrites those for ranks that came before it.
impl Params for WeaponLists {
    fn blank() -> Self {
        Self(Lines::blank())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        match entry.key() {
            "FireOCL" => self.0.fire_by_rank.clear(),
            "ProjectileDetonationOCL" => self.0.detonation_by_rank.clear(),
            _ => {}
        }
        self.0.set(entry, reader)
    }

    fn keys() -> Vec<Key> {
        Lines::keys()
    }
}

impl WeaponLists {
    #[inline]
    pub(super) fn on_firing(&self, rank: Id<Rank>) -> List {
        for_rank(&self.0.fire_by_rank, rank).unwrap_or(self.0.fire)
    }

    #[inline]
    pub(super) fn on_detonation(&self, rank: Id<Rank>) -> List {
        for_rank(&self.0.detonation_by_rank, rank).unwrap_or(self.0.detonation)
    }
}

#[inline]
fn for_rank(lines: &[(Option<Id<Rank>>, List)], rank: Id<Rank>) -> Option<List> {
    lines.iter().rfind(|line| line.0 == Some(rank)).map(|line| line.1)
}
