//! What a running module can reach.

use glam::{Affine3A, Vec3};
use phalanx_snapshot::{Batch, Column};

use super::drawable::Body;
use super::effects::Effects;
use super::{Drawable, EffectId, Emitter, Spot, SystemId};
use crate::frame::{Frame, Instance};
use crate::model::{BoneId, Model, Models};

/// The frame being filled, the effects, and the view's own clock and random numbers.
pub struct Context<'a> {
    pub(super) frame: &'a mut Frame,
    pub(super) models: &'a mut Models,
    pub(super) effects: &'a mut Effects,
    pub(super) batch: Option<&'a Batch>,
    pub(super) time: f32,
    pub(super) elapsed: f32,
}

/// A place on a drawable.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Anchor {
    /// A bone of its first model, or the stem of numbered ones. If it is missing, the origin serves.
    pub bone: Option<String>,
    /// The offset from the bone, along the bone's axes.
    pub offset: Vec3,
}

impl Anchor {
    /// An offset from a bone, or from the origin.
    pub fn new(bone: Option<String>, offset: Vec3) -> Self {
        Self { bone, offset }
    }
}

impl Context<'_> {
    /// The simulation's time, in seconds.
    #[inline]
    pub fn time(&self) -> f32 {
        self.time
    }

    /// The seconds since the last frame. They are 0 while the simulation is paused.
    #[inline]
    pub fn elapsed(&self) -> f32 {
        self.elapsed
    }

    /// The velocity of the air, in distance a second.
    pub fn wind(&self) -> Vec3 {
        self.effects.wind()
    }

    /// A number from 0 to 1. It has nothing to do with the simulation's random numbers.
    #[inline]
    pub fn random(&mut self) -> f32 {
        self.effects.random().f32()
    }

    /// The frame, to add lights, beams and the like to.
    #[inline]
    pub fn frame(&mut self) -> &mut Frame {
        self.frame
    }

    /// The library of models.
    #[inline]
    pub fn models(&mut self) -> &mut Models {
        self.models
    }

    /// A drawable's value in any column of the last snapshot, while its object exists.
    pub fn get<C: Column>(&self, drawable: &Drawable) -> Option<C> {
        let batch = self.batch.filter(|_| drawable.orphaned.is_none())?;
        batch.column().and_then(|column| column.get(drawable.row)).copied()
    }

    /// Adds a model of a drawable's to the frame. The first one is its [body](Self::body).
    #[inline]
    pub fn draw(&mut self, drawable: &mut Drawable, instance: Instance) {
        self.draw_as(drawable, instance, false);
    }

    /// The first model that this frame shows for a drawable, to change.
    pub fn body(&mut self, drawable: &Drawable) -> Option<&mut Instance> {
        self.frame.instances.get_mut(drawable.body?.instance)
    }

    /// The transform from an anchor's space to the world. `choice` picks among numbered bones.
    pub fn locate(&self, drawable: &Drawable, anchor: &Anchor, choice: usize) -> Affine3A {
        let on_bone = drawable.body.zip(anchor.bone.as_ref()).and_then(|(body, name)| {
            let instance = self.frame.instances.get(body.instance)?;
            let model = &self.models[instance.model];
            Some(model.posed(find_bone(model, name, choice, body.is_fallback)?, instance))
        });
        on_bone.unwrap_or_else(|| drawable.transform()) * Affine3A::from_translation(anchor.offset)
    }

    /// Runs a particle system on a drawable for this frame. Keep the emitter in the module's state.
    #[inline]
    pub fn emit(&mut self, system: SystemId, emitter: &mut Emitter, on: &Drawable, at: &Anchor) {
        let bursts = self.effects.bursts_due(system, emitter);
        if bursts > 0 {
            let place = self.locate(on, at, emitter.choice());
            self.effects.burst(system, bursts, place, on.velocity);
        }
    }

    /// Starts an `FXList`.
    pub fn play(&mut self, effect: EffectId, spot: &Spot) {
        self.effects.play(effect, spot, self.frame);
    }

    #[inline]
    pub(super) fn draw_as(
        &mut self,
        drawable: &mut Drawable,
        instance: Instance,
        improvised: bool,
    ) {
        let body = Body { instance: self.frame.instances.len(), is_fallback: improvised };
        drawable.body.get_or_insert(body);
        self.frame.instances.push(instance);
    }
}

/// A stand-in lacks the bones that content names, but has some for the same purposes.
pub(super) fn find_bone(model: &Model, name: &str, choice: usize, loosely: bool) -> Option<BoneId> {
    let exact = |name: &str| {
        model.bone(name).or_else(|| {
            let bones = model.numbered_bones(name);
            bones.get(choice.checked_rem(bones.len())?).copied()
        })
    };
    const LIKENESSES: [(&str, &str); 5] = [
        ("smoke", "Smoke"),
        ("fire", "Smoke"),
        ("flame", "Smoke"),
        ("exhaust", "Exhaust"),
        ("engine", "Exhaust"),
    ];
    let starts =
        |start: &str| name.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let likeness = || LIKENESSES.iter().find(|(start, _)| loosely && starts(start));
    exact(name).or_else(|| exact(likeness()?.1))
}
