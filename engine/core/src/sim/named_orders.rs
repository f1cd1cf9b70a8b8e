//! Orders whose type is only known at run time: from a network, or from another language.

use std::sync::Arc;

use phalanx_ecs::State;
use phalanx_ecs::plain::Misfit;
use phalanx_ecs::state::{ReadError, Shape, Source, Symbols, Value};

use super::{Command, Order, OrderForm, Registered, Simulation};
use crate::base::{Given, Team};
use crate::mail::KindId;
use crate::object::Content;

/// An order of any type, by names.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedOrder {
    /// The [name](phalanx_ecs::State::NAME) of its type, such as `Move`.
    pub name: String,
    /// Its fields. Templates, upgrades and the like are given as text.
    pub fields: Value,
}

impl NamedOrder {
    /// An order with no fields yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), fields: Value::Record(Vec::new()) }
    }

    /// Adds a field. A name is given as a `String`.
    #[must_use]
    pub fn with(mut self, field: &str, value: impl State) -> Self {
        if let Value::Record(fields) = &mut self.fields {
            fields.push((field.to_owned(), Value::of(&value, &Symbols::default())));
        }
        self
    }
}

/// A type of order that can be given by name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OrderInfo {
    /// The [name](phalanx_ecs::State::NAME) of its type.
    pub name: &'static str,
    /// Its fields.
    pub shape: Shape,
    /// Its [`Order::FORMS`].
    pub forms: &'static [OrderForm],
    /// Whether an object can take it. If not, it can only [act on the world](Order::apply).
    pub is_for_objects: bool,
}

/// Why a [`NamedOrder`] is not accepted. The simulation is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// The bytes are not an order.
    #[error("the order is malformed: {0}")]
    Malformed(#[from] ReadError),
    /// No order of this name is registered.
    #[error("there is no order `{0}`")]
    Unknown(String),
    /// A player gave an order that is [only for scripts](Order::FOR_PLAYERS).
    #[error("players cannot give the order `{0}`")]
    NotForPlayers(String),
    /// The fields are not those of its type, or name something that the content lacks.
    #[error("the order `{order}` {fault}")]
    Unfit {
        /// The order's name.
        order: String,
        /// What is wrong with its fields.
        fault: String,
    },
}

impl<O: Order> Command<O> {
    /// The same command with its order as a [`NamedOrder`], ready to be sent as bytes.
    pub fn named(&self, content: &Content) -> Command<NamedOrder> {
        let Self { issuer, queued, due, .. } = *self;
        let fields = Value::of(&self.order, content.symbols());
        let order = NamedOrder { name: O::NAME.to_owned(), fields };
        Command { order, objects: self.objects.clone(), issuer, queued, due }
    }
}

impl Content {
    /// The name and fields of each registered order, as a [`NamedOrder`](crate::NamedOrder)
    /// has them.
    pub fn orders(&self) -> impl Iterator<Item = (&'static str, Shape)> + '_ {
        self.order_info().map(|order| (order.name, order.shape))
    }

    /// Like [`orders`](Self::orders), with what a reader of scenarios needs too.
    pub fn order_info(&self) -> impl Iterator<Item = OrderInfo> + '_ {
        let registered = self.registry.extensions.get::<Registered>();
        self.message_kinds().iter().filter_map(move |kind| {
            let order = registered?.order(kind.id).filter(|order| order.by_name)?;
            let obeyed = self.registry.classes().flat_map(|class| &class.messages);
            let dispatched = self.registry.dispatchers.values().map(|(_, each)| &each.message);
            let is_for_objects =
                order.as_message || obeyed.chain(dispatched).any(|it| it.id == kind.id);
            let (name, shape, forms) = (kind.state_name, order.shape(), order.forms);
            Some(OrderInfo { name, shape, forms, is_for_objects })
        })
    }
}

impl Simulation {
    /// Gives an order that came from a player as [bytes](Command::to_bytes), for the next tick.
    ///
    /// The bytes need not be trusted: objects of other players refuse it, and so on every peer.
    pub fn order_from(&mut self, player: Team, bytes: &[u8]) -> Result<(), OrderError> {
        self.order_named(Command::from_bytes(bytes)?.by(player))
    }

    /// Like [`order`](Self::order), by names. Only optional fields may be left out, and every
    /// number must be finite.
    pub fn order_named(&mut self, command: Command<NamedOrder>) -> Result<(), OrderError> {
        let Command { order: NamedOrder { name, fields }, objects, issuer, queued, due } = command;
        let content = Arc::clone(&self.scene.content);
        let mut kinds = (0..).zip(content.message_kinds()).zip(&self.types.orders);
        let found = kinds.find_map(|((id, kind), order)| {
            let order = order.filter(|order| order.by_name && kind.state_name == name)?;
            Some((KindId(id), kind, order))
        });
        let Some((id, kind, order)) = found else {
            return Err(OrderError::Unknown(name));
        };
        if issuer.is_some() && !order.for_players {
            return Err(OrderError::NotForPlayers(name));
        }

        let (mut bytes, symbols) = (Vec::new(), content.symbols());
        self.next_terms(issuer, queued, &objects).write(&mut bytes);
        let encoded = Given::Named(&name, &fields).encode(
            kind.payload,
            &|| order.shape(),
            symbols,
            &mut bytes,
        );
        encoded.map_err(|Misfit(fault)| OrderError::Unfit { order: name.clone(), fault })?;
        self.hold_order(id, &*kind.read(&mut Source::new(&bytes, symbols))?, objects, due);
        Ok(())
    }

    /// The orders that are not yet due, in the order they will apply.
    pub fn pending_orders(&self) -> impl Iterator<Item = Command<NamedOrder>> + '_ {
        let content = &*self.scene.content;
        self.waiting.commands().filter_map(|((due, _), objects, stored)| {
            let kind = &content.message_kinds()[stored.kind().index()];
            let terms = self.types.orders[stored.kind().index()]?.terms;
            let ordered = self.waiting.open(stored);
            let fields = kind.inspect(ordered, content.symbols()).field("order")?.clone();
            let order = NamedOrder { name: kind.state_name.to_owned(), fields };
            let (issuer, queued) = (terms(ordered).issuer, terms(ordered).queued);
            Some(Command { order, objects: objects.clone(), issuer, queued, due })
        })
    }
}
