//! Vehicles on treads, 24 by 16 by 9.

use super::mesh_builder::{MeshBuilder, Point};
use super::paint::*;

/// A low wedge of a turret with one long gun.
pub(super) fn battle_tank(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    hull(s);
    s.bone("Turret", [0.0, 0.0, 5.6]).paint(body);
    s.stack(&[[-5.0, 4.2, 3.8, 5.6], [-6.6, 5.6, 4.7, 6.7], [-6.0, 3.2, 3.8, 8.3]], 1.7);
    s.paint(TEAM).stack(&[[-5.7, 2.8, 3.5, 8.3], [-5.3, 2.2, 3.1, 8.65]], 1.5);
    s.detail(|s| {
        s.paint(trim).drum([-2.4, 1.5, 8.6], 1.25, 0.6).block([-7.7, -2.9, 6.6], [-6.2, 2.9, 7.9]);
        s.block([-0.4, -2.4, 8.6], [1.0, -1.2, 9.5]);
        s.paint(GUNMETAL).rod([-2.4, 1.5, 9.6], [0.6, 1.5, 9.8], 0.2);
        s.rod([-5.0, -2.4, 8.4], [-5.6, -2.4, 13.0], 0.08);
        s.paint(GLASS).block([1.0, -2.25, 8.85], [1.05, -1.35, 9.35])
    });
    s.bone("Gun", [4.0, 0.0, 7.1]).paint(trim).slab([3.4, -1.4, 6.2], [6.2, 1.4, 8.0], 0.4);
    barrel(s, 1, [5.5, 0.0, 7.1], 11.5, 0.55);
}

/// A round cast turret with two short guns.
pub(super) fn twin_tank(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    hull(s);
    s.detail(|s| s.both(|s| s.paint(RUST).rod([-11.6, 0.6, 5.6], [-11.6, 4.2, 5.6], 1.1)));
    s.bone("Turret", [0.0, 0.0, 5.6]).paint(body);
    s.lathe([0.0, 0.0, 5.6], [-0.2, 0.0, 7.6], &[[0.0, 4.4], [0.4, 5.3], [1.0, 4.9]]);
    s.paint(TEAM).lathe([-0.2, 0.0, 7.6], [-0.6, 0.0, 9.0], &[[0.0, 4.9], [1.0, 3.2]]);
    s.detail(|s| {
        s.paint(trim).drum([-1.4, -1.1, 8.9], 1.3, 0.7);
        s.slab([-7.0, -2.4, 6.2], [-4.0, 2.4, 8.0], 0.4);
        s.paint(GUNMETAL).rod([-3.0, 2.4, 8.4], [-3.8, 2.4, 12.5], 0.08)
    });
    s.bone("Gun", [4.0, 0.0, 7.2]).paint(trim).slab([3.2, -2.7, 6.2], [6.2, 2.7, 8.3], 0.5);
    s.both(|s| barrel(s, s.side(1, 2), [5.5, 1.45, 7.2], 8.5, 0.58));
}

/// A box on treads, with no turret.
pub(super) fn carrier(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    hull(s);
    s.paint(body).stack(&[[-10.0, 6.5, 4.9, 5.4], [-9.5, 3.5, 4.2, 8.6]], 0.8);
    s.paint(TEAM).slab([-8.5, -3.4, 8.6], [-1.5, 3.4, 9.0], 0.3);
    s.detail(|s| s.both(|s| s.paint(trim).drum([1.0, 1.9, 8.6], 1.2, 0.5)));
}

/// A burnt hull, with its turret knocked askew.
pub(super) fn wreck(s: &mut MeshBuilder) {
    s.marker("Smoke01", [-1.0, 0.0, 4.0]).marker("Fire01", [-1.0, 0.0, 3.5]);
    s.paint(SOOT).tilted([0.0; 3], [0.06, 0.04, 0.0], |s| {
        s.stack(&[[-9.0, 8.0, 4.5, 0.0], [-10.0, 10.5, 5.0, 2.2], [-9.0, 6.0, 4.4, 3.6]], 1.0);
        s.both(|s| s.profile(&[[-8.5, 0.0], [8.0, 0.0], [9.5, 2.2], [-10.0, 2.4]], 4.6, 6.8));
        s.paint(RUST).block([-8.5, -3.0, 3.5], [-4.5, 2.0, 3.8]);
        s.detail(|s| s.paint(EMBER).drum([-1.5, 0.8, 3.4], 1.3, 0.3))
    });
    s.tilted([2.5, -1.8, 3.2], [0.35, 0.2, -0.8], |s| {
        s.stack(&[[-3.6, 3.4, 3.0, 0.0], [-3.0, 2.2, 2.4, 2.0]], 1.0);
        s.paint(RUST).rod([2.5, 0.0, 1.0], [9.5, 0.0, 0.2], 0.45)
    });
    s.detail(|s| s.paint(RUST).rod([-6.0, 7.5, 0.0], [-6.2, 7.8, 0.8], 1.5));
}

/// A gun tube along +x, on a bone that recoils.
pub(super) fn barrel(
    s: &mut MeshBuilder,
    number: u8,
    at: Point,
    length: f32,
    bore: f32,
) -> &mut MeshBuilder {
    let along = |share: f32| [share * length, 0.0, 0.0];
    s.at(at, |s| {
        let trim = s.scheme.trim;
        s.bone(&format!("Barrel{number:02}"), [0.0; 3]).paint(trim);
        s.rod(along(0.0), along(1.0), bore).detail(|s| {
            s.rod(along(0.35), along(0.52), 1.4 * bore);
            s.paint(GUNMETAL).rod(along(0.88), along(1.01), 1.45 * bore)
        });
        s.muzzle(number, along(1.0), 10.0 * bore)
    })
}

fn hull(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    s.marker("Smoke01", [-7.5, 0.0, 6.0]).marker("Exhaust01", [-11.5, 2.5, 4.0]);
    s.stack(&[[-10.0, 9.0, 4.8, 1.3], [-11.3, 11.8, 5.2, 3.7], [-10.6, 6.5, 5.2, 5.6]], 0.7);
    s.both(|s| {
        let run = [[-8.6, 0.0], [8.2, 0.0], [11.6, 2.3], [11.0, 3.8], [-11.0, 3.8], [-11.7, 2.2]];
        s.marker(s.side("TreadL", "TreadR"), [-9.5, 6.4, 0.3]);
        s.paint(TREAD).profile(&run, 4.8, 7.7);
        s.paint(body).profile(
            &[[-9.4, 2.8], [8.0, 2.8], [9.2, 4.0], [7.0, 5.0], [-9.4, 5.0]],
            5.0,
            8.0,
        );
        s.paint(TEAM).block([-3.5, 5.6, 3.2], [5.5, 8.12, 5.15]);
        s.detail(|s| {
            for x in [-7.6, -4.6, -1.6, 1.4, 4.4, 7.4] {
                s.paint(trim).rod([x, 7.0, 1.55], [x, 7.9, 1.55], 1.25);
            }
            s.slab([-8.9, 5.5, 5.0], [-4.6, 7.6, 5.9], 0.2);
            s.paint(GUNMETAL).block([-10.0, 0.5, 5.6], [-6.8, 4.0, 5.75]);
            s.rod([-10.5, 2.5, 4.0], [-11.9, 2.5, 4.0], 0.5);
            s.paint(LAMP).block([9.6, 3.3, 4.2], [10.3, 4.3, 4.8])
        })
    });
    s.detail(|s| {
        s.paint(trim).profile(&[[7.0, 5.2], [9.0, 4.6], [9.0, 5.0], [7.0, 5.75]], -1.3, 1.3)
    });
}
