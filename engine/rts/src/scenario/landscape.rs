//! Lays out a scenario's map.

use phalanx_core::prelude::*;
use phalanx_core::{Error, Ground};

use super::file::{self, Elevation, Heightmap};
use crate::map::{Map, MapLayout};

/// The layout or the heightmap comes first, and then the game's own grounds, water, rubble and
/// cliffs, each over what is before it.
pub(super) fn lay_out(
    plan: &file::Map,
    elevation: Option<(&Elevation, IVec2)>,
    layout: Option<&MapLayout>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    if let Some(layout) = layout {
        layout.lay_out(Map::of(simulation)?);
    }
    if let Some((heightmap, elevation)) = plan.heightmap.as_ref().zip(elevation) {
        raise(Map::of(simulation)?, plan.size.into(), heightmap, elevation);
    }
    let layers = [
        (&plan.water, Ground::Water),
        (&plan.rubble, Ground::Rubble),
        (&plan.cliffs, Ground::Cliff),
    ];
    let own = plan
        .ground
        .iter()
        .map(|(name, rects)| Some((rects, Ground::Custom(simulation.content().find(name)?))));
    let own: Vec<_> = own.collect::<Option<_>>().ok_or(Error::Invalid("surface"))?;
    for (rects, ground) in own.into_iter().chain(layers) {
        for rect in rects {
            Map::of(simulation)?.paint(rect.from.into(), rect.to.into(), |_| Some(ground));
        }
    }
    Ok(())
}

fn raise(
    map: &mut Map,
    size: Vec2,
    heightmap: &Heightmap,
    (elevation, repeats): (&Elevation, IVec2),
) {
    let within = |share: Vec2| share - share.floor().clamp(Vec2::ZERO, (repeats - 1).as_vec2());
    let height =
        |at: Vec2| heightmap.height * elevation.at(within(at / size * repeats.as_vec2()).into());
    map.shape(Vec2::ZERO, size, height);
    map.mark_cliffs(heightmap.cliff_slope);
    if let Some(level) = heightmap.water_level {
        map.paint(Vec2::ZERO, size, |at| (height(at) < level).then_some(Ground::Water));
    }
}
