//! `ToppleUpdate`.

use std::f32::consts::FRAC_PI_2;

use phalanx_core::prelude::*;

use crate::model::{Traits, condition, death_type, status};

/// Falls away from a blast, or from whatever touches it with a `CrusherLevel` above 1, and then
/// dies as TOPPLED.
#[derive(Params)]
#[params(unused = "BounceFX ToppleLeftOrRightOnly BounceVelocityPercent InitialAccelPercent")]
#[params(unused = "InitialVelocityPercent ReorientToppledRubble KillStumpWhenToppled")]
pub(super) struct ToppleUpdate {
    /// Left in its place.
    stump_name: Option<TemplateId>,
    /// Whether it dies at once instead.
    kill_when_start_toppling: bool,
    /// Whether it dies at all.
    #[param(default = true)]
    kill_when_finished_toppling: bool,
    /// Played as it starts to fall.
    #[param(key = "ToppleFX")]
    effect: Option<Id<Cue>>,
}

#[derive(Parts)]
pub(super) struct ToppleParts<'a> {
    position: &'a Position,
    heading: &'a mut Heading,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
}

impl Module for ToppleUpdate {
    type State = ();
    type Own<'a> = ToppleParts<'a>;
}

impl Collide for ToppleUpdate {
    const WITH_ALLIES: bool = false;

    fn collide(&self, (): &mut (), own: ToppleParts<'_>, contact: &Contact, cx: &mut Context<'_>) {
        let is_heavy = |other: &Seen<'_>| {
            other.template().facet::<Traits>().is_some_and(|traits| traits.crusher_level > 1)
        };
        if let Some(crusher) = cx.world().object(contact.other).filter(is_heavy) {
            self.on(&mut (), own, &Topple { from: crusher.position(), speed: 0.0 }, cx);
        }
    }
}

/// A message that has an object fall away from a place, by so many radians in a tick. It takes a second
/// at most.
#[derive(State, Clone, Copy)]
pub(super) struct Topple {
    pub(super) from: Vec3,
    pub(super) speed: f32,
}

impl On<Topple> for ToppleUpdate {
    fn on(&self, (): &mut (), own: ToppleParts<'_>, push: &Topple, cx: &mut Context<'_>) {
        let ToppleParts { position: at, heading, flags, looks } = own;
        if looks.has(condition::TOPPLED) {
            return;
        }
        if let Some(stump) = self.stump_name {
            cx.spawn(stump, at.0).facing(heading.0);
        }
        heading.0 = (at.0 - push.from).truncate().normalize_or(heading.0);
        flags.insert(status::NO_COLLISIONS);
        looks.insert(condition::TOPPLED);
        cx.play(self.effect);
        let end = Hit::kill().dying(death_type::TOPPLED);
        if self.kill_when_start_toppling {
            cx.send(cx.id(), end);
        } else if self.kill_when_finished_toppling {
            let lasts = Ticks((FRAC_PI_2 / push.speed.abs()) as u32)
                .min(cx.content().scale().milliseconds(1000));
            cx.send_after(lasts, cx.id(), end);
        }
    }
}
