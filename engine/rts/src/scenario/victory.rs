//! Turns a scenario's victory condition into the kinds of object that keep a player in the match.

use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::file::Victory;
use crate::model::{VictoryCheck, kind};

pub(super) fn enforce(victory: Victory, simulation: &mut Simulation) -> Result<(), Error> {
    let vital = match victory {
        Victory::Never => return Ok(()),
        Victory::LastArmy => vec![kind::INFANTRY, kind::VEHICLE, kind::AIRCRAFT, kind::STRUCTURE],
        Victory::KeyObjects => vec![kind::MP_COUNT_FOR_VICTORY],
    };
    simulation.modules_mut().request::<VictoryCheck>()?.vital = vital;
    Ok(())
}
