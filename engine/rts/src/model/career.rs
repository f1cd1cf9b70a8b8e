//! A player's skill, the ranks that it earns, and the sciences that those buy.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Content, Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::faction::faction_of;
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
    if offered(simulation, team).is_some_and(|all| !all.contains(&science)) {
        return Err(refusal::SCIENCE_NOT_FOR_SALE);
    }
    let cost = check_science(simulation, team, science)?;
    if let Some(Careers(all)) = simulation.modules_mut().get_mut() {
        all.entry(team).or_default().0.points -= cost;
    }
    GrantScience { team, science }.apply(simulation);
    Ok(())
}

fn offered(simulation: &Simulation, team: Team) -> Option<Vec<Id<Science>>> {
    simulation.content().definition(faction_of(simulation, team)?)?.sciences(simulation.content())
}

/// The points that a science would cost, or why the player cannot learn it now.
fn check_science(
    simulation: &Simulation,
    team: Team,
    science: Id<Science>,
) -> Result<u32, &'static str> {
    let knows = |science| Sciences::held(simulation.modules().get(), team, science);
    let terms = simulation.content().definition(science).filter(|terms| terms.cost > 0);
    let terms = terms.ok_or(refusal::SCIENCE_NOT_FOR_SALE)?;
    Err(match () {
        () if knows(science) => refusal::SCIENCE_KNOWN,
        () if !terms.prerequisite_sciences.iter().flatten().copied().all(knows) => {
            refusal::MISSING_SCIENCE
        }
        () if career_of(simulation, team).points < terms.cost => refusal::NOT_ENOUGH_POINTS,
        () => return Ok(terms.cost),
    })
}

/// A science that a player can be told to [`Learn`](crate::Learn).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScienceOffer {
    /// The science.
    pub science: Id<Science>,
    /// The points that it costs.
    pub cost: u32,
    /// Why the order would be refused now, if it would.
    pub refusal: Option<&'static str>,
}

/// The sciences that a player's faction is offered. Without one, they are all that have a cost.
pub fn science_offers(simulation: &Simulation, team: Team) -> Vec<ScienceOffer> {
    let content = simulation.content();
    let all = || (0..content.names::<Science>().len() as u32).map(Id::from_index).collect();
    let offer = |science| {
        let cost = content.definition::<Science>(science).map(|it| it.cost).filter(|&it| it > 0)?;
        Some(ScienceOffer {
            science,
            cost,
            refusal: check_science(simulation, team, science).err(),
        })
    };
    offered(simulation, team).unwrap_or_else(all).into_iter().filter_map(offer).collect()
}

pub(crate) fn give_points(simulation: &mut Simulation, team: Team, points: u32) {
    if let Ok(Careers(all)) = simulation.modules_mut().request() {
        let career = &mut all.entry(team).or_default().0;
        career.points = career.points.saturating_add(points);
    }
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
