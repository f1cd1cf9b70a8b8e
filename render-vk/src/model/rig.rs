//! Which of an instance's numbers move which bones.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};

use super::skeleton::{BoneId, Placement};
use crate::frame::{Channel, Pose};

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

    /// The CPU's twin of `drive` in `pose.wgsl`.
    pub(crate) fn apply(&self, bone: BoneId, mut placement: Placement, pose: &Pose) -> Placement {
        let [turn, raise, roll, slide] =
            self.control(bone).channels.map(|channel| channel.map_or(0.0, |channel| pose[channel]));
        placement.rotation *= Quat::from_rotation_z(turn) * Quat::from_rotation_y(roll - raise);
        placement.translation -= placement.rotation * Vec3::X * slide;
        placement
    }
}
