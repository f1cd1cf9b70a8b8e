//! What the panels show of a simulation, beyond its snapshot.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::prelude::ObjectId;
use phalanx_core::{Id, Resource, Simulation, Team};
use phalanx_rts::scenario::{self, Outcome, outcome, standings};
use phalanx_rts::{Score, power_of, resource};

use super::buttons::Buttons;
use super::debugger::{Inspected, Sketch};
use super::names;
use crate::measure::milliseconds;

#[derive(Default)]
pub(super) struct Report {
    pub(super) is_paused: bool,
    /// The milliseconds of each tick since the last report.
    pub(super) tick_times: Vec<f32>,
    /// Each class with the milliseconds that it took in a recent tick, slowest first.
    pub(super) classes: Vec<(String, f32)>,
    pub(super) players: Vec<Standing>,
    /// How the match has ended, for all or for the user.
    pub(super) verdict: Option<String>,
    pub(super) inspected: Vec<Inspected>,
    /// The overlays that cover the ground.
    pub(super) maps: Option<Sketch>,
    /// The ticks that the user can seek between.
    pub(super) span: Option<[u32; 2]>,
    /// The tick that a live match is still on its way to.
    pub(super) winding_to: Option<u32>,
    pub(super) buttons: Buttons,
}

pub(super) struct Standing {
    pub(super) team: u8,
    /// What it has, as people read it. It is empty in a game with nothing to own.
    pub(super) wealth: String,
    /// Supply and demand.
    pub(super) power: [i64; 2],
    pub(super) score: Score,
    pub(super) is_defeated: bool,
}

impl Report {
    pub(super) fn of(simulation: &Simulation, seat: Option<Team>, selection: &[ObjectId]) -> Self {
        let standing =
            |((team, player), standing): ((Team, &phalanx_core::Player), scenario::Standing)| {
                let power = power_of(simulation, team);
                let all =
                    (0..simulation.content().names::<Resource>().len() as u32).map(Id::from_index);
                let has_any = all.clone().any(|each| player.amount(each) != 0);
                let held = all.map(|each| (each, player.amount(each)));
                let shown = held
                    .filter(|&(each, amount)| amount != 0 || (has_any && each != resource::MONEY));
                let wealth = names::of_amounts(shown, simulation.content());
                Standing {
                    team: team.index() as u8,
                    wealth,
                    power: [power.supply, power.demand],
                    score: standing.score,
                    is_defeated: standing.defeated,
                }
            };
        let players: Vec<_> =
            simulation.teams().players().zip(standings(simulation)).map(standing).collect();
        let has_lost = players
            .iter()
            .any(|it| it.is_defeated && seat.map(Team::index) == Some(it.team.into()));
        let owner = seat.or_else(|| simulation.get(*selection.first()?).copied());
        Self {
            players,
            verdict: verdict(seat, has_lost, simulation),
            buttons: owner.map(|team| Buttons::of(team, selection, simulation)).unwrap_or_default(),
            ..Self::default()
        }
    }
}

fn verdict(seat: Option<Team>, has_lost: bool, simulation: &Simulation) -> Option<String> {
    let teams = simulation.teams();
    let alliance = match outcome(simulation) {
        Some(Outcome::Won(alliance)) => alliance,
        Some(Outcome::Drawn) => return Some("A draw".to_owned()),
        None => return has_lost.then(|| "You have lost".to_owned()),
    };
    let winners = teams.players().filter(|(_, player)| player.alliance() == alliance);
    let names = winners.map(|(_, player)| player.name()).collect::<Vec<_>>().join(" and ");
    Some(match seat.map(|it| teams.get(it).alliance() == alliance) {
        Some(true) => "You have won".to_owned(),
        Some(false) => format!("You have lost to {names}"),
        None => format!("Victory for {names}"),
    })
}

/// Turns a profile's totals into the time that each class, effect, message and script has taken lately.
#[derive(Default)]
pub(super) struct ClassTimes {
    tick: u32,
    totals: BTreeMap<String, Duration>,
    latest: Vec<(String, f32)>,
}

impl ClassTimes {
    pub(super) fn update(&mut self, simulation: &Simulation) -> Vec<(String, f32)> {
        let tick = simulation.tick().0;
        let ticks = tick.saturating_sub(std::mem::replace(&mut self.tick, tick));
        let mut totals = BTreeMap::<_, Duration>::new();
        let profile = simulation.profile();
        for module in profile.modules.iter().filter(|module| !module.time.is_zero()) {
            *totals.entry(module.class.to_owned()).or_default() += module.time;
        }
        for work in profile.work.iter().filter(|work| !work.time.is_zero()) {
            totals.insert(format!("{} {}", work.kind.name(), work.name), work.time);
        }
        if ticks > 0 {
            let recent = totals.iter().map(|(class, total)| {
                let time =
                    total.saturating_sub(self.totals.get(class).copied().unwrap_or_default());
                (class.clone(), milliseconds(time / ticks) as f32)
            });
            self.latest = recent.collect();
            self.latest.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        self.totals = totals;
        self.latest.clone()
    }
}
