//! Structures. Their doors face +x.

use super::mesh_builder::MeshBuilder;
use super::paint::*;
use super::tanks::barrel;

pub(super) fn headquarters(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    s.site([80.0, 70.0, 40.0]).hall([-34.0, -29.0, 0.0], [20.0, 29.0, 14.0]);
    s.hall([-28.0, -8.0, 14.0], [4.0, 23.0, 24.0]).hall([20.0, -12.0, 0.0], [30.0, 12.0, 11.0]);
    s.door([30.0, 0.0, 0.0], 5.0, 7.0).flag([34.0, 24.0, 0.0], 26.0).flag([34.0, -24.0, 0.0], 26.0);
    s.vent([12.0, 20.0, 14.0]).vent([12.0, 12.0, 14.0]).vent([-2.0, 16.0, 24.0]);
    s.paint(WHITE).ball([-22.0, -19.0, 18.0], [6.5; 3]);
    s.paint(body).drum([8.0, -18.0, 14.0], 4.0, 14.0);
    s.paint(GLASS).lathe([8.0, -18.0, 28.0], [8.0, -18.0, 32.0], &[[0.0, 5.0], [1.0, 6.4]]);
    s.paint(TEAM).lathe([8.0, -18.0, 32.0], [8.0, -18.0, 34.0], &[[0.0, 7.0], [1.0, 4.0]]);
    s.bone("Radar", [-15.0, 8.0, 24.0]).paint(trim).drum([-15.0, 8.0, 24.0], 1.4, 8.0);
    s.paint(WHITE).lathe([-15.0, 8.0, 32.0], [-12.4, 8.0, 34.0], &[[0.0, 1.5], [1.0, 7.5]]);
    s.paint(GUNMETAL).rod([-13.0, 8.0, 33.5], [-8.5, 8.0, 37.0], 0.3);
}

pub(super) fn power_plant(s: &mut MeshBuilder) {
    let trim = s.scheme.trim;
    s.site([44.0, 44.0, 36.0]).hall([5.0, -18.0, 0.0], [19.0, 18.0, 12.0]);
    s.door([19.0, 0.0, 0.0], 3.0, 5.5).vent([12.0, 10.0, 12.0]).vent([12.0, -10.0, 12.0]);
    s.both(|s| {
        let tower = [[0.0, 10.0], [0.3, 7.8], [0.65, 6.4], [1.0, 6.8]];
        s.paint(CONCRETE).lathe([-9.0, 10.5, 0.0], [-9.0, 10.5, 30.0], &tower);
        s.paint(TEAM).drum([-9.0, 10.5, 29.0], 7.2, 3.5);
        s.paint(PLASMA).drum([-9.0, 10.5, 32.4], 5.0, 0.3);
        s.paint(trim).rod([-4.0, 10.5, 8.0], [6.0, 10.5, 8.0], 1.6)
    });
}

pub(super) fn supply_depot(s: &mut MeshBuilder) {
    s.site([60.0, 50.0, 24.0]).hall([-26.0, -21.0, 0.0], [6.0, 6.0, 15.0]);
    s.door([6.0, -8.0, 0.0], 7.0, 8.5).vent([-18.0, -12.0, 15.0]).vent([-10.0, -12.0, 15.0]);
    s.silo([-19.0, 15.5, 0.0], 7.0, 23.0).silo([-3.0, 15.5, 0.0], 7.0, 23.0);
    s.paint(ASPHALT).block([6.0, -17.0, 0.0], [29.0, 1.0, 0.7]);
    s.paint(HAZARD).drum([20.0, -20.0, 0.0], 1.0, 17.0).drum([20.0, 4.0, 0.0], 1.0, 17.0);
    s.block([18.6, -21.0, 16.0], [21.4, 5.0, 18.0]);
    s.packing_case([14.0, 17.0, 0.6], 6.0, 0.1).packing_case([22.0, 13.0, 0.6], 5.0, 0.5);
}

pub(super) fn barracks(s: &mut MeshBuilder) {
    s.site([50.0, 40.0, 20.0]).hall([-23.0, -17.0, 0.0], [-11.0, 17.0, 15.0]);
    s.both(|s| s.at([0.0, 9.5, 0.0], |s| s.hangar(-11.0, 17.0, 8.0, 10.5)));
    s.vent([-17.0, 8.0, 15.0]).flag([22.0, 0.0, 0.0], 20.0);
}

pub(super) fn factory(s: &mut MeshBuilder) {
    let trim = s.scheme.trim;
    s.site([76.0, 60.0, 30.0]).at([0.0, -7.0, 0.0], |s| s.hangar(-33.0, 26.0, 20.0, 22.0));
    s.hall([-30.0, 12.0, 0.0], [14.0, 27.0, 13.0]).vent([7.0, 20.0, 13.0]);
    s.paint(ASPHALT).block([26.0, -18.0, 0.0], [37.0, 4.0, 0.7]).silo([24.0, 21.0, 0.0], 5.0, 12.0);
    for x in [-24.0, -14.0, -4.0] {
        s.paint(trim).lathe([x, 20.0, 13.0], [x, 20.0, 30.0], &[[0.0, 2.8], [1.0, 2.0]]);
        s.paint(TEAM).drum([x, 20.0, 26.0], 2.4, 2.2).paint(RUBBER).drum([x, 20.0, 30.0], 1.5, 0.1);
    }
}

pub(super) fn airfield(s: &mut MeshBuilder) {
    let body = s.scheme.body;
    s.site([120.0, 80.0, 24.0]).paint(ASPHALT).block([-58.0, -34.0, 0.0], [58.0, -4.0, 0.7]);
    for x in (-3..=3).map(|n| 16.0 * n as f32) {
        s.paint(WHITE).block([x - 4.0, -19.6, 0.0], [x + 4.0, -18.4, 0.8]);
        s.detail(|s| s.paint(LAMP).drum([x, -35.5, 0.6], 0.5, 0.6));
    }
    for x in [-42.0, -10.0] {
        let to_runway = [0.0, 0.0, -std::f32::consts::FRAC_PI_2];
        s.tilted([x, 24.0, 0.0], to_runway, |s| s.hangar(-13.0, 12.0, 14.0, 13.0));
    }
    s.hall([16.0, 16.0, 0.0], [54.0, 36.0, 9.0]).paint(body).drum([44.0, 26.0, 9.0], 3.6, 9.0);
    s.paint(GLASS).lathe([44.0, 26.0, 18.0], [44.0, 26.0, 22.0], &[[0.0, 4.6], [1.0, 6.2]]);
    s.paint(TEAM).drum([44.0, 26.0, 22.0], 6.8, 1.4).vent([24.0, 26.0, 9.0]);
}

pub(super) fn helipad(s: &mut MeshBuilder) {
    s.site([50.0, 50.0, 12.0]).paint(TEAM).drum([3.0, 0.0, 0.0], 19.5, 1.0);
    s.paint(ASPHALT).drum([3.0, 0.0, 0.0], 17.5, 1.1);
    s.paint(WHITE).block([2.0, -5.0, 0.0], [4.0, 5.0, 1.2]);
    s.both(|s| s.block([-4.0, 4.0, 0.0], [10.0, 6.0, 1.2]));
    s.hall([-23.0, 12.0, 0.0], [-13.0, 23.0, 11.0]).silo([-19.0, -19.0, 0.0], 4.0, 8.0);
}

pub(super) fn bunker(s: &mut MeshBuilder) {
    s.site([30.0, 30.0, 12.0]).paint(CONCRETE);
    s.stack(&[[-14.0, 14.0, 14.0, 0.0], [-11.5, 11.5, 11.5, 6.0]], 5.0);
    s.stack(&[[-12.0, 12.0, 12.0, 7.8], [-12.0, 12.0, 12.0, 9.4], [-9.0, 9.0, 9.0, 11.2]], 4.5);
    s.paint(RUBBER).stack(&[[-10.5, 10.5, 10.5, 6.0], [-10.5, 10.5, 10.5, 7.8]], 4.5);
    s.paint(TEAM).drum([0.0, 0.0, 11.2], 6.0, 0.8).door([13.2, 0.0, 0.0], 2.2, 4.2);
    s.muzzle(1, [11.5, 0.0, 7.0], 3.0);
}

pub(super) fn gun_tower(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    s.site([20.0, 20.0, 22.0]).paint(CONCRETE);
    s.stack(&[[-8.5, 8.5, 8.5, 0.0], [-5.5, 5.5, 5.5, 7.0], [-5.0, 5.0, 5.0, 14.0]], 2.2);
    s.paint(trim).drum([0.0, 0.0, 14.0], 6.8, 1.6).bone("Turret", [0.0, 0.0, 15.6]);
    s.paint(body).stack(&[[-5.5, 5.0, 4.6, 15.6], [-5.0, 3.4, 3.9, 20.4]], 1.4);
    s.paint(TEAM).slab([-4.6, -3.5, 20.4], [2.8, 3.5, 21.2], 0.5);
    s.bone("Gun", [3.5, 0.0, 18.0]).paint(trim).slab([3.0, -1.6, 16.7], [6.0, 1.6, 19.4], 0.4);
    barrel(s, 1, [5.0, 0.0, 18.0], 10.0, 0.65);
}

pub(super) fn derrick(s: &mut MeshBuilder) {
    s.site([30.0, 30.0, 40.0]).silo([-9.5, 9.5, 0.0], 4.5, 10.0);
    s.paint(GUNMETAL).drum([2.0, 0.0, 0.0], 0.8, 36.0).paint(RUST).both(|s| {
        s.rod([-5.0, 7.0, 0.0], [0.5, 1.5, 36.0], 0.6).rod([9.0, 7.0, 0.0], [3.5, 1.5, 36.0], 0.6);
        s.rod([-5.0, 7.0, 0.0], [7.2, 5.2, 12.0], 0.35).rod(
            [7.2, 5.2, 12.0],
            [-1.3, 3.3, 24.0],
            0.35,
        )
    });
    for (half, z) in [(6.0, 12.0), (4.2, 24.0), (3.0, 36.0)] {
        s.paint(TEAM).block([2.0 - half, -half, z], [2.0 + half, half, z + 1.2]);
    }
}

pub(super) fn wall(s: &mut MeshBuilder) {
    s.paint(CONCRETE).stack(&[[-10.0, 10.0, 2.0, 0.0], [-10.0, 10.0, 1.2, 7.4]], 0.0);
    s.paint(TEAM).block([-10.0, -1.5, 7.4], [10.0, 1.5, 8.0]);
}
