//! Sends one unit to look round.

use phalanx_core::Sight;
use phalanx_core::prelude::*;

use super::estate::{self, least};
use crate::model::Move;
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::Strategy;

/// How many seconds it waits after it has lost a scout, or has found nothing to look at.
const PAUSE: u32 = 120;
/// How many seconds it gives one trip.
const LONGEST_TRIP: u32 = 120;

/// The part that looks for the enemy's base and for supplies. It claims its scout.
#[derive(State, Clone, Default)]
pub struct Scouting {
    /// The scout, and where it is going.
    trip: Option<(ObjectId, Vec2)>,
    /// When the trip or the pause began.
    since: Option<Tick>,
    /// The starts that it has sent one to since the last pause.
    visited: Vec<u32>,
}

impl Strategy for Scouting {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let has_passed = |seconds| self.since.is_none_or(|it| outlook.has_passed(seconds, it));
        let scout = match self.trip {
            Some((id, to)) => {
                let scout = outlook.find_own(id);
                let is_on_its_way =
                    |it: &Known<'_>| !it.is_idle && it.at.distance(to) > outlook.cells(10.0);
                if scout.is_some_and(is_on_its_way) && !has_passed(LONGEST_TRIP) {
                    return orders.claim(id);
                }
                scout
            }
            None if has_passed(PAUSE) => {
                let idle = outlook
                    .own()
                    .iter()
                    .filter(|it| it.is_idle && it.can.is_fighter() && !it.can.is_jet);
                let Some(best) = least(idle, |it| it.can.worth / it.can.speed) else { return };
                Some(best)
            }
            None => return,
        };
        self.since = Some(outlook.tick());
        self.trip = scout.and_then(|it| Some((it.id, self.next_place(it, outlook)?)));
        match self.trip {
            Some((id, to)) => {
                orders.claim(id);
                orders.give([id], Move { to });
            }
            None if self.visited.len() + 1 >= outlook.starts().len() => self.visited.clear(),
            None => {}
        }
    }
}

impl Scouting {
    /// The nearest start that it does not see, or a place that it has never seen.
    fn next_place(&mut self, scout: &Known<'_>, outlook: &Outlook<'_>) -> Option<Vec2> {
        let can_reach = |at: Vec2| outlook.can_reach(scout.can.template, scout.at, at);
        let starts = outlook.starts().iter().filter(|it| {
            !self.visited.contains(&it.number)
                && outlook.sight(it.at) != Sight::Visible
                && can_reach(it.at)
        });
        let start = least(starts, |it| it.at.distance(scout.at));
        let (home, random) = (estate::home(outlook)?, &mut outlook.random(3));
        let drawn = (0..24).map(|_| {
            Vec2::new(random.between(0.0, 1.0), random.between(0.0, 1.0)) * outlook.map_size()
        });
        let unknown = drawn.filter(|&it| outlook.sight(it) == Sight::Unexplored && can_reach(it));
        let unknown = least(unknown, |it| it.distance(scout.at) + it.distance(home));
        // Supplies near home come before an enemy who is far off.
        match start.filter(|start| {
            unknown.is_none_or(|it| 1.5 * it.distance(home) > start.at.distance(home))
        }) {
            Some(start) => {
                self.visited.push(start.number);
                Some(start.at)
            }
            None => unknown,
        }
    }
}
