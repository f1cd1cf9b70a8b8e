//! How the members agree on one change to the member list. This is single-decree Paxos.
//!
//! It has no messages of its own. Each member repeats its [`Vote`] in every status, so loss and
//! reordering do no harm. Whatever the network does, at most one proposal is ever decided.

use serde::{Deserialize, Serialize};

use crate::seats::Seats;

/// The members that stay, and the first round that has no turns of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Proposal {
    pub(super) members: Seats,
    pub(super) round: u32,
}

/// One attempt by one leader to get a proposal decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Ballot {
    number: u32,
    leader: u8,
}

/// One member's part in the vote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Vote {
    /// The member accepts nothing from a ballot before this one.
    promised: Option<Ballot>,
    accepted: Option<(Ballot, Proposal)>,
}

impl Vote {
    pub(super) fn has_begun(&self) -> bool {
        self.promised.is_some()
    }

    /// Promises and accepts what another member has, where no earlier promise forbids it.
    pub(super) fn follow(&mut self, other: &Self) {
        if other.accepted.is_some_and(|(ballot, _)| Some(ballot) >= self.promised) {
            self.accepted = other.accepted;
        }
        self.promised = self.promised.max(other.promised);
    }

    /// Takes the next step as the leader, whose seat is given. `followers` are the votes of others
    /// that make a majority with it. `fresh` is proposed unless something may already be decided.
    pub(super) fn lead(&mut self, seat: usize, followers: &[Self], fresh: Proposal) {
        let leader = seat as u8;
        let Some(ballot) = self.promised.filter(|ballot| ballot.leader == leader) else {
            let number = self.promised.map_or(0, |ballot| ballot.number.saturating_add(1));
            self.promised = self.promised.max(Some(Ballot { number, leader }));
            return;
        };
        if followers.iter().all(|vote| vote.promised == Some(ballot)) {
            let earlier = followers.iter().chain([&*self]).filter_map(|vote| vote.accepted);
            let latest = earlier.max_by_key(|&(ballot, _)| ballot);
            self.accepted = Some((ballot, latest.map_or(fresh, |(_, proposal)| proposal)));
        }
    }

    /// The proposal that we have accepted, if enough of the others have to make a majority.
    pub(super) fn decided(&self, others: &[Self], majority: usize) -> Option<Proposal> {
        let (_, proposal) = self.accepted?;
        let agreeing = others.iter().filter(|vote| vote.accepted == self.accepted).count();
        (agreeing + 1 >= majority).then_some(proposal)
    }
}
