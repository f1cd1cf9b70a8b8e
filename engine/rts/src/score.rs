//! What each player has built, lost and destroyed.

use std::collections::BTreeMap;

use phalanx_core::TeamChanged;
use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::{Traits, career, kind, serial, status};

/// A player's record. Objects count if they are `SCORE`; `SCORE_CREATE` counts only as built, and
/// `SCORE_DESTROY` only as lost and destroyed.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whatever is not a `STRUCTURE`.
    pub units: Tally,
    /// Building sites do not count.
    pub buildings: Tally,
    /// Buildings taken from an enemy or from nobody.
    pub captured: u32,
    /// What harvesters have brought in.
    pub money_gathered: i64,
    /// What was paid, less refunds.
    pub money_spent: i64,
}

/// The part of a [`Score`] for one sort of object.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Produced or constructed.
    pub built: u32,
    /// The player's own that died.
    pub lost: u32,
    /// Enemies that the player killed.
    pub destroyed: u32,
}

impl Score {
    fn tally(&mut self, is_building: bool) -> &mut Tally {
        if is_building { &mut self.buildings } else { &mut self.units }
    }
}

#[derive(State, Clone, Default)]
pub(crate) struct Scores(BTreeMap<Team, Score>);

impl WorldModule<Simulation> for Scores {}

/// A player's record so far.
pub fn score_of(simulation: &Simulation, team: Team) -> Score {
    let scores = simulation.modules().get::<Scores>();
    scores.and_then(|scores| scores.0.get(&team)).copied().unwrap_or_default()
}

pub(crate) fn amend(simulation: &mut Simulation, team: Team, change: impl FnOnce(&mut Score)) {
    if let Ok(Scores(scores)) = simulation.modules_mut().request() {
        change(scores.entry(team).or_default());
    }
}

pub(crate) fn count_built(simulation: &mut Simulation, object: ObjectId) {
    let is = |kind| serial::has(simulation, object, kind);
    let (counts, is_building) = (is(kind::SCORE) || is(kind::SCORE_CREATE), is(kind::STRUCTURE));
    if let Some(team) = serial::living_owner(simulation, object).filter(|_| counts) {
        amend(simulation, team, |score| score.tally(is_building).built += 1);
    }
}

/// The implicit module that reports deaths and captures.
struct Scored {
    counts: bool,
    is_building: bool,
    skill_points: [i32; 4],
}

fn attach(setup: &mut Setup<'_>) {
    let traits = Traits::of(setup);
    let counts = setup.is(kind::SCORE) || setup.is(kind::SCORE_DESTROY);
    let (is_building, skill_points) = (setup.is(kind::STRUCTURE), career::worth(&traits));
    if counts || is_building || (skill_points != [0; 4] && career::has_ranks(setup)) {
        setup.attach("Scored", Scored { counts, is_building, skill_points });
    }
}

impl Module for Scored {
    type State = ();
    type Own<'a> = (&'a Flags<Status>, Option<&'a Veterancy>);
}

impl On<Death> for Scored {
    fn on(&self, (): &mut (), (flags, rank): Self::Own<'_>, death: &Death, cx: &mut Context<'_>) {
        if flags.has(status::UNDER_CONSTRUCTION) {
            return;
        }
        let (loser, rank) = (cx.team(), rank.map_or(0, |rank| rank.0.index()));
        let is_enemy = |&team: &Team| cx.world().teams().relation(team, loser) == Relation::Enemy;
        cx.defer(Feat::Kill {
            loser,
            killer: Some(death.0.team).filter(is_enemy),
            is_building: self.counts.then_some(self.is_building),
            skill_points: self.skill_points.get(rank).copied().unwrap_or(0),
        });
    }
}

impl On<TeamChanged> for Scored {
    fn on(&self, (): &mut (), (flags, _): Self::Own<'_>, change: &TeamChanged, cx: &mut Context) {
        let is_gift = cx.world().teams().relation(change.from, cx.team()) == Relation::Ally;
        let is_lent = flags.has(status::GARRISONED) || cx.team() == Team::NEUTRAL;
        if self.is_building && !is_gift && !is_lent {
            cx.defer(Feat::Capture(cx.team()));
        }
    }
}

#[derive(State, Clone)]
enum Feat {
    /// `is_building` is `None` for what does not count.
    Kill {
        loser: Team,
        killer: Option<Team>,
        is_building: Option<bool>,
        skill_points: i32,
    },
    Capture(Team),
}

impl Effect for Feat {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Capture(team) => amend(simulation, team, |score| score.captured += 1),
            Self::Kill { loser, killer, is_building, skill_points } => {
                if let Some(sort) = is_building {
                    amend(simulation, loser, |score| score.tally(sort).lost += 1);
                }
                let Some(killer) = killer else { return };
                if let Some(sort) = is_building {
                    amend(simulation, killer, |score| score.tally(sort).destroyed += 1);
                }
                career::earn(simulation, killer, skill_points);
            }
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(Scored, hears Death, TeamChanged));
    registry.effect::<Feat>().template_rule("rts.score", attach);
    registry.world_module::<Scores>();
}
