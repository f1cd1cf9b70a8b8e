//! What all peers do before one tick.

use std::net::SocketAddr;

use phalanx_core::{OrderError, Simulation, Team};
use serde::{Deserialize, Serialize};

/// Something to tell the player. Of those about orders and about leaving and coming back, all peers
/// learn before the same tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A player has finished or was dropped. Its objects stay, and get no more orders.
    Left(Team),
    /// A player who had left has [come back](crate::Session::rejoin), and its orders count again.
    Rejoined(Team),
    /// What a player sent was not accepted as an order.
    Refused(Team, OrderError),
    /// Somebody at a player's address has tried to join with another match key. The session goes
    /// on waiting for that player, until the join timeout.
    WrongKey(Team),
    /// Somebody at this address has begun to [watch](crate::Session::observe) through this peer.
    Observer(SocketAddr),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Step {
    pub(crate) tick: u32,
    /// That of the world before the orders, if one was due.
    pub(crate) hash: Option<u64>,
    /// Each with the index of its player.
    pub(crate) deeds: Vec<(u8, Deed)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Deed {
    Order(Vec<u8>),
    Left,
    Rejoined,
}

impl Step {
    pub(crate) fn give(self, sim: &mut Simulation, notices: &mut Vec<Notice>) {
        for (index, deed) in self.deeds {
            let team =
                sim.teams().players().map(|it| it.0).find(|it| it.index() == usize::from(index));
            notices.extend(team.and_then(|team| match deed {
                Deed::Order(order) => {
                    sim.order_from(team, &order).err().map(|it| Notice::Refused(team, it))
                }
                Deed::Left => Some(Notice::Left(team)),
                Deed::Rejoined => Some(Notice::Rejoined(team)),
            }));
        }
    }
}
