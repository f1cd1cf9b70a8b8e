//! What the engine knows of each type of message.

use std::any::Any;

use phalanx_ecs::State;
use phalanx_ecs::plain::{PlainType, TypeKey};
use phalanx_ecs::state::{Hasher, ReadError, Shape, Source, Symbols, Value};

use super::outbox::Bin;
use crate::base::Reflected;

/// A position in a content's list of message types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct KindId(pub(crate) u16);

impl KindId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Where a message goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    /// It is applied to the world.
    Effect,
    /// It is reported to the game.
    Event,
    /// It is delivered to an object.
    Message,
    /// It is delivered to an object, by way of that object's queue.
    Order,
}

impl Category {
    /// Its name in hashes and saves.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Effect => "effect",
            Self::Event => "event",
            Self::Message => "message",
            Self::Order => "order",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MessageKind {
    pub(crate) id: TypeKey,
    /// The game's own type. Only an order is wrapped in another.
    pub(crate) payload: TypeKey,
    /// With `state_name`, this is unique in a registry.
    pub(crate) category: Category,
    pub(crate) state_name: &'static str,
    /// The text of an event that is a warning.
    pub(crate) warning: Option<fn(&dyn Any) -> String>,
    pub(crate) new_bin: fn() -> Box<dyn Bin>,
    pub(crate) hash: fn(&dyn Any, &mut Hasher<'_>),
    /// This and `read` are given the plain type of `id`.
    pub(crate) shape: fn(Option<PlainType>) -> Shape,
    pub(crate) write: fn(&dyn Any, &mut Vec<u8>),
    pub(crate) read: fn(Option<PlainType>, &mut Source<'_>) -> Read,
    /// The game's own value.
    pub(crate) reflect: fn(&dyn Any) -> Reflected<'_>,
}

type Read = Result<Box<dyn Any>, ReadError>;

/// The engine only hands code the type that it was registered for.
#[inline]
pub(crate) fn downcast<T: 'static>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("a value is stored under its own type")
}

impl MessageKind {
    pub(crate) const fn of<M: State>(category: Category) -> Self {
        Self {
            id: TypeKey::of::<M>(),
            payload: TypeKey::of::<M>(),
            category,
            state_name: M::NAME,
            warning: None,
            new_bin: || Box::new(Vec::<M>::new()),
            hash: |message, hasher| downcast::<M>(message).write(hasher),
            shape: |_| M::shape(),
            write: |message, bytes| downcast::<M>(message).write(bytes),
            read: |_, source| Ok(Box::new(M::read(source)?)),
            reflect: |message| Reflected::of(downcast::<M>(message)),
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        (self.shape)(self.id.plain)
    }

    pub(crate) fn read(&self, source: &mut Source<'_>) -> Read {
        (self.read)(self.id.plain, source)
    }

    /// Its name in saves.
    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.category.name(), self.state_name)
    }

    /// A message's fields by name.
    pub(crate) fn inspect(&self, message: &dyn Any, symbols: &Symbols) -> Value {
        let mut bytes = Vec::new();
        (self.write)(message, &mut bytes);
        Value::of_bytes(&self.shape(), &bytes, symbols)
    }
}
