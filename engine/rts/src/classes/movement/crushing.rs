//! The implicit module that lets an object be run over by a higher `CrusherLevel`.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use crate::model::{Drive, Traits, damage, death_type, status};

/// The facet of a template that has a `SquishCollide`.
pub(super) struct Squishes;

/// How a template ranks in crushing. It is a facet of those that can crush or be crushed.
#[derive(Clone, Copy)]
pub(super) struct CrushLevels {
    crusher: u8,
    crushable: u8,
}

impl CrushLevels {
    pub(super) fn of(setup: &Setup<'_>) -> Self {
        let traits = Traits::of(setup);
        let squishes = setup.facet::<Squishes>().is_some();
        Self {
            crusher: traits.crusher_level,
            crushable: if squishes { 0 } else { traits.crushable_level },
        }
    }

    /// Whether it can crush the other.
    pub(super) fn crushes(self, other: &Template) -> bool {
        other.facet::<Self>().is_some_and(|other| self.crusher > other.crushable)
    }

    /// Whether one of the two can crush the other.
    #[inline]
    pub(super) fn is_mismatched(self, other: &Template) -> bool {
        other
            .facet::<Self>()
            .is_some_and(|other| self.crusher > other.crushable || other.crusher > self.crushable)
    }
}

pub(super) struct Crushable {
    level: u8,
}

pub(super) fn attach(setup: &mut Setup<'_>) {
    let levels = CrushLevels::of(setup);
    if levels.crusher > 0 || levels.crushable < u8::MAX {
        setup.set_facet(levels);
    }
    let squishes = setup.facet::<Squishes>().is_some();
    if levels.crushable < u8::MAX && !squishes && setup.part::<Health>().is_some() {
        setup.attach("Crushable", Crushable { level: levels.crushable });
    }
}

/// Kills the context's object if a moving crusher above `level` has reached it. `reached` is given
/// the crusher's template, and the victim's place in the crusher's frame.
pub(super) fn crush_if(
    level: u8,
    at: Position,
    contact: &Contact,
    cx: &mut Context<'_>,
    reached: impl Fn(&Template, Vec2) -> bool,
) {
    let Some(crusher) = cx.world().object(contact.other) else { return };
    if !crusher.has(status::MOVING)
        || crusher.template().facet::<CrushLevels>().is_none_or(|levels| levels.crusher <= level)
    {
        return;
    }
    let heading = crusher.get::<Heading>().copied().unwrap_or_default();
    let mut place = relative_to(at.xy() - crusher.position().truncate(), heading.0);
    // The crusher is seen where its step began. A fast one is past its victim by the next tick.
    let length = crusher.template().geometry().major_radius;
    let speed = crusher.template().facet::<Drive>().map_or(0.0, |drive| drive.healthy.speed);
    if 2.0 * speed > length {
        place.x -= (place.x - 0.01 * length).clamp(0.0, speed);
    }
    if reached(crusher.template(), place) {
        let hit = Hit::new(999_999.0, damage::CRUSH).dying(death_type::CRUSHED);
        cx.send(cx.id(), hit.by(Some(crusher.id()), crusher.team()));
    }
}

impl Module for Crushable {
    type State = ();
    type Own<'a> = &'a Position;
}

impl Collide for Crushable {
    const WITH_ALLIES: bool = false;

    fn collide(&self, (): &mut (), at: &Position, contact: &Contact, cx: &mut Context<'_>) {
        let half_length = cx.template().geometry().major_radius / 2.0;
        // The crusher's centre has come to this object's nearer end, and is not just brushing by.
        crush_if(self.level, *at, contact, cx, |crusher, place| {
            place.x <= half_length && crusher.geometry().covers(place, half_length)
        });
    }
}
