//! The keys that all AI classes share.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use crate::model::game_data::GameData;
use crate::model::key_set::Keys;
use crate::model::priorities::Priorities;
use crate::model::weapons::Turret;

/// Flattened into an AI class, this accepts the keys of `AIUpdateInterface`. They are read by the
/// plain AI that is attached beside it.
#[derive(Clone, Copy)]
pub(crate) struct AiKeys;

impl Params for AiKeys {
    fn blank() -> Self {
        Self
    }

    fn set(&mut self, entry: &Entry, _: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        Self::keys().iter().any(|key| key.name == entry.key()).then_some(Ok(()))
    }

    fn keys() -> Vec<Key> {
        AiParams::keys()
    }
}

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(crate) enum AutoAcquire {
    Yes,
    #[default]
    No,
    Stealthed,
    #[param(key = "NOTWHILEATTACKING")]
    NotWhileAttacking,
    AttackBuildings,
}

/// The keys of `AIUpdateInterface`.
#[derive(Params)]
#[params(unused = "SurrenderDuration")]
pub(crate) struct AiParams {
    /// With YES, an idle object takes enemies in range. ATTACK_BUILDINGS adds unarmed buildings,
    /// and a hidden object needs STEALTHED. It also answers hits, and its turrets fire on the move. With
    /// NOTWHILEATTACKING they do not on its way to a victim.
    pub(crate) auto_acquire_enemies_when_idle: Keys<AutoAcquire>,
    /// How often an idle object looks. The default is every two seconds.
    pub(crate) mood_attack_check_rate: Option<Ticks>,
    /// The first turret.
    #[param(block)]
    pub(crate) turret: Option<Turret>,
    /// The second turret.
    #[param(block)]
    pub(crate) alt_turret: Option<Turret>,
    /// Whether both turrets fire together.
    pub(crate) turrets_linked: bool,
    /// Whether it refuses its owner's orders. Scripts and modules can still give some.
    pub(crate) forbid_player_commands: bool,
    /// The kinds of enemy that it goes for first, in order. The default is by its own kind.
    pub(crate) target_priority: Priorities,
}

impl Priorities {
    /// These, or if there are none, those of the first table for one of the template's kinds.
    pub(crate) fn or_by_kind(&self, setup: &Setup<'_>) -> Self {
        let game = setup.globals::<GameData>();
        let mut tables = game.0.target_priority.0.iter();
        match tables.find(|&&(kind, _)| self.0.is_empty() && setup.is(kind)) {
            Some((_, table)) => Self(table.clone()),
            None => self.clone(),
        }
    }
}
