//! Adds up each player's power, and disables what needs it while there is too little.

use std::collections::BTreeMap;

use phalanx_core::Content;
use phalanx_core::prelude::*;

use super::disabling::set_status;
use super::game_data::GameData;
use super::keywords::{kind, status};
use super::serial;
use super::traits::Traits;

/// A number for each team, by index.
type ByTeam = [i64; 1 << u8::BITS];

/// What a player's finished objects give and draw.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Power {
    /// A disabled producer gives nothing.
    pub supply: i64,
    /// A disabled consumer still draws.
    pub demand: i64,
}

impl Power {
    /// Whether supply is below demand.
    pub fn is_short(self) -> bool {
        self.supply < self.demand
    }
}

/// A player's power as it is now.
pub fn power_of(simulation: &Simulation, team: Team) -> Power {
    let [supply, demand] = measure(simulation).map(|sums| sums[team.index()]);
    Power { supply, demand }
}

/// The share of full speed at which a player builds.
pub(crate) fn build_speed(content: &Content, grid: Option<&PowerGrid>, team: Team) -> f32 {
    let Some(GameData(rules)) = content.globals() else { return 1.0 };
    let power = grid.and_then(|grid| grid.0.get(team.index())).filter(|power| power.is_short());
    let share = power.map_or(1.0, |power| {
        let lack = 1.0 - power.supply as f32 / power.demand as f32;
        let share = 1.0 - lack * rules.low_energy_penalty_modifier;
        share.max(rules.min_low_energy_production_speed).min(rules.max_low_energy_production_speed)
    });
    (share * rules.build_speed).clamp(0.01, 1e4)
}

/// The facet of a template that gives, draws or needs power.
struct PowerUse {
    output: i64,
    bonus: i64,
    is_powered: bool,
}

pub(crate) fn add_power_use(setup: &mut Setup<'_>) {
    let traits = Traits::of(setup);
    let (output, bonus) = (traits.energy_production.into(), traits.energy_bonus.into());
    let is_powered = setup.is(kind::POWERED);
    if output != 0 || bonus != 0 || is_powered {
        setup.set_facet(PowerUse { output, bonus, is_powered });
        setup.request::<PowerGrid>();
    }
}

fn power_users(simulation: &Simulation) -> impl Iterator<Item = (TemplateId, &PowerUse)> {
    simulation.spawned_templates().filter_map(|each| Some((each.id(), each.facet()?)))
}

/// Supply and demand.
fn measure(simulation: &Simulation) -> [ByTeam; 2] {
    let [mut supply, mut demand] = [[0; _]; 2];
    for (template, &PowerUse { output, bonus, .. }) in power_users(simulation) {
        if output < 0 {
            let draw = |flags: &_| if serial::is_finished(flags) { -output } else { 0 };
            simulation.tally(template, &mut demand, draw);
        }
        if output > 0 || bonus > 0 {
            simulation.tally(template, &mut supply, |flags| {
                let works = serial::is_finished(flags) && !flags.has(status::DISABLED);
                let boosts = [status::POWER_UPGRADED, status::OVERCHARGED];
                let boosts: i64 = boosts.map(|boost| i64::from(flags.has(boost))).iter().sum();
                if works { output.max(0) + bonus * boosts } else { 0 }
            });
        }
    }
    for (team, amount) in simulation.modules().get::<FreePower>().into_iter().flat_map(|all| &all.0)
    {
        supply[team.index()] += i64::from(*amount);
    }
    let blackouts = simulation.modules().get::<Blackouts>().into_iter().flat_map(|all| &all.0);
    for (team, _) in blackouts.filter(|&(_, &ends)| simulation.tick() < ends) {
        (supply[team.index()], demand[team.index()]) = (0, demand[team.index()].max(1));
    }
    [supply, demand]
}

/// What each player has besides its objects' supply.
#[derive(State, Clone, Default)]
pub(crate) struct FreePower(BTreeMap<Team, u32>);

impl WorldModule<Simulation> for FreePower {}

/// Sets how much power a player has from no object.
pub fn set_free_power(simulation: &mut Simulation, team: Team, amount: u32) {
    if let Ok(FreePower(all)) = simulation.modules_mut().request() {
        all.insert(team, amount);
    }
}

/// An effect that leaves a player without any supply for a while, and short whatever it draws.
#[derive(State, Clone)]
pub(crate) struct Blackout(pub(crate) Team, pub(crate) Ticks);

/// When each player's last one ends.
#[derive(State, Clone, Default)]
pub(crate) struct Blackouts(BTreeMap<Team, Tick>);

impl WorldModule<Simulation> for Blackouts {}

impl Effect for Blackout {
    fn apply(&self, simulation: &mut Simulation) {
        let ends = simulation.tick() + self.1;
        if let Ok(Blackouts(all)) = simulation.modules_mut().request() {
            all.insert(self.0, ends);
        }
    }
}

/// Each team's power at the end of the last tick. Neutral objects are never short of it.
#[derive(State, Clone, Default)]
pub(crate) struct PowerGrid(Vec<Power>);

impl WorldModule<Simulation> for PowerGrid {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("power.start", Phase::PreAsync, |grid, simulation| {
            if grid.0.is_empty() {
                grid.balance(simulation);
            }
        });
        setup.function("power.balance", Phase::PostAsync, Self::balance);
    }
}

impl PowerGrid {
    fn balance(&mut self, simulation: &mut Simulation) {
        let [supply, demand] = measure(simulation);
        let players = simulation.teams().players().map(|(team, _)| team.index());
        self.0.clear();
        self.0.push(Power::default());
        self.0.extend(players.map(|index| Power { supply: supply[index], demand: demand[index] }));

        let powered = power_users(simulation).filter(|(_, power_use)| power_use.is_powered);
        let stale = powered.filter(|&(template, _)| self.is_stale(simulation, template));
        let objects = stale.flat_map(|(template, _)| simulation.objects_of(template));
        for object in objects.collect::<Vec<_>>() {
            let Some(team) = serial::living_owner(simulation, object) else { continue };
            set_status(simulation, object, status::UNDERPOWERED, self.0[team.index()].is_short());
        }
    }

    /// Whether any of a template's objects is lit in a shortage, or dark without one.
    fn is_stale(&self, simulation: &Simulation, template: TemplateId) -> bool {
        let has_wrong = |is_short: bool| {
            let mut wrong: ByTeam = [0; _];
            simulation.tally(template, &mut wrong, |flags| {
                (serial::is_alive(flags) && flags.has(status::UNDERPOWERED) != is_short).into()
            });
            self.0.iter().zip(wrong).any(|(power, wrong)| power.is_short() == is_short && wrong > 0)
        };
        has_wrong(false) || (self.0.iter().any(|power| power.is_short()) && has_wrong(true))
    }
}
