//! Who is played by which strategy, and when each has its turn.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Definition, Error, Name, Spelling};
use phalanx_ecs::state::{Domain, ReadError, Shape, Sink, Source};

use super::orders::Orders;
use super::outlook::Outlook;
use super::strategy::{Strategy, Strength};
use crate::model::{is_defeated, outcome, set_computer};

/// The time between two turns of a player, in milliseconds.
const PERIOD: u32 = 500;
/// In a world of fewer objects, a turn is over before another thread has started.
const WORTH_SHARING: usize = 4000;

/// Lets a strategy be [seated](seat), saved, and named in a scenario by the name of its type.
pub fn add_strategy<S: Strategy>(registry: &mut Registry) {
    registry.world_module::<Seats<S>>().define(S::NAME, NamedStrategy { seat: Some(seat::<S>) });
}

/// Has a strategy play a team from now on, in place of any other. It starts with no memory.
pub fn seat<S: Strategy>(
    simulation: &mut Simulation,
    team: Team,
    strength: Strength,
) -> Result<(), Error> {
    if simulation.teams().players().all(|(each, _)| each != team) {
        return Err(Error::Invalid("team"));
    }
    let Seats(seats) = simulation.modules_mut().request::<Seats<S>>()?;
    seats.retain(|seat| seat.team != team);
    seats.push(Seat { team, strength, turns: 0, strategy: S::default() });
    seats.sort_by_key(|seat| seat.team);
    simulation.modules_mut().request::<Seating>()?.0.insert(team, S::NAME.to_owned());
    set_computer(simulation, team, true);
    Ok(())
}

/// Takes a team away from the computer, so that a person can play it.
pub fn unseat(simulation: &mut Simulation, team: Team) {
    if simulation.modules_mut().get_mut::<Seating>().and_then(|it| it.0.remove(&team)).is_some() {
        set_computer(simulation, team, false);
    }
}

/// Whether a strategy plays a team.
pub fn is_seated(simulation: &Simulation, team: Team) -> bool {
    simulation.modules().get::<Seating>().is_some_and(|it| it.0.contains_key(&team))
}

pub(super) fn register(registry: &mut Registry) {
    registry.world_module::<Seating>();
}

type SeatFn = fn(&mut Simulation, Team, Strength) -> Result<(), Error>;

/// A strategy that code has added.
#[derive(Params)]
pub(crate) struct NamedStrategy {
    #[param(skip)]
    pub(crate) seat: Option<SeatFn>,
}

impl Name for NamedStrategy {
    const DOMAIN: Domain = Domain::new("Strategy");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for NamedStrategy {}

/// The name of each computer player's strategy.
#[derive(State, Clone, Default)]
#[state(name = "Strategies")]
struct Seating(BTreeMap<Team, String>);

impl WorldModule<Simulation> for Seating {}

#[derive(State, Clone)]
struct Seat<S> {
    team: Team,
    strength: Strength,
    turns: u32,
    strategy: S,
}

/// The players of one strategy, whose name it has in saves and profiles.
#[derive(Clone, Default)]
struct Seats<S>(Vec<Seat<S>>);

impl<S: Strategy> State for Seats<S> {
    const NAME: &'static str = S::NAME;

    fn shape() -> Shape {
        <Vec<Seat<S>>>::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        self.0.write(sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        State::read(source).map(Self)
    }
}

impl<S: Strategy> WorldModule<Simulation> for Seats<S> {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function(S::NAME, Phase::PreAsync, Self::take_turns);
    }
}

impl<S: Strategy> Seats<S> {
    fn take_turns(&mut self, simulation: &mut Simulation) {
        let period = simulation.content().scale().milliseconds(PERIOD).0.max(1);
        // Players go in pairs, so that neither side of a duel is always ahead.
        let pair = |team: Team| (team.index().saturating_sub(1) / 2) as u32;
        let now = simulation.tick().0 % period;
        let is_due = |team| pair(team) * 2 % period == now;
        if !self.0.iter().any(|seat| is_due(seat.team)) || outcome(simulation).is_some() {
            return;
        }
        let names = simulation.modules().get::<Seating>();
        self.0.retain(|seat| {
            names.and_then(|it| it.0.get(&seat.team)).is_some_and(|name| name == S::NAME)
                && !is_defeated(simulation, seat.team)
        });
        let due = self.0.iter_mut().filter(|seat| is_due(seat.team));
        let mut due: Vec<_> = due.map(|seat| (seat, Vec::new())).collect();

        let (shared, world) = simulation.with_view();
        let lanes = if shared.object_count() < WORTH_SHARING { 1 } else { due.len().max(1) };
        shared.executor().share_mut(&mut vec![(); lanes], &mut due, |(), _, (seat, given)| {
            let outlook = Outlook::new(shared, world, seat.team, seat.strength, seat.turns);
            let mut orders = Orders::new(&outlook);
            seat.strategy.think(&outlook, &mut orders);
            (*given, seat.turns) = (orders.into_given(), seat.turns.wrapping_add(1));
        });
        for give in due.into_iter().flat_map(|(_, given)| given) {
            give(simulation);
        }
    }
}
