//! `OCLSpecialPower`.

use phalanx_core::prelude::*;

use super::casting::{ByScience, by_science, reveal};
use crate::model::{
    Castable, Casting, CreationList, CreationOptions, Origin, OriginParts, PowerTerms,
    farthest_corner, is_land, nearest_edge, structures_at,
};

#[derive(Field, Clone, Copy, Default, PartialEq)]
enum CreateLocation {
    #[default]
    CreateAtEdgeNearSource,
    CreateAtEdgeNearTarget,
    CreateAtEdgeFarthestFromTarget,
    CreateAboveLocation,
    CreateAtLocation,
    UseOwnerObject,
}

/// Runs a creation list at the target.
#[derive(Params)]
#[params(unused = "ReferenceObject")]
pub(super) struct OCLSpecialPower {
    #[param(flatten)]
    terms: PowerTerms,
    /// The creation list to run.
    #[param(key = "OCL")]
    list: Option<Id<CreationList>>,
    /// A science and a list. The first that the owner has is run instead.
    #[param(key = "UpgradeOCL", repeat)]
    better_lists: ByScience<Option<Id<CreationList>>>,
    /// The list's origin: CREATE_AT_EDGE_NEAR_SOURCE, CREATE_AT_EDGE_NEAR_TARGET,
    /// CREATE_AT_EDGE_FARTHEST_FROM_TARGET, CREATE_ABOVE_LOCATION or CREATE_AT_LOCATION. With
    /// USE_OWNER_OBJECT, the object delivers the payload itself.
    create_location: CreateLocation,
    /// Whether the target is moved to clear ground, if there is any within 50 cells.
    #[param(key = "OCLAdjustPositionToPassable")]
    seeks_clear_ground: bool,
}

impl Module for OCLSpecialPower {
    type State = ();
    type Own<'a> = (&'a Position, OriginParts<'a>);

    /// No module is its partner, so leaving the timer to one would make the power free.
    fn install(&mut self, _: &mut Setup<'_>) {
        self.terms.update_module_starts_attack = false;
    }
}

fn clear_ground(world: View<'_>, near: Vec2) -> Option<Vec3> {
    let cell = world.content().scale().cell;
    let ring = |cells: u8| {
        let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
        ways.flat_map(|way| [way, way + way.perp()])
            .map(move |way| near + way * cell * f32::from(cells))
    };
    let is_clear = |&at: &Vec2| is_land(world, at) && structures_at(world, at).next().is_none();
    (0..=50).flat_map(ring).find(is_clear).map(|at| at.extend(world.height(at)))
}

impl Castable for OCLSpecialPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(
        &self,
        (): &mut (),
        (at, parts): Self::Own<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply {
        let world = cx.world();
        let clear = self.seeks_clear_ground.then(|| clear_ground(world, casting.at.truncate()));
        let target = clear.flatten().unwrap_or(casting.at);
        let up = Vec3::Z * 30.0 * cx.content().scale().cell;
        let position = match self.create_location {
            CreateLocation::CreateAtEdgeNearSource => nearest_edge(world, at.xy()),
            CreateLocation::CreateAtEdgeNearTarget => nearest_edge(world, target.truncate()),
            CreateLocation::CreateAtEdgeFarthestFromTarget => {
                farthest_corner(world, target.truncate()) + up
            }
            CreateLocation::CreateAboveLocation => target + up,
            CreateLocation::CreateAtLocation | CreateLocation::UseOwnerObject => target,
        };
        let list = by_science(&self.better_lists, cx).unwrap_or(self.list);
        let delivers = self.create_location == CreateLocation::UseOwnerObject;
        let options = CreationOptions {
            target: Some(target),
            source: Some(at.0),
            delivers,
            ..CreationOptions::default()
        };
        Origin::new(Position(position), parts).create_with(list, options, cx);
        reveal(casting, cx);
        Reply::Done
    }
}
