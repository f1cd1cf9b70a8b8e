//! Decides who is still in the match, so that it never forks.
//!
//! Peers tell each other in a [`Status`] which of their links fail. When one has failed for the
//! timeout, each peer chooses the largest majority of the members in which all links work. The
//! first seat of a group whose members have all chosen it leads a [vote] on it. Two majorities
//! share a member, so there is one such group. Whoever is not in it is dropped.
//!
//! A member takes no round from its first promise in a vote until the decision. So the earliest
//! round among those who stay holds still, and all of them have the turns before it. The removed
//! members' turns count up to there.
//!
//! Nothing here reads a clock or a socket.

mod group;
mod status;
#[cfg(test)]
mod tests;
mod vote;

use std::time::Duration;

use self::status::{Assessment, MemberList};
pub(crate) use self::status::{Phase, Progress, Status};
use self::vote::{Proposal, Vote};
use crate::DropReason;
use crate::seats::Seats;

/// After this many timeouts without a new round a peer gives up, whatever the others tell it.
const TIMEOUTS_WITHOUT_PROGRESS: u32 = 6;

/// Which seats' turns are at hand for the next round.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turns {
    /// The seats whose turn has arrived.
    pub(crate) ready: Seats,
    /// The seats whose turn is missing. A seat that has left is in neither set.
    pub(crate) awaited: Seats,
}

pub(crate) struct Membership {
    local: usize,
    timeout: Duration,
    /// The time in which we have been listening. All times here are by this clock.
    clock: Duration,
    ours: Status,
    peers: Vec<Peer>,
    /// When the match last moved, and when we last had a majority or needed none.
    progressed_at: Duration,
    hopeful_at: Duration,
    /// If we were not updated for longer than the timeout, how many turns we had sent by its end.
    /// It is cleared once the others have taken a later one, which shows that they waited.
    suspended_at: Option<u32>,
}

#[derive(Default)]
struct Peer {
    /// The newest status that the peer has sent.
    status: Option<Status>,
    /// Whether a status has come since the last update.
    is_fresh: bool,
    is_closed: bool,
    heard_at: Duration,
    /// When it was last heard without a turn that it had sent being missing.
    worked_at: Duration,
}

impl Membership {
    pub(crate) fn new(local: usize, seats: usize, timeout: Duration) -> Self {
        Self {
            local,
            timeout,
            clock: Duration::ZERO,
            ours: Status {
                member_list: MemberList::new((0..seats).collect()),
                ..Status::default()
            },
            peers: (0..seats).map(|_| Peer::default()).collect(),
            progressed_at: Duration::ZERO,
            hopeful_at: Duration::ZERO,
            suspended_at: None,
        }
    }

    pub(crate) fn shorten_timeout(&mut self, timeout: Duration) {
        self.timeout = self.timeout.min(timeout);
    }

    /// How often to send a status.
    pub(crate) fn status_interval(&self) -> Duration {
        (self.timeout / 16).clamp(Duration::from_millis(2), Duration::from_millis(100))
    }

    /// Makes the next status that we send.
    pub(crate) fn next_status(&mut self) -> Status {
        self.ours.sequence += 1;
        self.ours.clone()
    }

    /// Notes that a peer is connected. Until its first status, it is taken to be joining.
    pub(crate) fn add_peer(&mut self, seat: usize) {
        self.peers[seat].status.get_or_insert_default();
    }

    pub(crate) fn receive_status(&mut self, seat: usize, status: Status) {
        let peer = &mut self.peers[seat];
        if peer.status.as_ref().is_none_or(|known| known.sequence < status.sequence) {
            (peer.status, peer.is_fresh) = (Some(status), true);
        }
    }

    /// Notes that a peer has closed its connection, so that there is no use in waiting for it.
    pub(crate) fn receive_close(&mut self, seat: usize) {
        self.peers[seat].is_closed = true;
    }

    /// Whether a vote is under way, during which no round may be taken.
    pub(crate) fn is_voting(&self) -> bool {
        self.ours.assessment.vote.has_begun()
    }

    /// The seats whose turns do not count in a round.
    pub(crate) fn removed_by(&self, round: u32) -> Seats {
        self.ours.member_list.removed_by(round)
    }

    /// The members, without the local player.
    pub(crate) fn others(&self) -> Seats {
        self.ours.member_list.members - Seats::only(self.local)
    }

    /// Whether a member may still need our turns or our vote, now that we are done.
    pub(crate) fn is_needed(&self) -> bool {
        let needs_us = |seat| {
            let peer: &Peer = &self.peers[seat];
            let is_there = !peer.is_closed && self.clock - peer.worked_at < self.timeout;
            is_there && self.phase(seat).is_some_and(|phase| phase != Phase::Done)
        };
        self.ours.member_list.members.contains(self.local) && self.others().iter().any(needs_us)
    }

    /// Whether a peer that we still hear has yet to learn that it was removed.
    pub(crate) fn has_news_for_removed(&self) -> bool {
        self.peers.iter().enumerate().any(|(seat, peer)| {
            let is_there = !peer.is_closed && self.clock - peer.heard_at < self.timeout / 2;
            let plays_on = self.phase(seat) == Some(Phase::Playing);
            is_there && plays_on && !self.others().contains(seat)
        })
    }

    /// Whether a peer was removed, and has been silent for so long that it needs no more telling.
    pub(crate) fn is_forgotten(&self, seat: usize) -> bool {
        let peer = &self.peers[seat];
        !self.others().contains(seat)
            && (peer.is_closed || self.clock - peer.heard_at > self.timeout * 4)
    }

    /// Acts on what was heard. Gives true if our status has changed so that it should go out now.
    pub(crate) fn update(
        &mut self,
        elapsed: Duration,
        progress: Progress,
        turns: Turns,
    ) -> Result<bool, DropReason> {
        let urgent = |ours: &Status| (ours.progress.phase, ours.member_list.epoch, ours.assessment);
        let before = urgent(&self.ours);
        self.keep_time(elapsed, progress, turns);
        self.learn_decisions()?;
        if progress.phase != Phase::Joining && !self.others().is_empty() {
            self.judge_links(turns);
            self.vote()?;
            self.go_on_alone_if_due(turns)?;
            self.give_up_if_due()?;
        }
        Ok(before != urgent(&self.ours))
    }

    fn keep_time(&mut self, elapsed: Duration, progress: Progress, turns: Turns) {
        // While we were not running, the silence was ours and not the others'.
        self.clock += elapsed.min(self.timeout / 4);
        let was = std::mem::replace(&mut self.ours.progress, progress);
        if elapsed > self.timeout && was.phase == Phase::Playing {
            self.suspended_at = Some(progress.sent);
        }
        let (has_moved, is_joining) = (was.round != progress.round, was.phase == Phase::Joining);
        let is_late = |seat| self.phase(seat) == Some(Phase::Joining);
        if has_moved || is_joining || self.others().iter().any(is_late) {
            self.progressed_at = self.clock;
        }
        for (seat, peer) in self.peers.iter_mut().enumerate() {
            let is_heard = std::mem::take(&mut peer.is_fresh) || is_joining;
            let theirs = peer.status.as_ref().map(|it| it.progress).unwrap_or_default();
            // One that has not sent the turn is itself waiting, and reports for whom.
            let is_overdue = turns.awaited.contains(seat) && theirs.sent > progress.round;
            if is_heard {
                peer.heard_at = self.clock;
            }
            if !is_overdue || has_moved || is_joining {
                peer.worked_at = peer.heard_at;
            }
            self.suspended_at.take_if(|&mut sent| theirs.round > sent);
        }
    }

    fn learn_decisions(&mut self) -> Result<(), DropReason> {
        for seat in 0..self.peers.len() {
            let Some(Status { member_list, .. }) = &self.peers[seat].status else { continue };
            let epoch = self.ours.member_list.epoch;
            if self.others().contains(seat) && member_list.epoch > epoch {
                let mut member_list = member_list.clone();
                // So that no status can bring in a seat that the match does not have.
                member_list.members = member_list.members & self.ours.member_list.members;
                self.adopt(member_list)?;
            } else if member_list.members == Seats::only(seat) && seat < self.local {
                // The last two have each gone on alone, and now hear each other again.
                return Err(DropReason::Removed);
            }
        }
        Ok(())
    }

    fn adopt(&mut self, member_list: MemberList) -> Result<(), DropReason> {
        if member_list.members != self.ours.member_list.members {
            (self.progressed_at, self.hopeful_at) = (self.clock, self.clock);
        }
        (self.ours.member_list, self.ours.assessment) = (member_list, Assessment::default());
        self.ours.member_list.members.contains(self.local).then_some(()).ok_or(DropReason::Removed)
    }

    /// For how long the link from a member has not worked.
    fn outage(&self, seat: usize, turns: Turns) -> Duration {
        let peer = &self.peers[seat];
        // What a peer sent before it closed still counts.
        let is_gone = peer.is_closed && !turns.ready.contains(seat);
        if is_gone { Duration::MAX } else { self.clock - peer.worked_at }
    }

    fn judge_links(&mut self, turns: Turns) {
        let failed_for = |time| self.others().filter(|seat| self.outage(seat, turns) >= time);
        // The links that one fault breaks time out at slightly different moments. Counting those
        // that are half way there lets one vote deal with all of them.
        let (lost, timed_out) = (failed_for(self.timeout / 2), failed_for(self.timeout));
        (self.ours.assessment.lost, self.ours.assessment.has_timed_out) =
            (lost, !timed_out.is_empty());
    }

    fn vote(&mut self) -> Result<(), DropReason> {
        let votes = self.votes(self.others());
        votes.iter().for_each(|vote| self.ours.assessment.vote.follow(vote));
        self.ours.assessment.choice = self.choose();
        if let Some(group) = self.ours.assessment.choice
            && group.first() == Some(self.local)
            && group
                .iter()
                .all(|seat| self.assessment(seat).is_some_and(|it| it.choice == Some(group)))
            && let Some(proposal) = self.propose(group)
        {
            let followers = self.votes(group - Seats::only(self.local));
            self.ours.assessment.vote.lead(self.local, &followers, proposal);
        }
        match self.ours.assessment.vote.decided(&votes, self.ours.member_list.members.majority()) {
            Some(proposal) => self.adopt(self.ours.member_list.changed(proposal)),
            None => Ok(()),
        }
    }

    /// The best majority for us, unless there is none or no reason to change the member list.
    fn choose(&self) -> Option<Seats> {
        let members = self.ours.member_list.members;
        let heard = members - self.ours.assessment.lost;
        let has_timed_out = |seat| self.assessment(seat).is_some_and(|it| it.has_timed_out);
        if !self.is_voting() && !heard.iter().any(has_timed_out) {
            // One that is done is voted out, so that a majority is one of those who still play.
            let is_done = |seat| self.phase(seat) == Some(Phase::Done);
            return members.iter().any(is_done).then_some(members);
        }
        let lost = |seat| self.status(seat).map_or(Seats::NONE, |it| it.assessment.lost);
        let links = |a| (heard - lost(a)).filter(|b| a != b && !lost(b).contains(a));
        let links: Vec<_> = (0..self.peers.len()).map(links).collect();
        group::largest(self.local, &links, members.majority())
    }

    /// The change that leaves only a group, less those who are done and whose turns all have.
    fn propose(&self, group: Seats) -> Option<Proposal> {
        let progress = |seat| self.status(seat).map(|it| it.progress).unwrap_or_default();
        let done = group.filter(|seat| progress(seat).phase == Phase::Done);
        let round = (group - done).iter().map(|seat| progress(seat).round).min()?;
        let members = group - done.filter(|seat| progress(seat).sent <= round);
        let is_needed = members != self.ours.member_list.members || self.is_voting();
        is_needed.then_some(Proposal { members, round })
    }

    /// One of two is no majority, and goes on all the same. So does one whom all others have left.
    fn go_on_alone_if_due(&mut self, turns: Turns) -> Result<(), DropReason> {
        let others = self.others();
        let all_have_left = (others & (turns.ready | turns.awaited)).is_empty();
        if self.ours.progress.phase == Phase::Done || !all_have_left && others.len() > 1 {
            return Ok(());
        }
        // This is no case for giving up.
        self.hopeful_at = self.clock;
        let is_due = |seat: usize| {
            // If the two still hear each other, whoever goes on first tells the other in time.
            let patience = match self.clock - self.peers[seat].heard_at >= self.timeout {
                true => self.timeout,
                false if self.local < seat => self.timeout * 3 / 2,
                false => self.timeout * 2,
            };
            self.outage(seat, turns) >= patience
        };
        if others.is_empty() || !others.iter().all(is_due) {
            return Ok(());
        }
        // A peer that closed without removing us cannot have gone on without us.
        let have_closed = others.iter().all(|seat| self.peers[seat].is_closed);
        if self.suspended_at.is_some() && !all_have_left && !have_closed {
            return Err(DropReason::Suspended);
        }
        let (members, round) = (Seats::only(self.local), self.ours.progress.round);
        self.adopt(self.ours.member_list.changed(Proposal { members, round }))
    }

    fn give_up_if_due(&mut self) -> Result<(), DropReason> {
        let Assessment { has_timed_out, choice, .. } = self.ours.assessment;
        if choice.is_some() || !has_timed_out {
            self.hopeful_at = self.clock;
        }
        if self.clock - self.hopeful_at >= self.timeout {
            Err(DropReason::NoMajority)
        } else if self.clock - self.progressed_at >= self.timeout * TIMEOUTS_WITHOUT_PROGRESS {
            Err(DropReason::NoProgress)
        } else {
            Ok(())
        }
    }

    /// The newest status of any seat, the local one included.
    fn status(&self, seat: usize) -> Option<&Status> {
        if seat == self.local { Some(&self.ours) } else { self.peers[seat].status.as_ref() }
    }

    fn phase(&self, seat: usize) -> Option<Phase> {
        self.status(seat).map(|status| status.progress.phase)
    }

    /// A seat's assessment, if it is about the member list that we have.
    fn assessment(&self, seat: usize) -> Option<&Assessment> {
        let status =
            self.status(seat).filter(|it| it.member_list.epoch == self.ours.member_list.epoch);
        status.map(|status| &status.assessment)
    }

    fn votes(&self, seats: Seats) -> Vec<Vote> {
        seats.iter().filter_map(|seat| self.assessment(seat)).map(|it| it.vote).collect()
    }
}
