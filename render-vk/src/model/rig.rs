//! Which of an instance's numbers move which bones.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::instance::{Channel, Pose};
use super::skeleton::{BoneId, Placement, Skeleton};

/// A way to move a bone, along its own axes. A bone with several moves in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Turns left about z, by radians.
    Turn,
    /// Raises +x towards +z, by radians.
    Raise,
    /// Rolls forward about y like a wheel, by radians.
    Roll,
    /// Slides back along x, by a distance.
    Slide,
}

/// Binds bones to an instance's pose and switches. What moves or hides a bone does the same to its
/// children. A later binding replaces an earlier one of the same sort.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig(BTreeMap<BoneId, Control>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Control {
    /// Indexed by [`Motion`].
    pub channels: [Option<Channel>; 4],
    pub spin: f32,
    /// Whether the bone is hidden while its switch is off.
    pub hidden: bool,
    /// The bit that reverses `hidden`, as a mask.
    pub switch: u32,
}

impl Rig {
    /// The switch that shows the bone `Flash01` in the rig that a model comes with.
    pub const FLASH: u32 = 1;
    /// The switch that shows `Flash02`.
    pub const SECOND_FLASH: u32 = 2;
    /// The switch that shows `Scaffold`.
    pub const SCAFFOLD: u32 = 4;
    /// The switch that shows `Cargo`.
    pub const CARGO: u32 = 8;

    /// Binds the bones that have the conventional names.
    pub(super) fn conventional(skeleton: &Skeleton) -> Self {
        let mut rig = Self::default();
        for (bone, id) in skeleton.bones.iter().zip((0..=u8::MAX).map(BoneId)) {
            match bone.name.to_ascii_lowercase().as_str() {
                "turret" => rig.drive(id, Motion::Turn, Channel::Turret),
                "gun" => rig.drive(id, Motion::Raise, Channel::Pitch),
                "barrel01" => rig.drive(id, Motion::Slide, Channel::Recoil),
                "barrel02" => rig.drive(id, Motion::Slide, Channel::SecondRecoil),
                "wheelfl" | "wheelfr" => rig.drive(id, Motion::Turn, Channel::Steer).drive(
                    id,
                    Motion::Roll,
                    Channel::Wheels,
                ),
                name if name.starts_with("wheel") => rig.drive(id, Motion::Roll, Channel::Wheels),
                "rotor" => rig.spin(id, 23.0),
                "radar" => rig.spin(id, 0.9),
                "flash01" => rig.show_when(id, Self::FLASH),
                "flash02" => rig.show_when(id, Self::SECOND_FLASH),
                "scaffold" => rig.show_when(id, Self::SCAFFOLD),
                "cargo" => rig.show_when(id, Self::CARGO),
                _ => continue,
            };
        }
        rig
    }

    /// Moves a bone by a channel's value.
    pub fn drive(&mut self, bone: BoneId, motion: Motion, channel: Channel) -> &mut Self {
        self.0.entry(bone).or_default().channels[motion as usize] = Some(channel);
        self
    }

    /// Keeps a bone turning about z, like a rotor or a radar dish.
    pub fn spin(&mut self, bone: BoneId, radians_per_second: f32) -> &mut Self {
        self.0.entry(bone).or_default().spin = radians_per_second;
        self
    }

    /// Always shows a bone.
    pub fn show(&mut self, bone: BoneId) -> &mut Self {
        self.hide_when(bone, 0)
    }

    /// Always hides a bone.
    pub fn hide(&mut self, bone: BoneId) -> &mut Self {
        self.show_when(bone, 0)
    }

    /// Shows a bone only while an instance's switches have a bit of `mask`.
    pub fn show_when(&mut self, bone: BoneId, mask: u32) -> &mut Self {
        self.switch(bone, true, mask)
    }

    /// Hides a bone only while an instance's switches have a bit of `mask`.
    pub fn hide_when(&mut self, bone: BoneId, mask: u32) -> &mut Self {
        self.switch(bone, false, mask)
    }

    fn switch(&mut self, bone: BoneId, hidden: bool, switch: u32) -> &mut Self {
        let control = self.0.entry(bone).or_default();
        *control = Control { hidden, switch, ..*control };
        self
    }

    pub(crate) fn control(&self, bone: BoneId) -> Control {
        self.0.get(&bone).copied().unwrap_or_default()
    }

    /// The CPU's twin of `drive` in `cull.wgsl`.
    pub(crate) fn apply(&self, bone: BoneId, mut placement: Placement, pose: &Pose) -> Placement {
        let [turn, raise, roll, slide] =
            self.control(bone).channels.map(|channel| channel.map_or(0.0, |channel| pose[channel]));
        placement.rotation *= Quat::from_rotation_z(turn) * Quat::from_rotation_y(roll - raise);
        placement.translation -= placement.rotation * Vec3::X * slide;
        placement
    }
}
