//! Events, and those that the engine reports.

use std::any::Any;
use std::fmt;

use phalanx_ecs::State;
use phalanx_ecs::state::{Symbols, Value};

use crate::base::math::Vec3;

use super::{Content, Registry, TemplateId};
use crate::base::{Cue, DamageType, DeathType, Id, ObjectId, Reflected, Team, Tick};
use crate::mail::MessageKind;

/// Something that happened to an object. Register the type with
/// [`Registry::event`](crate::Registry::event).
pub trait Event: State {
    /// For an event which says that something has gone wrong, the text of its [`Warning`].
    const WARNING: Option<fn(&Self) -> String> = None;

    /// Whether the modules of its subject can hear it, as a message of the same type.
    const HEARD: bool = false;
}

/// Something has gone wrong that does not stop the simulation, such as a script that has failed.
///
/// It is written to standard error, unless [`Settings::on_warning`](crate::Settings::on_warning)
/// takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// When it happened.
    pub tick: Tick,
    /// The object that it happened to.
    pub object: ObjectId,
    /// The name of that object's template.
    pub template: String,
    /// The name of the event's type.
    pub event: &'static str,
    /// What went wrong.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, object, template, message, .. } = self;
        write!(f, "{message} ({template} #{object}, tick {})", tick.0)
    }
}

/// An event with its subject.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Record<'a> {
    /// When it happened.
    pub tick: Tick,
    /// The subject, which may be gone by now.
    pub object: ObjectId,
    /// The subject's template.
    pub template: TemplateId,
    /// The subject's owner, after that tick's updates.
    pub team: Team,
    /// Where the subject was after that tick's updates.
    pub position: Vec3,
    pub(crate) kind: &'a MessageKind,
    pub(crate) event: &'a dyn Any,
    pub(crate) symbols: &'a Symbols,
}

impl<'a> Record<'a> {
    /// The name of the event's type.
    pub fn name(&self) -> &'static str {
        self.kind.state_name
    }

    /// The event, if it is an `E`.
    pub fn get<E: Event>(&self) -> Option<&'a E> {
        self.event.downcast_ref()
    }

    /// The event, for another language to read.
    pub fn reflect(&self) -> Reflected<'a> {
        (self.kind.reflect)(self.event)
    }

    /// The whole record by names: the `event`, its subject and its `fields`.
    pub fn described(&self, content: &Content) -> Value {
        let text = |text: &str| Value::Text(text.to_owned());
        let fields = [
            ("event", text(self.name())),
            ("object", Value::Entity(self.object)),
            ("template", text(content.name(self.template))),
            ("team", Value::of(&self.team, self.symbols)),
            ("position", Value::of(&self.position, self.symbols)),
            ("tick", Value::of(&self.tick, self.symbols)),
            ("fields", self.value()),
        ];
        Value::Record(fields.map(|(name, value)| (name.to_owned(), value)).into())
    }

    /// The event's fields by name.
    pub fn value(&self) -> Value {
        self.kind.inspect(self.event, self.symbols)
    }
}

macro_rules! events {
    ($($(#[$doc:meta])* $event:ident = $name:literal { $($fields:tt)* } $(=> $text:expr;)?)*) => {
        $(
            $(#[$doc])*
            #[derive(State, Clone, Debug, PartialEq)]
            #[state(name = $name)]
            #[non_exhaustive]
            pub struct $event { $($fields)* }

            impl Event for $event {
                $(const WARNING: Option<fn(&Self) -> String> = Some($text);)?
            }
        )*

        pub(crate) fn register_events(registry: &mut Registry) {
            $(registry.event::<$event>();)*
            super::order_events::register(registry);
        }
    };
}

events! {
    /// The object was created.
    Spawned = "spawned" {}

    /// The object took damage.
    Damaged = "damaged" {
        /// The damage after armor, and before clamping to the health that was left.
        pub amount: f32,
        /// The type of the damage.
        pub damage_type: Id<DamageType>,
        /// The object that dealt it, if any.
        pub source: Option<ObjectId>,
        /// That object's owner, even if it is gone.
        pub source_team: Team,
        /// Its template, even if it is gone.
        pub source_template: Option<TemplateId>,
    }

    /// The object gained health.
    Healed = "healed" {
        /// The amount of healing.
        pub amount: f32,
    }

    /// The object died.
    Died = "died" {
        /// The way in which it died.
        pub death_type: Id<DeathType>,
        /// The object that killed it, if any.
        pub source: Option<ObjectId>,
        /// That object's owner, even if it is gone.
        pub source_team: Team,
        /// Its template, even if it is gone.
        pub source_template: Option<TemplateId>,
    }

    /// The object left the simulation.
    Removed = "removed" {}

    /// One of the object's UPGRADE modules fired.
    Upgraded = "upgraded" {
        /// The module's tag.
        pub tag: String,
    }

    /// The object was given an order that it cannot carry out.
    Refused = "refused" {
        /// The reason, for people to read. Code can compare it with the constants of
        /// [`refusals!`](crate::refusals).
        pub reason: String,
        /// The name of that constant, or `OTHER` for a reason that was not registered.
        pub code: String,
    }

    /// An event went unheard, because the object [announced](crate::Context::announce) too many
    /// in one round.
    Dropped = "dropped" {
        /// The name of the event's type.
        pub event: String,
    } => |Self { event }| {
        format!("an announcement of `{event}` was dropped, since the object made too many at once")
    };

    /// The object asks the view to play an effect or a sound.
    Played = "played" {
        /// The effect or sound to play.
        pub cue: Id<Cue>,
    }
}

impl Refused {
    /// A refusal with a reason that has no code. [`Context::refuse`] looks the code up.
    pub fn new(reason: &str) -> Self {
        Self { reason: reason.to_owned(), code: "OTHER".to_owned() }
    }
}
