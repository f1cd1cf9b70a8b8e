//! What a hook asks for. It is done only once the hook has succeeded.

use phalanx_core::Subscription;
use phalanx_core::descriptor::{Arguments, Signal};
use phalanx_core::prelude::*;

use crate::Printed;

pub(crate) enum Action {
    Hit { victim: ObjectId, amount: f32, damage_type: Id<DamageType>, source: ObjectId },
    Instance { descriptor: TemplateId, at: Vec3, arguments: Arguments },
    Modify(ObjectId, Modify),
    Unmodify(ObjectId, Id<Modifier>),
    Become(TemplateId),
    Announce(Signal),
    Subscribe(Subscription),
    Unsubscribe(Subscription),
    Print(String),
    DebugLine(Vec3, Vec3, Ticks),
    DebugLabel(Vec3, String, Ticks),
    Kill,
    Remove,
}

impl Action {
    pub(crate) fn carry_out(self, heading: Vec2, cx: &mut Context<'_>) {
        match self {
            Self::Hit { victim, amount, damage_type, source } => {
                cx.send(victim, Hit::new(amount, damage_type).by(Some(source), cx.team()));
            }
            Self::Instance { descriptor, at, arguments } => {
                cx.spawn(descriptor, at).facing(heading).arguments(arguments);
            }
            Self::Modify(target, stack) => cx.modify(target, stack),
            Self::Unmodify(target, modifier) => cx.unmodify(target, modifier),
            Self::Become(template) => cx.change_template(template),
            Self::Announce(signal) => cx.announce(signal),
            Self::Subscribe(subscription) => cx.subscribe(subscription),
            Self::Unsubscribe(subscription) => cx.unsubscribe(subscription),
            Self::Print(text) => cx.report(Printed { text }),
            Self::DebugLine(from, to, time) => cx.debug_draw(|pen| {
                pen.lasting(time).line(from, to);
            }),
            Self::DebugLabel(at, text, time) => cx.debug_draw(|pen| {
                pen.lasting(time).label(at, &text);
            }),
            Self::Kill => cx.kill(),
            Self::Remove => cx.remove(),
        }
    }
}
