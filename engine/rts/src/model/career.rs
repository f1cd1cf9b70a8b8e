//! A player's skill, the ranks that it earns, and the sciences that those buy.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::powers::{GrantScience, Science, Sciences};
use super::ranks::PerRank;
use super::reasons::refusal;
use super::traits::Traits;

/// A `Rank` block. Its name is a number, counted from 1.
#[derive(Params)]
#[params(unused = "RankName")]
struct PlayerRank {
    /// The skill that it takes.
    skill_points_needed: i64,
    /// What it gives at once.
    sciences_granted: Vec<Option<Id<Science>>>,
    /// The points that it gives to spend on others.
    science_purchase_points_granted: u32,
}

impl Name for PlayerRank {
    const DOMAIN: Domain = Domain::new("PlayerRank");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for PlayerRank {
    const KEYWORD: &'static str = "Rank";
}

/// How far a player has come.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Career {
    /// What its kills have been worth.
    pub skill: i64,
    /// The last `Rank` that it has reached, or 0.
    pub rank: u32,
    /// What it has left to [`Learn`](crate::Learn) sciences with.
    pub points: u32,
}

/// Each player's career, with the skill at which to look for its next rank.
#[derive(State, Clone, Default)]
pub(crate) struct Careers(BTreeMap<Team, (Career, i64)>);

impl WorldModule<Simulation> for Careers {}

/// A player's career so far.
pub fn career_of(simulation: &Simulation, team: Team) -> Career {
    let careers = simulation.modules().get::<Careers>();
    careers.and_then(|all| all.0.get(&team)).map(|entry| entry.0).unwrap_or_default()
}

/// The skill that killing one earns, by its veterancy.
pub(crate) fn worth(traits: &Traits) -> PerRank {
    let Traits { skill_point_value: skill, experience_value: experience, .. } = traits;
    let worth = |level| match skill.or_last(level) {
        ..0 => experience.or_last(level),
        value => value,
    };
    PerRank((0..skill.0.len().max(experience.0.len())).map(worth).collect())
}

pub(crate) fn has_ranks(setup: &Setup<'_>) -> bool {
    setup.find::<PlayerRank>("1").is_some()
}

fn rank(content: &Content, number: u32) -> Option<&PlayerRank> {
    content.definition(content.find(&number.to_string())?)
}

/// Adds to a player's skill, and gives it the ranks that are then due.
pub(crate) fn earn(simulation: &mut Simulation, team: Team, skill: i32) {
    if simulation.content().names::<PlayerRank>().len() == 0 {
        return;
    }
    let Ok(Careers(all)) = simulation.modules_mut().request() else { return };
    let (career, next_at) = all.entry(team).or_default();
    career.skill = career.skill.saturating_add(skill.max(0).into());
    if career.skill < *next_at {
        return;
    }
    let (mut career, content) = (*career, simulation.content().clone());
    let next_at = loop {
        let Some(next) = rank(&content, career.rank + 1) else { break i64::MAX };
        if career.skill < next.skill_points_needed {
            break next.skill_points_needed;
        }
        career.rank += 1;
        career.points = career.points.saturating_add(next.science_purchase_points_granted);
        for &science in next.sciences_granted.iter().flatten() {
            GrantScience { team, science }.apply(simulation);
        }
    };
    if let Some(Careers(all)) = simulation.modules_mut().get_mut() {
        all.insert(team, (career, next_at));
    }
}

pub(crate) fn learn(
    simulation: &mut Simulation,
    team: Team,
    science: Id<Science>,
) -> Result<(), &'static str> {
    earn(simulation, team, 0);
    let knows = |science| Sciences::held(simulation.modules().get(), team, science);
    let terms = simulation.content().definition(science).filter(|terms| terms.cost > 0);
    let terms = terms.ok_or(refusal::SCIENCE_NOT_FOR_SALE)?;
    if knows(science) {
        return Err(refusal::SCIENCE_KNOWN);
    }
    if !terms.prerequisite_sciences.iter().flatten().copied().all(knows) {
        return Err(refusal::MISSING_SCIENCE);
    }
    let left = career_of(simulation, team).points.checked_sub(terms.cost);
    let left = left.ok_or(refusal::NOT_ENOUGH_POINTS)?;
    if let Some(Careers(all)) = simulation.modules_mut().get_mut() {
        all.entry(team).or_default().0.points = left;
    }
    GrantScience { team, science }.apply(simulation);
    Ok(())
}

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Science>().definitions::<PlayerRank>().world_module::<Careers>();
}

/// An effect that adds to a player's skill.
#[derive(State, Clone)]
pub(crate) struct EarnSkill(pub(crate) Team, pub(crate) i32);

impl Effect for EarnSkill {
    fn apply(&self, simulation: &mut Simulation) {
        earn(simulation, self.0, self.1);
    }
}
