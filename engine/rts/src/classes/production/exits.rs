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
pub(super) struct DefaultProductionExitUpdate {
    #[param(flatten)]
    points: Points,
    /// Whether units that its transports drop by parachute leave by it too.
    use_spawn_rally_point: bool,
}

impl Module for DefaultProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        Exit { takes_paratroops: self.use_spawn_rally_point, ..self.points.exit(Departure::Rally) }
            .install(setup);
    }
}

/// Lets units out with a wait between them.
#[derive(Params)]
pub(super) struct QueueProductionExitUpdate {
    #[param(flatten)]
    points: Points,
    /// The wait between two units.
    exit_delay: Ticks,
    /// How many leave without it at first.
    initial_burst: u32,
    /// Whether a unit appears at the height of `UnitCreatePoint`, instead of on the ground.
    allow_airborne_creation: bool,
}

impl Module for QueueProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        let mut exit = self.points.exit(Departure::Rally);
        if !self.allow_airborne_creation {
            exit.create_point.z = 0.0;
        }
        Exit { delay: self.exit_delay, burst: self.initial_burst, ..exit }.install(setup);
    }
}

/// Lets units out, and starts harvesters gathering.
#[derive(Params)]
pub(super) struct SupplyCenterProductionExitUpdate {
    #[param(flatten)]
    points: Points,
    /// While it is hidden itself, a new unit is for so long.
    grant_temporary_stealth: Ticks,
}

impl Module for SupplyCenterProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        Exit { lends_stealth: self.grant_temporary_stealth, ..self.points.exit(Departure::Gather) }
            .install(setup);
    }
}

/// Holds new units at posts halfway between the object's centre and its edge.
#[derive(Params)]
pub(super) struct SpawnPointProductionExitUpdate {
    /// With any name, there is one post for each spawn, evenly spaced. Logic does not read the bones.
    spawn_point_bone_name: Option<String>,
}

impl Module for SpawnPointProductionExitUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        Exit {
            departure: Departure::Stay,
            has_posts: self.spawn_point_bone_name.is_some(),
            ..Exit::default()
        }
        .install(setup);
    }
}
