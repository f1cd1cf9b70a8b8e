//! `ToppleUpdate`.

use phalanx_core::prelude::*;

use crate::model::{Traits, condition, death_type, status};

/// Falls away from whatever touches it with a `CrusherLevel` above 1, and a second later dies as
/// TOPPLED.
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
        let ToppleParts { position: at, heading, flags, looks } = own;
        let is_heavy = |other: &Seen<'_>| {
            other.template().facet::<Traits>().is_some_and(|traits| traits.crusher_level > 1)
        };
        let crusher = cx.world().object(contact.other).filter(is_heavy);
        let Some(crusher) = crusher.filter(|_| !looks.has(condition::TOPPLED)) else { return };
        if let Some(stump) = self.stump_name {
            cx.spawn(stump, at.0).facing(heading.0);
        }
        heading.0 = (at.0 - crusher.position()).truncate().normalize_or(heading.0);
        flags.insert(status::NO_COLLISIONS);
        looks.insert(condition::TOPPLED);
        cx.play(self.effect);
        let end = Hit::kill().dying(death_type::TOPPLED);
        if self.kill_when_start_toppling {
            cx.send(cx.id(), end);
        } else if self.kill_when_finished_toppling {
            cx.send_after(cx.content().scale().milliseconds(1000), cx.id(), end);
        }
    }
}
