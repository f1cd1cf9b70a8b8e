//! `ParkingPlaceBehavior`.

use phalanx_core::prelude::*;

use crate::model::{Airfield, AirfieldDestroyed, Departure, Exit, ParkingSpaces};

/// An airfield's exit. It has a space for each jet, which is taken as the jet is queued, and heals
/// what has landed. Jets that are not in the air die with it.
#[derive(Params)]
pub(super) struct ParkingPlaceBehavior {
    #[param(flatten)]
    airfield: Airfield,
    #[param(skip)]
    any_death: DieFilter,
}

impl Module for ParkingPlaceBehavior {
    type State = ();
    type Own<'a> = &'a ParkingSpaces;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (geometry, airfield) = (setup.geometry(), &mut self.airfield);
        airfield.half = match geometry.solid {
            phalanx_core::Solid::Box => Vec2::new(geometry.major_radius, geometry.minor_radius),
            _ => Vec2::splat(0.7 * geometry.major_radius),
        };
        let runways = if airfield.has_runways { airfield.num_cols as usize } else { 0 };
        setup.set_part(ParkingSpaces {
            spaces: vec![None; airfield.spaces()],
            runways: vec![None; runways],
        });
        setup.set_facet(airfield.clone());
        Exit { departure: Departure::Park, ..Exit::default() }.install(setup);
    }
}

impl Die for ParkingPlaceBehavior {
    fn filter(&self) -> &DieFilter {
        &self.any_death
    }

    fn die(&self, (): &mut (), parking: &ParkingSpaces, _: &Hit, cx: &mut Context<'_>) {
        parking.spaces.iter().flatten().for_each(|&jet| cx.send(jet, AirfieldDestroyed));
    }
}
