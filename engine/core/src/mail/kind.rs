//! What the engine knows of each type of message.

use std::any::{Any, TypeId};

use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, ReadError, Shape, Source, Symbols, Value};

use super::outbox::Bin;
use super::{Created, Effect};
use crate::event::Event;
use crate::order::{AnyOrder, Ordered, Terms};
use crate::upgrade::{Reconsider, Revoke};
use crate::{Contact, Grant, Hit, Order, Simulation};

/// A position in a content's list of message types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct KindId(pub(crate) u16);

impl KindId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Who deals with a message.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    /// The modules that hear it.
    Listeners,
    Hit,
    Grant,
    Created,
    Reconsider,
    Revoke,
    Contact,
    Order {
        for_players: bool,
        terms: fn(&dyn Any) -> Terms,
        open: fn(&dyn Any) -> &dyn AnyOrder,
        /// That of the order without its terms.
        shape: fn() -> Shape,
    },
    Effect(fn(&dyn Any, &mut Simulation)),
    Event,
}

#[derive(Clone, Copy)]
pub(crate) struct MessageKind {
    pub(crate) id: TypeId,
    /// The game's own type. Only an order is wrapped in another.
    pub(crate) payload: TypeId,
    /// With `state_name`, this is unique in a registry.
    pub(crate) family: &'static str,
    pub(crate) state_name: &'static str,
    pub(crate) route: Route,
    /// The text of an event that is a [warning](Event::WARNING).
    pub(crate) warning: Option<fn(&dyn Any) -> String>,
    pub(crate) new_bin: fn() -> Box<dyn Bin>,
    pub(crate) hash: fn(&dyn Any, &mut Hasher<'_>),
    pub(crate) inspect: fn(&dyn Any, &Symbols) -> Value,
    pub(crate) shape: fn() -> Shape,
    pub(crate) write: fn(&dyn Any, &mut Vec<u8>),
    pub(crate) read: fn(&mut Source<'_>) -> Result<Box<dyn Any>, ReadError>,
}

fn cast<T: 'static>(message: &dyn Any) -> &T {
    message.downcast_ref().expect("a message is stored under its own kind")
}

impl MessageKind {
    pub(crate) fn message<M: State>() -> Self {
        let built_in = [
            (TypeId::of::<Hit>(), Route::Hit),
            (TypeId::of::<Grant>(), Route::Grant),
            (TypeId::of::<Created>(), Route::Created),
            (TypeId::of::<Reconsider>(), Route::Reconsider),
            (TypeId::of::<Revoke>(), Route::Revoke),
            (TypeId::of::<Contact>(), Route::Contact),
        ];
        let route = built_in.into_iter().find(|&(id, _)| id == TypeId::of::<M>());
        Self::new::<M>("message", M::NAME, route.map_or(Route::Listeners, |(_, route)| route))
    }

    pub(crate) fn order<O: Order>() -> Self {
        let terms = |message: &dyn Any| cast::<Ordered<O>>(message).terms;
        let kind = Self::new::<Ordered<O>>(
            "order",
            O::NAME,
            Route::Order {
                for_players: O::FOR_PLAYERS,
                terms,
                open: |message| cast::<Ordered<O>>(message),
                shape: O::shape,
            },
        );
        Self { payload: TypeId::of::<O>(), ..kind }
    }

    pub(crate) fn effect<E: Effect>() -> Self {
        let apply = |effect: &dyn Any, simulation: &mut _| cast::<E>(effect).apply(simulation);
        Self::new::<E>("effect", E::NAME, Route::Effect(apply))
    }

    pub(crate) fn event<E: Event>() -> Self {
        let text: fn(&dyn Any) -> String =
            |event| E::WARNING.map(|text| text(cast(event))).unwrap_or_default();
        Self {
            warning: E::WARNING.and(Some(text)),
            ..Self::new::<E>("event", E::NAME, Route::Event)
        }
    }

    fn new<M: State>(family: &'static str, state_name: &'static str, route: Route) -> Self {
        Self {
            id: TypeId::of::<M>(),
            payload: TypeId::of::<M>(),
            warning: None,
            family,
            state_name,
            route,
            new_bin: || Box::<Vec<M>>::default(),
            hash: |message, hasher| cast::<M>(message).write(hasher),
            inspect: |message, symbols| Value::of(cast::<M>(message), symbols),
            shape: M::shape,
            write: |message, bytes| cast::<M>(message).write(bytes),
            read: |source| Ok(Box::new(M::read(source)?)),
        }
    }
}
