//! Vehicles on six wheels, 22 by 12 by 8.

use super::mesh_builder::MeshBuilder;
use super::paint::*;
use super::tanks::barrel;

pub(super) fn howitzer(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    cab(chassis(s), body);
    s.bone("Turret", [-4.0, 0.0, 4.4]).paint(body);
    s.stack(&[[-9.0, 0.6, 3.9, 4.4], [-9.4, 1.0, 4.2, 6.0], [-8.6, -0.6, 3.4, 8.6]], 0.9);
    s.paint(TEAM).slab([-8.2, -3.0, 8.6], [-2.4, 3.0, 9.0], 0.3);
    s.detail(|s| s.paint(trim).drum([-6.2, 1.3, 9.0], 1.0, 0.4));
    s.bone("Gun", [-1.0, 0.0, 7.4]).tilted([-1.0, 0.0, 7.4], [0.0, -0.36, 0.0], |s| {
        s.paint(trim).slab([-1.0, -1.3, -1.1], [4.0, 1.3, 1.1], 0.4);
        barrel(s, 1, [3.0, 0.0, 0.0], 13.0, 0.6)
    });
}

pub(super) fn launcher(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    cab(chassis(s), body);
    s.bone("Turret", [-4.5, 0.0, 4.4]).paint(trim).drum([-4.5, 0.0, 4.4], 2.6, 2.4);
    s.bone("Gun", [-5.5, 0.0, 7.2]).tilted([-5.5, 0.0, 7.2], [0.0, -0.4, 0.0], |s| {
        s.bone("Barrel01", [0.0; 3]).paint(body).slab([-4.0, -3.9, -0.8], [7.0, 3.9, 2.8], 0.4);
        s.paint(TEAM).block([-1.5, -4.0, -0.9], [4.5, 4.0, 2.9]);
        for (y, z) in [-2.4, 0.0, 2.4].into_iter().flat_map(|y| [(y, 0.1), (y, 1.8)]) {
            let nose = [[0.0, 0.72], [0.5, 0.6], [1.0, 0.0]];
            s.detail(|s| s.paint(WHITE).lathe([7.0, y, z], [8.8, y, z], &nose));
        }
        s.muzzle(1, [8.0, 0.0, 1.0], 5.0)
    });
}

/// A light armoured car.
pub(super) fn gun_truck(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    cab(chassis(s), body);
    s.paint(body).stack(&[[-10.2, 4.0, 4.6, 4.3], [-9.2, 4.0, 3.8, 7.0]], 0.6);
    s.bone("Turret", [-2.5, 0.0, 7.0]).paint(TEAM);
    s.lathe([-2.5, 0.0, 7.0], [-2.5, 0.0, 9.4], &[[0.0, 3.2], [0.5, 3.2], [1.0, 2.2]]);
    s.bone("Gun", [0.0, 0.0, 8.4]).paint(trim).block([-0.5, -0.9, 7.7], [1.6, 0.9, 9.1]);
    barrel(s, 1, [1.0, 0.0, 8.4], 6.5, 0.36);
}

pub(super) fn transport(s: &mut MeshBuilder) {
    let body = s.scheme.body;
    cab(chassis(s), body);
    let hood = |r: f32| {
        [[-r, 4.3], [r, 4.3], [r, r + 3.0], [2.6, r + 4.4], [-2.6, r + 4.4], [-r, r + 3.0]]
    };
    s.paint(CANVAS).section(&hood(4.5), -10.4, 2.8);
    s.paint(TEAM).section(&hood(4.62), -5.8, -1.8);
    s.paint(body).block([-10.6, -4.8, 4.3], [3.0, 4.8, 5.7]);
    s.muzzle(1, [8.0, 0.0, 8.0], 3.0);
}

pub(super) fn harvester(s: &mut MeshBuilder) {
    let trim = s.scheme.trim;
    cab(chassis(s), HAZARD);
    s.paint(trim).block([-10.6, -4.6, 4.3], [3.0, 4.6, 4.8]);
    s.both(|s| {
        s.paint(TEAM).section(&[[4.2, 4.4], [4.8, 4.4], [5.8, 7.4], [5.2, 7.4]], -10.6, 3.0)
    });
    s.block([2.4, -5.0, 4.4], [3.0, 5.0, 8.2]).block([-10.8, -5.0, 4.4], [-10.3, 5.0, 6.6]);
    s.bone("Cargo", [-4.0, 0.0, 4.8]).paint(WOOD).both(|s| {
        s.slab([-9.6, 0.2, 4.8], [-4.2, 4.2, 8.4], 0.3).slab([-3.6, 0.2, 4.8], [1.8, 4.2, 9.2], 0.3)
    });
}

/// A crane truck with a blade.
pub(super) fn builder(s: &mut MeshBuilder) {
    cab(chassis(s), HAZARD);
    s.paint(STEEL).profile(
        &[[11.0, 0.6], [13.2, 0.3], [12.0, 2.2], [12.2, 4.2], [11.0, 4.0]],
        -6.0,
        6.0,
    );
    s.paint(TEAM).slab([-10.0, -3.8, 4.3], [-3.0, 3.8, 7.4], 0.6);
    s.paint(HAZARD).rod([-6.5, 0.0, 7.0], [-1.0, 0.0, 13.0], 1.0);
    s.rod([-1.0, 0.0, 13.0], [7.5, 0.0, 12.0], 0.75).detail(|s| {
        s.paint(STEEL).rod([0.5, 0.0, 4.4], [-3.0, 0.0, 10.5], 0.4);
        s.paint(GUNMETAL)
            .rod([7.2, 0.0, 12.0], [7.2, 0.0, 9.8], 0.12)
            .ball([7.2, 0.0, 9.5], [0.6; 3])
    });
}

fn chassis(s: &mut MeshBuilder) -> &mut MeshBuilder {
    let ColorScheme { body, trim } = s.scheme;
    s.marker("Smoke01", [6.0, 0.0, 7.0]).marker("Exhaust01", [-10.5, 2.5, 2.5]);
    s.paint(GUNMETAL).block([-10.0, -3.4, 1.6], [10.0, 3.4, 3.6]);
    s.paint(trim).slab([-10.8, -5.2, 3.6], [4.0, 5.2, 4.4], 0.2);
    for (axle, x) in [('F', 6.8), ('M', -2.6), ('R', -7.4)] {
        s.both(|s| {
            s.bone(&format!("Wheel{axle}{}", s.side('L', 'R')), [x, 4.9, 2.0]);
            s.paint(RUBBER).rod([x, 3.8, 2.0], [x, 5.9, 2.0], 2.05).detail(|s| {
                s.paint(body).rod([x, 5.8, 2.0], [x, 6.05, 2.0], 1.1);
                s.paint(GUNMETAL).block([x - 0.9, 6.0, 1.8], [x + 0.9, 6.15, 2.2])
            })
        });
    }
    s
}

fn cab(s: &mut MeshBuilder, paint: Paint) {
    s.paint(paint)
        .stack(&[[3.6, 10.6, 4.0, 2.8], [3.6, 11.0, 4.8, 4.4], [3.6, 10.4, 4.6, 5.5]], 0.7);
    s.paint(GLASS).stack(&[[3.9, 9.9, 4.35, 5.5], [3.9, 8.8, 3.9, 7.0]], 0.6);
    s.paint(TEAM).slab([3.6, -4.1, 7.0], [9.1, 4.1, 7.6], 0.35);
    s.detail(|s| {
        s.paint(paint).block([3.6, -4.4, 5.4], [5.8, 4.4, 7.05]);
        s.paint(GUNMETAL).block([10.6, -4.4, 2.5], [11.4, 4.4, 3.4]);
        s.both(|s| s.paint(LAMP).block([10.6, 2.6, 4.0], [11.05, 3.7, 4.7]))
    });
}
