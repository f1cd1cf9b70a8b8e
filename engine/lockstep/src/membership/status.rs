//! What each peer tells all others several times a second. It is also the keep-alive.

use serde::{Deserialize, Serialize};

use super::vote::{Proposal, Vote};
use crate::seats::Seats;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    /// Rises with each status, so that one that comes late can be ignored.
    pub(super) sequence: u64,
    pub(super) progress: Progress,
    pub(super) member_list: MemberList,
    pub(super) assessment: Assessment,
}

/// How far a peer has come. Rounds and turns are numbered from 0, which is the greeting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) phase: Phase,
    /// The number of rounds that it has taken, which is that of the one it needs next.
    pub(crate) round: u32,
    /// The number of turns that it has sent.
    pub(crate) sent: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// It waits for greetings, under the join timeout.
    #[default]
    Joining,
    Playing,
    /// It needs no more turns, and stays only to deliver its own and to vote.
    Done,
}

/// The players that are in the match, after all the changes that have been decided.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct MemberList {
    /// The number of changes.
    pub(super) epoch: u32,
    pub(super) members: Seats,
    /// Each group of seats that was removed, with the first round that has no turns of theirs.
    removals: Vec<(Seats, u32)>,
}

impl MemberList {
    pub(super) fn new(members: Seats) -> Self {
        Self { members, ..Self::default() }
    }

    pub(super) fn changed(&self, Proposal { members, round }: Proposal) -> Self {
        let (mut removals, removed) = (self.removals.clone(), self.members - members);
        removals.extend((!removed.is_empty()).then_some((removed, round)));
        Self { epoch: self.epoch.saturating_add(1), members: self.members & members, removals }
    }

    /// The seats whose turns do not count in a round.
    pub(super) fn removed_by(&self, round: u32) -> Seats {
        let removals = self.removals.iter().filter(|&&(_, from)| from <= round);
        removals.fold(Seats::NONE, |all, &(seats, _)| all | seats)
    }
}

/// What a peer thinks should become of the current member list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Assessment {
    /// The members whose links to it have not worked for half the timeout.
    pub(super) lost: Seats,
    /// Whether one has not worked for all of the timeout.
    pub(super) has_timed_out: bool,
    /// The best majority that it could go on with, while there is reason to look for one.
    pub(super) choice: Option<Seats>,
    pub(super) vote: Vote,
}
