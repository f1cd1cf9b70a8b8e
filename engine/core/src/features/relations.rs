//! Changing who is allied with whom, and who sees what.

use phalanx_ecs::State;

use crate::base::{Error, Team};
use crate::object::Registry;
use crate::sim::{ArgumentKind, Order, OrderArgument, OrderForm, Simulation};

/// Heard by the modules of every object after a player has changed its alliance.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelationsChanged {
    /// That player.
    pub team: Team,
}

/// A script's order that does what [`Simulation::set_alliance`] does. Give it to no object.
/// Like an order to an object that is gone, one that names no player does nothing.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct SetAlliance {
    /// The player's name.
    pub player: String,
    /// The number of its new alliance.
    pub alliance: u32,
}

/// A script's order that does what [`Simulation::share_vision`] does. Give it to no object.
/// Like an order to an object that is gone, one that names no player does nothing.
#[derive(State, Clone, Debug, PartialEq, Eq)]
pub struct ShareVision {
    /// The name of the player who shows.
    pub player: String,
    /// The name of the player who sees.
    pub with: String,
    /// Whether it begins or ends.
    pub on: bool,
}

const fn player(name: &'static str) -> OrderArgument {
    OrderArgument::new(name).kind(ArgumentKind::Player)
}

impl Order for SetAlliance {
    const FOR_PLAYERS: bool = false;
    const FORMS: &[OrderForm] =
        &[OrderForm::new("SetAlliance", &[player("player"), OrderArgument::new("alliance")])
            .for_map()];

    fn apply(&self, simulation: &mut Simulation) {
        if let Some(team) = simulation.teams().named(&self.player) {
            simulation.set_alliance(team, self.alliance).ok();
        }
    }
}

impl Order for ShareVision {
    const FOR_PLAYERS: bool = false;
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "ShareVision",
        &[player("player"), player("with"), OrderArgument::new("on").or("true")],
    )
    .for_map()];

    fn apply(&self, simulation: &mut Simulation) {
        let teams = simulation.teams();
        if let Some((team, with)) = teams.named(&self.player).zip(teams.named(&self.with)) {
            simulation.share_vision(team, with, self.on).ok();
        }
    }
}

impl Simulation {
    /// Moves a player to another alliance, at once. Within a tick, the [view](Self::view) shows the
    /// present from then on.
    pub fn set_alliance(&mut self, team: Team, alliance: u32) -> Result<(), Error> {
        self.check_player(team)?;
        self.change(|sim| {
            if !sim.scene.teams.set_alliance(team, alliance) {
                return;
            }
            // Searches go by the alliance in each object's tag.
            sim.scene.directory.mark_all_reshaped();
            sim.publish();
            let everyone: Vec<_> = sim.objects().collect();
            everyone.into_iter().for_each(|id| sim.post(id, RelationsChanged { team }));
        })
    }

    /// Lets one player's alliance see what another player's objects see, or ends that. They stay
    /// enemies if they were, and nothing that is stealthed shows.
    pub fn share_vision(&mut self, team: Team, with: Team, on: bool) -> Result<(), Error> {
        self.check_player(team).and(self.check_player(with))?;
        self.edits += 1;
        self.scene.teams.get_mut(team).into_iter().for_each(|it| it.share_vision(with, on));
        Ok(())
    }

    fn check_player(&self, team: Team) -> Result<(), Error> {
        let is_player = team != Team::NEUTRAL && self.teams().contains(team);
        if is_player { Ok(()) } else { Err(Error::Invalid("player")) }
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.order::<SetAlliance>().order::<ShareVision>().message::<RelationsChanged>();
}
