//! What all payloads share: the event that sets them off.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::descriptor::{Arguments, Operand, Signal, Text, Value};
use phalanx_core::prelude::*;
use phalanx_core::{Class, Heard};

use super::signals::PROJECTILE_END;

/// What a payload class does. [`class`] adds the rest.
pub(super) trait Payload: Params + Send + Sync + 'static {
    fn check(&self, setup: &mut Setup<'_>);
    fn deliver(&self, delivery: Delivery, cx: &mut Context<'_>);
}

/// One occasion for a payload.
pub(super) struct Delivery {
    /// The object's own, with those of the event on top.
    pub(super) arguments: Arguments,
    /// The event's `point`, or else where the object is.
    pub(super) at: Vec3,
    pub(super) heading: Vec2,
}

#[derive(Params)]
struct EventFilter {
    /// The event to wait for, or else `Created` or `Died`. The default is `ProjectileEnd`.
    #[param(default = PROJECTILE_END.into())]
    on: Text,
    /// Whose event: an object such as `$caster`, or `ANYONE`. The default is this object.
    from: Option<Operand>,
}

struct PayloadModule<P> {
    filter: EventFilter,
    payload: P,
}

pub(super) fn class<P: Payload>(name: &str) -> Class {
    let class = Class::builder::<PayloadModule<P>>(name).params().create();
    class.hears::<Heard<Signal>>().hears::<Death>().build()
}

impl<P: Payload> Params for PayloadModule<P> {
    const DOC: &'static str = P::DOC;

    fn blank() -> Self {
        Self { filter: EventFilter::blank(), payload: P::blank() }
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        self.filter.set(entry, reader).or_else(|| self.payload.set(entry, reader))
    }

    fn keys() -> Vec<Key> {
        [P::keys(), EventFilter::keys()].concat()
    }
}

#[derive(Parts)]
pub(super) struct PayloadParts<'a> {
    position: &'a Position,
    heading: &'a Heading,
    arguments: &'a Arguments,
}

impl<P: Payload> Module for PayloadModule<P> {
    type State = ();
    type Own<'a> = PayloadParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        match &self.filter.from {
            Some(from) => from.check(setup),
            None => setup.hear_own::<Signal>(),
        }
        self.payload.check(setup);
    }
}

impl<P: Payload> PayloadModule<P> {
    fn react(
        &self,
        event: &str,
        details: &Arguments,
        PayloadParts { position: at, heading, arguments: own }: PayloadParts<'_>,
        cx: &mut Context<'_>,
    ) {
        if event == &*self.filter.on {
            let at = details.get("point").and_then(Value::point).unwrap_or(at.0);
            let mut arguments = own.clone();
            arguments.overlay(details);
            arguments.set("point", at);
            self.payload.deliver(Delivery { arguments, at, heading: heading.0 }, cx);
        }
    }
}

impl<P: Payload> Create for PayloadModule<P> {
    fn create(&self, (): &mut (), own: PayloadParts<'_>, cx: &mut Context<'_>) {
        let EventFilter { on, from } = &self.filter;
        match from.as_ref().map(|from| from.evaluate(own.arguments)) {
            Some(Value::Object(sender)) => cx.subscribe(Signal::subscription(on, Some(sender))),
            Some(Value::Text(word)) if word.eq_ignore_ascii_case("ANYONE") => {
                cx.subscribe(Signal::subscription(on, None));
            }
            _ => self.react("Created", &Arguments::default(), own, cx),
        }
    }
}

impl<P: Payload> On<Heard<Signal>> for PayloadModule<P> {
    fn on(&self, (): &mut (), own: PayloadParts<'_>, heard: &Heard<Signal>, cx: &mut Context<'_>) {
        self.react(&heard.event.name, &heard.event.arguments, own, cx);
    }
}

impl<P: Payload> On<Death> for PayloadModule<P> {
    fn on(&self, (): &mut (), own: PayloadParts<'_>, Death(hit): &Death, cx: &mut Context<'_>) {
        if self.filter.from.is_none() && &*self.filter.on == "Died" {
            self.react("Died", &Arguments::default().with("target", hit.source), own, cx);
        }
    }
}
