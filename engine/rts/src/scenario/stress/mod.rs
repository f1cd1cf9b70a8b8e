//! Matches that need no file, for measuring speed and balance.

mod battle;
mod block;
mod bots;
mod clash;
mod economy;
mod generated;
mod melee;
mod roster;
mod rough;
mod siege;

use phalanx_content::Problem;
use phalanx_core::Content;
use phalanx_core::prelude::*;

pub use self::battle::battle;
pub use self::bots::bot_match;
pub use self::clash::{Army, Clash};
pub use self::generated::generated_battle;
pub use self::roster::unit_price;
use super::file::{Player, Scenario};

/// How many players share a battle in the fog.
const FOGGY_PLAYERS: usize = 16;

/// What a mass match puts under stress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StressKind {
    /// Weapons and targeting: companies fight in pairs, on open ground.
    #[default]
    Open,
    /// Paths: each unit crosses rough ground to a goal of its own.
    Rough,
    /// Crowds and a changing map: companies storm walled forts. It needs the built-in pack.
    Siege,
    /// Fog of war: sixteen players fight each other on open ground.
    Fog,
    /// Gathering, building and producing, in many bases. It needs the built-in pack.
    Economy,
}

/// A mass match of any size, in which the share of units that are at work stays the same.
///
/// ```
/// use phalanx_content::Layer;
/// use phalanx_rts::scenario::{Stress, StressKind};
///
/// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
/// let stress = Stress { kind: StressKind::Fog, templates: vec!["CinderTank".into()] };
/// let scenario = stress.scenario(1600, &content)?;
/// assert!(scenario.fog && scenario.players.len() == 16);
/// # Ok::<(), phalanx_content::Problem>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stress {
    /// What it is to stress.
    pub kind: StressKind,
    /// What its units are. With none, they are those of [the built-in battle](battle()) if the content
    /// has them, and otherwise the content's own armed, mobile templates.
    pub templates: Vec<String>,
}

impl Stress {
    /// The match with exactly so many units, besides any structures.
    pub fn scenario(&self, units: u32, content: &Content) -> Result<Scenario, Problem> {
        let is_built_in = self.templates.is_empty()
            && battle::templates().all(|it| content.find::<Template>(it).is_some());
        let roster = || match is_built_in {
            true => roster::named(battle::templates(), content),
            false if self.templates.is_empty() => roster::of(content),
            false => roster::named(self.templates.iter().map(String::as_str), content),
        };
        let open = || {
            if is_built_in {
                Ok(battle(units))
            } else {
                Ok(melee::melee(units, &roster()?, content))
            }
        };
        match self.kind {
            StressKind::Open => open(),
            StressKind::Fog => open().map(in_fog),
            StressKind::Rough => Ok(rough::trips(units, &roster()?, content)),
            StressKind::Siege if is_built_in => Ok(siege::siege(units)),
            StressKind::Economy if is_built_in => Ok(economy::economy(units)),
            StressKind::Siege | StressKind::Economy => Err(Problem::error(
                "the siege and the economy are made of the built-in pack's templates; for others, write a scenario and scale it",
            )),
        }
    }
}

/// Deals the companies out to many players.
fn in_fog(mut scenario: Scenario) -> Scenario {
    let (name, power) = (
        |company: usize| format!("player{}", company % FOGGY_PLAYERS + 1),
        scenario.players[0].power,
    );
    scenario.players = (0..FOGGY_PLAYERS)
        .map(|it| Player { name: name(it), power, ..Player::default() })
        .collect();
    for (company, lines) in scenario.objects.chunk_by_mut(|a, b| a.label == b.label).enumerate() {
        lines.iter_mut().for_each(|line| line.player = Some(name(company)));
    }
    Scenario { fog: true, ..scenario }
}
