//! The exit classes, which differ only in the [`Exit`] that they give their template.

use phalanx_core::prelude::*;
use phalanx_core::units::Coordinates;

use crate::model::{Departure, Exit};

#[derive(Params)]
struct Points {
    /// Where a unit appears, in the factory's frame.
    #[param(via = Coordinates)]
    unit_create_point: Vec3,
    /// Where it goes first, in the factory's frame.
    #[param(via = Coordinates)]
    natural_rally_point: Vec3,
}

impl Points {
    fn exit(&self, departure: Departure) -> Exit {
        let natural_rally_point = self.natural_rally_point.truncate();
        let create_point = self.unit_create_point;
        Exit { create_point, natural_rally_point, departure, ..Exit::default() }
    }
}

/// Lets units out, to its natural rally point and then to the player's.
#[derive(Params)]
#[params(unused = "UseSpawnRallyPoint")]
pub(super) struct DefaultProductionExitUpdate {
    #[param(flatten)]
    points: Points,
}

impl Module for DefaultProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.points.exit(Departure::Rally).install(setup);
    }
}

/// Lets units out with a wait between them.
#[derive(Params)]
#[params(unused = "AllowAirborneCreation")]
pub(super) struct QueueProductionExitUpdate {
    #[param(flatten)]
    points: Points,
    /// The wait between two units.
    exit_delay: Ticks,
    /// How many leave without it at first.
    initial_burst: u32,
}

impl Module for QueueProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        let exit = self.points.exit(Departure::Rally);
        Exit { delay: self.exit_delay, burst: self.initial_burst, ..exit }.install(setup);
    }
}

/// Lets units out, and starts harvesters gathering.
#[derive(Params)]
#[params(unused = "GrantTemporaryStealth")]
pub(super) struct SupplyCenterProductionExitUpdate {
    #[param(flatten)]
    points: Points,
}

impl Module for SupplyCenterProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.points.exit(Departure::Gather).install(setup);
    }
}

/// Holds new units at posts halfway between the object's centre and its edge.
#[derive(Params)]
#[params(unused = "SpawnPointBoneName")]
pub(super) struct SpawnPointProductionExitUpdate;

impl Module for SpawnPointProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        Exit { departure: Departure::Stay, ..Exit::default() }.install(setup);
    }
}
