//! Gives and lists orders by name.

use std::sync::Arc;

use phalanx_ecs::State;
use phalanx_ecs::state::{Adaptation, Source, Value};

use super::Simulation;
use crate::mail::{KindId, Route};
use crate::{Command, NamedOrder, OrderError, Team};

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
        let found = (0..).zip(content.message_kinds()).find_map(|(id, kind)| match kind.route {
            Route::Order { for_players, shape, .. } if kind.state_name == name => {
                Some((KindId(id), kind, for_players, shape()))
            }
            _ => None,
        });
        let Some((id, kind, for_players, shape)) = found else {
            return Err(OrderError::Unknown(name));
        };
        if issuer.is_some() && !for_players {
            return Err(OrderError::NotForPlayers(name));
        }

        let source = |bytes| Source::new(bytes, content.symbols());
        let unfit = |fault| OrderError::Unfit { order: name.clone(), fault };
        let order = fields.to_shape(&shape, content.symbols()).map_err(describe).map_err(unfit)?;
        // Checked in its own shape, since narrowing a number can make it infinite.
        if !is_finite(&Value::read(&shape, &mut source(&order))?) {
            return Err(unfit("has a number that is not finite".to_owned()));
        }
        let mut bytes = Vec::new();
        self.next_terms(issuer, queued, &objects).write(&mut bytes);
        bytes.extend(&order);
        self.hold_order(id, &*(kind.read)(&mut source(&bytes))?, objects, due);
        Ok(())
    }

    /// The orders that are not yet due, in the order they will apply.
    pub fn pending_orders(&self) -> impl Iterator<Item = Command<NamedOrder>> + '_ {
        let content = &*self.scene.content;
        self.waiting.commands.iter().filter_map(|(&(due, _), (objects, parcel))| {
            let kind = &content.message_kinds()[parcel.kind().index()];
            let Route::Order { terms, .. } = kind.route else { return None };
            let ordered = self.waiting.open(parcel);
            let fields = (kind.inspect)(ordered, content.symbols()).field("order")?.clone();
            let order = NamedOrder { name: kind.state_name.to_owned(), fields };
            let (issuer, queued) = (terms(ordered).issuer, terms(ordered).queued);
            Some(Command { order, objects: objects.clone(), issuer, queued, due })
        })
    }
}

fn describe(misfit: Adaptation) -> String {
    match misfit {
        Adaptation::Defaulted(path) => format!("lacks `{path}`"),
        Adaptation::Dropped(path) if path.is_empty() => {
            "has a value of the wrong type, or an unknown name".to_owned()
        }
        Adaptation::Dropped(path) => format!("has no place for what is given as `{path}`"),
    }
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::F32(number) => number.is_finite(),
        Value::F64(number) => number.is_finite(),
        Value::List(items) => items.iter().all(is_finite),
        Value::Record(fields) => fields.iter().all(|(_, value)| is_finite(value)),
        Value::Variant(_, contents) => is_finite(contents),
        _ => true,
    }
}
