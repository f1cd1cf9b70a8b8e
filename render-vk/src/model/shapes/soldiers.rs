//! Infantry, 11 tall. They aim at rest.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::mesh_builder::{MeshBuilder, Point};
use super::paint::*;

const STILL: Point = [0.0; 3];

pub(super) fn rifleman(s: &mut MeshBuilder) {
    body(s);
    s.paint(GUNMETAL).block([0.4, -0.85, 7.7], [3.6, -0.35, 8.4]);
    s.detail(|s| {
        s.rod([3.6, -0.6, 8.15], [5.2, -0.6, 8.15], 0.17);
        s.block([2.0, -0.75, 6.9], [2.5, -0.45, 7.7])
    });
    s.muzzle(1, [5.2, -0.6, 8.15], 2.6);
    clips(s);
}

pub(super) fn rocketeer(s: &mut MeshBuilder) {
    body(s);
    let trim = s.scheme.trim;
    s.paint(trim).rod([-2.8, -1.5, 9.1], [3.2, -1.5, 9.1], 0.62);
    let warhead = [[0.0, 0.5], [0.35, 0.85], [1.0, 0.1]];
    s.paint(WHITE).lathe([3.2, -1.5, 9.1], [5.0, -1.5, 9.1], &warhead);
    s.detail(|s| s.paint(GUNMETAL).rod([-3.4, -1.5, 9.1], [-2.6, -1.5, 9.1], 0.82));
    s.muzzle(1, [5.0, -1.5, 9.1], 3.0);
    clips(s);
}

/// Leaves the arms as the current bone.
fn body(s: &mut MeshBuilder) {
    let ColorScheme { body, trim } = s.scheme;
    s.both(|s| {
        s.bone(s.side("LegL", "LegR"), [0.0, 0.8, 5.2]).paint(trim);
        let knee = if s.near { 2.7 } else { 0.0 };
        s.lathe([0.0, 0.75, 5.4], [0.15, 0.9, knee], &[[0.0, 0.88], [1.0, 0.68]]);
        s.bone(s.side("ShinL", "ShinR"), [0.15, 0.9, 2.9]).detail(|s| {
            s.lathe([0.15, 0.9, 3.0], [0.0, 0.95, 0.7], &[[0.0, 0.7], [1.0, 0.52]]);
            s.paint(RUBBER).block([-0.6, 0.42, 0.0], [1.2, 1.48, 0.9])
        })
    });
    s.bone("Torso", [0.0, 0.0, 5.3]).paint(TEAM);
    s.stack(&[[-0.85, 0.9, 1.35, 5.4], [-1.0, 1.2, 1.8, 8.0], [-0.7, 0.7, 1.5, 8.8]], 0.45);
    s.detail(|s| {
        s.paint(RUBBER).block([-0.95, -1.45, 5.0], [1.0, 1.45, 5.6]);
        s.paint(body).slab([-2.1, -1.1, 5.9], [-0.8, 1.1, 8.4], 0.3);
        s.paint(SKIN).ball([0.2, 0.0, 9.4], [0.9, 0.85, 0.95])
    });
    s.paint(DARK_TEAM).lathe(
        [0.1, 0.0, 9.6],
        [0.0, 0.0, 11.0],
        &[[0.0, 1.3], [0.6, 1.1], [1.0, 0.5]],
    );
    s.bone("Arms", [0.0, 0.0, 8.2]).detail(|s| {
        s.paint(TEAM).rod([0.0, 1.85, 8.3], [1.4, 1.5, 7.0], 0.58);
        s.rod([0.0, -1.85, 8.3], [0.3, -2.0, 6.8], 0.58);
        s.paint(body).rod([1.3, 1.55, 7.0], [2.9, -0.4, 7.7], 0.45);
        s.rod([0.2, -2.0, 6.8], [1.6, -0.8, 7.6], 0.45)
    });
}

fn clips(s: &mut MeshBuilder) {
    s.clip("Idle", 3.0, |bone, progress| match bone {
        "Arms" => [[0.0, 0.35 + 0.04 * (TAU * progress).sin(), 0.3], STILL],
        "Torso" => [[0.0, 0.0, 0.12 * (TAU * progress).cos()], STILL],
        _ => [STILL; 2],
    });
    s.clip("Walk", 0.7, |bone, progress| {
        let phase = TAU * progress + if bone.ends_with('R') { PI } else { 0.0 };
        match bone {
            "Hull" => [STILL, [0.0, 0.0, 0.25 * (2.0 * phase).cos() - 0.25]],
            "LegL" | "LegR" => lean(0.7 * phase.sin() - 0.15),
            "ShinL" | "ShinR" => lean(0.55 - 0.55 * (phase + 0.5).cos()),
            "Torso" => [[0.0, 0.18, 0.12 * phase.sin()], STILL],
            "Arms" => [[0.0, 0.1, 0.25], STILL],
            _ => [STILL; 2],
        }
    });
    s.clip("Fire", 0.3, |bone, progress| {
        let kick = (1.0 - progress).powi(3);
        match bone {
            "Hull" => [STILL, [0.0, 0.0, -0.35]],
            "LegL" => lean(-0.55),
            "ShinL" => lean(0.55),
            "LegR" => lean(0.3),
            "Torso" => lean(0.1 - 0.12 * kick),
            "Arms" => [[0.0, -0.1, 0.0], [-0.4 * kick, 0.0, 0.0]],
            _ => [STILL; 2],
        }
    });
    s.clip("Die", 0.8, |bone, progress| {
        let (fall, buckle) = (progress * progress, (PI * progress).sin());
        match bone {
            "Hull" => [[0.0, -FRAC_PI_2 * fall, 0.0], [3.0 * fall, 0.0, fall - buckle]],
            "LegL" => [[0.35 * progress, -0.7 * buckle, 0.0], STILL],
            "ShinL" | "ShinR" => lean(1.1 * buckle),
            "Arms" => [[0.0, 0.0, 1.3 * progress], STILL],
            _ => [STILL; 2],
        }
    });
}

fn lean(forward: f32) -> [Point; 2] {
    [[0.0, forward, 0.0], STILL]
}
