//! The implicit module that reports deaths and captures to the players' scores.

use phalanx_core::prelude::*;
use phalanx_core::{TeamChanged, Veterancy};

use crate::model::{Ladder, PerRank, Scores, Traits, career, change_score, kind, status};

/// The implicit module that reports deaths and captures.
struct Scored {
    counts: bool,
    is_building: bool,
    skill_points: PerRank,
}

pub(super) fn attach_scoring(setup: &mut Setup<'_>) {
    let traits = Traits::of(setup);
    let counts = setup.is(kind::SCORE) || setup.is(kind::SCORE_DESTROY);
    let (is_building, skill_points) = (setup.is(kind::STRUCTURE), career::worth(&traits));
    if counts || is_building || (!skill_points.is_zero() && career::has_ranks(setup)) {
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
        let (loser, rank) =
            (cx.team(), rank.map_or(0, |rank| Ladder::of(cx.content()).level(rank.0)));
        let is_enemy = |&team: &Team| cx.world().teams().relation(team, loser) == Relation::Enemy;
        cx.defer(ScoreChange::Kill {
            loser,
            killer: Some(death.0.team).filter(is_enemy),
            is_building: self.counts.then_some(self.is_building),
            skill_points: self.skill_points.or_last(rank),
        });
    }
}

impl On<TeamChanged> for Scored {
    fn on(&self, (): &mut (), (flags, _): Self::Own<'_>, change: &TeamChanged, cx: &mut Context) {
        let is_gift = cx.world().teams().relation(change.from, cx.team()) == Relation::Ally;
        let is_lent = flags.has(status::GARRISONED) || cx.team() == Team::NEUTRAL;
        if self.is_building && !is_gift && !is_lent {
            cx.defer(ScoreChange::Capture(cx.team()));
        }
    }
}

#[derive(State, Clone)]
#[state(name = "Feat")]
enum ScoreChange {
    /// `is_building` is `None` for what does not count.
    Kill {
        loser: Team,
        killer: Option<Team>,
        is_building: Option<bool>,
        skill_points: i32,
    },
    Capture(Team),
}

impl Effect for ScoreChange {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Capture(team) => change_score(simulation, team, |score| score.captured += 1),
            Self::Kill { loser, killer, is_building, skill_points } => {
                if let Some(sort) = is_building {
                    change_score(simulation, loser, |score| score.tally(sort).lost += 1);
                }
                let Some(killer) = killer else { return };
                if let Some(sort) = is_building {
                    change_score(simulation, killer, |score| score.tally(sort).destroyed += 1);
                }
                career::earn(simulation, killer, skill_points);
            }
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(Scored, hears Death, TeamChanged));
    registry.effect::<ScoreChange>();
    registry.world_module::<Scores>();
}
