//! What flies: aircraft and their ordnance.

use super::mesh_builder::MeshBuilder;
use super::paint::*;

pub(super) fn jet(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    s.marker("Smoke01", [-5.0, 0.0, 3.0]).marker("Exhaust01", [-12.5, 0.0, 2.2]);
    let fuselage = [[0.0, 1.3], [0.3, 1.9], [0.65, 1.6], [0.86, 1.0], [1.0, 0.05]];
    s.lathe([-11.0, 0.0, 2.3], [13.0, 0.0, 2.1], &fuselage);
    s.paint(GLASS).ball([5.6, 0.0, 3.4], [3.2, 1.0, 1.1]);
    s.both(|s| {
        s.paint(body).plate(&[[5.0, 1.0], [-2.2, 7.5], [-6.6, 7.5], [-7.0, 1.0]], 2.1, 2.6);
        s.paint(TEAM).plate(&[[-2.2, 7.5], [-5.4, 11.0], [-7.2, 11.0], [-6.6, 7.5]], 2.1, 2.6);
        s.plate(&[[-8.0, 2.0], [-11.4, 6.0], [-13.0, 6.0], [-12.0, 2.0]], 2.1, 2.45);
        s.tilted([0.0, 1.7, 3.0], [-0.3, 0.0, 0.0], |s| {
            s.profile(&[[-6.5, 0.0], [-10.4, 3.8], [-12.0, 3.8], [-11.0, 0.0]], -0.15, 0.15)
        });
        s.paint(trim).rod([2.0, 1.8, 1.9], [-12.0, 1.2, 2.2], 1.15).detail(|s| {
            s.paint(EMBER).rod([-12.0, 1.2, 2.2], [-12.2, 1.2, 2.2], 0.8);
            s.paint(WHITE).rod([-5.0, 5.6, 1.6], [1.6, 5.6, 1.6], 0.4);
            s.paint(RUBBER).rod([-3.0, 2.4, 0.6], [-3.0, 3.0, 0.6], 0.6)
        })
    });
    s.muzzle(1, [10.0, 0.0, 1.2], 4.0);
}

pub(super) fn helicopter(s: &mut MeshBuilder) {
    let trim = s.scheme.trim;
    s.marker("Smoke01", [-1.0, 0.0, 6.0]).marker("Exhaust01", [-3.5, 0.0, 5.6]);
    s.stack(&[[-1.5, 9.0, 1.6, 1.2], [-4.0, 12.0, 2.4, 3.0], [-3.0, 5.5, 1.8, 5.6]], 1.2);
    s.lathe([-3.0, 0.0, 3.9], [-13.0, 0.0, 4.6], &[[0.0, 1.4], [1.0, 0.5]]);
    s.paint(GLASS).ball([7.0, 0.0, 4.2], [3.6, 1.6, 1.6]);
    s.paint(TEAM).profile(&[[-10.6, 4.4], [-12.6, 8.0], [-13.8, 8.0], [-13.2, 3.4]], -0.2, 0.2);
    s.slab([-3.2, -2.2, 5.0], [3.6, 2.2, 6.5], 0.6).both(|s| {
        s.plate(&[[3.2, 2.0], [2.4, 5.6], [0.0, 5.6], [-0.4, 2.0]], 3.2, 3.6);
        s.paint(trim).rod([-0.6, 4.6, 2.5], [3.8, 4.6, 2.5], 0.8).detail(|s| {
            s.plate(&[[-9.6, 0.3], [-10.4, 3.0], [-11.6, 3.0], [-11.4, 0.3]], 4.4, 4.6);
            s.paint(GUNMETAL).rod([-2.0, 2.4, 0.2], [8.0, 2.4, 0.2], 0.22);
            s.rod([0.0, 2.4, 0.2], [0.0, 1.4, 1.6], 0.18).rod(
                [6.0, 2.4, 0.2],
                [6.0, 1.4, 1.6],
                0.18,
            )
        })
    });
    s.muzzle(1, [12.0, 0.0, 1.8], 3.5);
    s.bone("Rotor", [1.0, 0.0, 7.0]).paint(GUNMETAL).drum([1.0, 0.0, 6.4], 0.6, 1.5);
    for turn in [0.5, 0.5 + std::f32::consts::FRAC_PI_2] {
        s.tilted([1.0, 0.0, 7.5], [0.0, 0.0, turn], |s| {
            s.block([-12.0, -0.5, 0.0], [12.0, 0.5, 0.15])
        });
    }
}

pub(super) fn shell(s: &mut MeshBuilder) {
    s.marker("Exhaust01", [-1.0, 0.0, 0.0]).paint(FLASH);
    s.lathe([-1.2, 0.0, 0.0], [1.2, 0.0, 0.0], &[[0.0, 0.1], [0.7, 0.4], [1.0, 0.05]]);
}

pub(super) fn missile(s: &mut MeshBuilder) {
    s.marker("Exhaust01", [-2.2, 0.0, 0.0]).paint(WHITE);
    s.lathe([-2.0, 0.0, 0.0], [2.2, 0.0, 0.0], &[[0.0, 0.38], [0.75, 0.38], [1.0, 0.0]]);
    s.paint(FLASH).lathe([-2.0, 0.0, 0.0], [-4.0, 0.0, 0.0], &[[0.0, 0.34], [1.0, 0.0]]);
    let fin = [[-2.0, -1.0], [-0.8, 0.0], [-2.0, 1.0]];
    s.detail(|s| s.paint(TEAM).plate(&fin, -0.05, 0.05).profile(&fin, -0.05, 0.05));
}
