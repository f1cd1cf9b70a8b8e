//! The built-in models and the stand-ins, which are made by code.

mod aircraft;
mod buildings;
mod fittings;
mod mesh_builder;
mod paint;
mod props;
mod soldiers;
mod solids;
mod tanks;
mod trucks;

use glam::Vec3;

use super::{Kind, ModelData, StandIn};
use mesh_builder::MeshBuilder;
use paint::ColorScheme;

struct Design {
    name: &'static str,
    draw: fn(&mut MeshBuilder),
    kind: Kind,
    /// The geometry that it fills, which guns and aerials may stick out of.
    size: [u8; 3],
}

const fn design(
    name: &'static str,
    draw: fn(&mut MeshBuilder),
    kind: Kind,
    size: [u8; 3],
) -> Design {
    Design { name, draw, kind, size }
}

const DESIGNS: &[Design] = &[
    design("MeridianRifleman", soldiers::rifleman, Kind::Infantry, [4, 4, 11]),
    design("MeridianLancer", soldiers::rocketeer, Kind::Infantry, [4, 4, 11]),
    design("MeridianTank", tanks::battle_tank, Kind::Tank, [24, 16, 9]),
    design("MeridianHowitzer", trucks::howitzer, Kind::Truck, [22, 12, 8]),
    design("CinderRaider", soldiers::rifleman, Kind::Infantry, [4, 4, 11]),
    design("CinderRocketeer", soldiers::rocketeer, Kind::Infantry, [4, 4, 11]),
    design("CinderTank", tanks::twin_tank, Kind::Tank, [24, 16, 9]),
    design("CinderLauncher", trucks::launcher, Kind::Truck, [22, 12, 8]),
    design("Carrier", tanks::carrier, Kind::Tank, [24, 16, 9]),
    design("GunTruck", trucks::gun_truck, Kind::Truck, [22, 12, 9]),
    design("Builder", trucks::builder, Kind::Truck, [22, 12, 8]),
    design("Harvester", trucks::harvester, Kind::Truck, [22, 12, 8]),
    design("Transport", trucks::transport, Kind::Truck, [22, 12, 9]),
    design("Jet", aircraft::jet, Kind::Jet, [26, 22, 6]),
    design("Helicopter", aircraft::helicopter, Kind::Helicopter, [26, 8, 8]),
    design("Shell", aircraft::shell, Kind::Shell, [2, 1, 1]),
    design("Missile", aircraft::missile, Kind::Missile, [4, 1, 1]),
    design("Headquarters", buildings::headquarters, Kind::Structure, [80, 70, 40]),
    design("PowerPlant", buildings::power_plant, Kind::Structure, [44, 44, 36]),
    design("SupplyDepot", buildings::supply_depot, Kind::Structure, [60, 50, 24]),
    design("Barracks", buildings::barracks, Kind::Structure, [50, 40, 20]),
    design("Factory", buildings::factory, Kind::Structure, [76, 60, 30]),
    design("Airfield", buildings::airfield, Kind::Structure, [120, 80, 24]),
    design("Helipad", buildings::helipad, Kind::Structure, [50, 50, 12]),
    design("Bunker", buildings::bunker, Kind::Structure, [30, 30, 12]),
    design("GunTower", buildings::gun_tower, Kind::Structure, [20, 20, 22]),
    design("Derrick", buildings::derrick, Kind::Structure, [30, 30, 40]),
    design("Wall", buildings::wall, Kind::Structure, [20, 4, 8]),
    design("Wreck", tanks::wreck, Kind::Wreck, [22, 14, 5]),
    design("Rubble", props::rubble, Kind::Rubble, [40, 40, 8]),
    design("HullPlate", props::hull_plate, Kind::Debris, [4, 3, 1]),
    design("RoadWheel", props::road_wheel, Kind::Debris, [3, 3, 1]),
    design("SupplyPile", props::supply_pile, Kind::Prop, [44, 44, 14]),
    design("Crate", props::packing_case, Kind::Prop, [6, 6, 6]),
    design("Mine", props::mine, Kind::Prop, [4, 4, 1]),
    design("Rock", props::rock, Kind::Prop, [10, 8, 5]),
    design("BridgeSpan", props::bridge_span, Kind::Prop, [40, 44, 8]),
    design("BridgePier", props::bridge_pier, Kind::Prop, [8, 48, 40]),
    design("Tree", props::tree, Kind::Tree, [18, 18, 24]),
    design("Pine", props::pine, Kind::Tree, [14, 14, 28]),
    design("Bush", props::bush, Kind::Tree, [7, 7, 3]),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    DESIGNS.iter().map(|design| design.name)
}

/// The size of a template that states no geometry.
const UNSTATED: Vec3 = Vec3::splat(2.0);

pub(super) fn built_in(name: &str) -> Option<ModelData> {
    fitted(name, UNSTATED)
}

/// A built-in model, stretched to fit a geometry.
pub(super) fn fitted(name: &str, size: Vec3) -> Option<ModelData> {
    let design @ &Design { name, draw, kind, .. } = find(name)?;
    let scheme = if name.starts_with("Cinder") { ColorScheme::ASH } else { ColorScheme::SLATE };
    let stretch = if size == UNSTATED { Vec3::ONE } else { design.stretch(kind, size) };
    Some(MeshBuilder::build_mesh(draw, kind, scheme, stretch))
}

/// The design of the right sort whose proportions are closest, stretched to fit.
pub(super) fn stand_in(stand_in: &StandIn) -> ModelData {
    let misfit = |design: &Design| design.fit(stand_in.size).map(f32::ln).length_squared();
    let designs = candidates(stand_in).iter().filter_map(|name| find(name));
    let design = designs.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).expect("one is built in");
    let liveries = [ColorScheme::SAND, ColorScheme::OLIVE, ColorScheme::SLATE, ColorScheme::ASH];
    let scheme = liveries[stand_in.style as usize % liveries.len()];
    let stretch = design.stretch(stand_in.kind, stand_in.size);
    MeshBuilder::build_mesh(design.draw, stand_in.kind, scheme, stretch)
}

impl Design {
    /// The factors by which it would fill a size exactly.
    fn fit(&self, size: Vec3) -> Vec3 {
        size.map(|side| if side > 0.0 { side.min(1e4) } else { 1.0 })
            / Vec3::from(self.size.map(f32::from))
    }

    /// Geometry is often a loose fit, so what has a well-known figure keeps its proportions.
    fn stretch(&self, kind: Kind, size: Vec3) -> Vec3 {
        let fit = self.fit(size);
        let mean = (fit.x * fit.y).sqrt();
        match kind {
            Kind::Infantry if size == UNSTATED => Vec3::ONE,
            Kind::Infantry | Kind::Tree => Vec3::splat(fit.z),
            // These would be too small to see.
            Kind::Shell | Kind::Missile | Kind::Debris => Vec3::splat(fit.x.max(1.0)),
            Kind::Jet | Kind::Helicopter => Vec3::splat(fit.x),
            Kind::Tank | Kind::Truck | Kind::Wreck => {
                fit.clamp(Vec3::splat(0.85 * mean), Vec3::splat(1.15 * mean))
            }
            Kind::Structure | Kind::Rubble | Kind::Prop => fit,
        }
    }
}

fn candidates(&StandIn { kind, armed, style, .. }: &StandIn) -> &'static [&'static str] {
    match kind {
        Kind::Infantry => &["MeridianRifleman"],
        Kind::Tank if !armed => &["Carrier"],
        Kind::Tank if style % 2 == 0 => &["MeridianTank"],
        Kind::Tank => &["CinderTank"],
        Kind::Truck if armed => &["GunTruck"],
        Kind::Truck => &["Transport"],
        Kind::Jet => &["Jet"],
        Kind::Helicopter => &["Helicopter"],
        Kind::Structure if armed => &["GunTower"],
        Kind::Structure => &[
            "Headquarters",
            "PowerPlant",
            "SupplyDepot",
            "Barracks",
            "Factory",
            "Airfield",
            "Bunker",
            "Derrick",
            "Wall",
        ],
        Kind::Tree if style % 2 == 0 => &["Tree", "Bush"],
        Kind::Tree => &["Pine", "Bush"],
        Kind::Shell => &["Shell"],
        Kind::Missile => &["Missile"],
        Kind::Wreck => &["Wreck"],
        Kind::Rubble => &["Rubble"],
        Kind::Debris => &["HullPlate"],
        Kind::Prop => &["Crate", "SupplyPile", "Mine"],
    }
}

fn find(name: &str) -> Option<&'static Design> {
    DESIGNS.iter().find(|design| design.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::points_at_rest;

    #[test]
    fn a_fitted_structure_covers_its_geometry_and_little_more() {
        for design in DESIGNS.iter().filter(|design| design.kind == Kind::Structure) {
            let size = Vec3::new(10.0, 30.0, 20.0);
            let art = fitted(design.name, size).unwrap();
            let points = points_at_rest(&art.skeleton, &art.mesh);
            let low = points.iter().filter(|point| point.z < 0.3 * size.z);
            let reach = low.fold(Vec3::ZERO, |reach, point| reach.max(point.abs()));
            let share = (2.0 * reach / size).truncate();
            assert!(
                share.min_element() > 0.8 && share.max_element() < 1.2,
                "{}: {share}",
                design.name
            );
        }
    }
}
