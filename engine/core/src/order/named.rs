//! Orders whose type is only known at run time: from a network, or from another language.

use phalanx_ecs::state::{ReadError, Value};

use super::{Command, Order};
use crate::Content;

/// An order of any type, by names.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedOrder {
    /// The [name](phalanx_ecs::State::NAME) of its type, such as `Move`.
    pub name: String,
    /// Its fields. Templates, upgrades and the like are given as text.
    pub fields: Value,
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
    /// The same command by names.
    pub fn named(&self, content: &Content) -> Command<NamedOrder> {
        let Self { issuer, queued, due, .. } = *self;
        let fields = Value::of(&self.order, content.symbols());
        let order = NamedOrder { name: O::NAME.to_owned(), fields };
        Command { order, objects: self.objects.clone(), issuer, queued, due }
    }
}
