//! Whole matches on a made-up network and clock, so that thousands of faults take a few seconds.

use phalanx_core::Random;

use super::*;

const TIMEOUT: Duration = Duration::from_millis(1600);
const STEP: Duration = Duration::from_millis(50);
const STEPS_PER_TIMEOUT: u32 = 32;
const DELAY: u32 = 2;

/// What happens to the packets from one seat to another.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    Open,
    /// Statuses pass, and turns do not.
    KeepAlivesOnly,
    Cut,
}

struct Player {
    membership: Membership,
    progress: Progress,
    /// How many turns of each seat have come.
    received: Vec<u32>,
    /// For each round whose orders were given, the seats whose turns were left out.
    given: Vec<Seats>,
    updated: u32,
    is_suspended: bool,
    dropped: Option<DropReason>,
}

struct Packet {
    due: u32,
    from: usize,
    to: usize,
    status: Status,
    turns: u32,
}

struct Match {
    players: Vec<Player>,
    routes: Vec<Vec<Route>>,
    packets: Vec<Packet>,
    random: Random,
    now: u32,
}

impl Match {
    /// One that has run for a while with no fault.
    fn new(count: usize, seed: u64) -> Self {
        let player = |seat| Player {
            membership: Membership::new(seat, count, TIMEOUT),
            progress: Progress { phase: Phase::Playing, round: 1, sent: DELAY + 2 },
            received: vec![1; count],
            given: Vec::new(),
            updated: 0,
            is_suspended: false,
            dropped: None,
        };
        let mut new = Self {
            players: (0..count).map(player).collect(),
            routes: vec![vec![Route::Open; count]; count],
            packets: Vec::new(),
            random: Random::keyed(&[count as u64, seed]),
            now: 0,
        };
        (0..20).for_each(|_| new.step());
        new
    }

    fn cut(&mut self, a: usize, b: usize) {
        (self.routes[a][b], self.routes[b][a]) = (Route::Cut, Route::Cut);
    }

    fn run(&mut self, timeouts: u32) {
        (0..timeouts * STEPS_PER_TIMEOUT).for_each(|_| self.step());
    }

    /// A tenth of the packets are lost, and the others take up to three steps.
    fn step(&mut self) {
        self.now += 1;
        for packet in self.packets.extract_if(.., |packet| packet.due <= self.now) {
            let Packet { from, to, status, turns, .. } = packet;
            let player = &mut self.players[to];
            if !player.is_suspended {
                player.membership.receive_status(from, status);
                player.received[from] = player.received[from].max(turns);
            }
        }
        for (from, player) in self.players.iter_mut().enumerate() {
            if player.is_suspended || player.dropped.is_some() {
                continue;
            }
            player.play(self.now);
            let status = player.membership.next_status();
            for (to, &route) in self.routes[from].iter().enumerate() {
                if to != from && route != Route::Cut && self.random.below(10) != 0 {
                    let due = self.now + 1 + self.random.below(3) as u32;
                    let turns = if route == Route::Open { player.progress.sent } else { 0 };
                    self.packets.push(Packet { due, from, to, status: status.clone(), turns });
                }
            }
        }
    }

    fn survivors(&self) -> Seats {
        let plays = |it: &Player| it.dropped.is_none() && it.progress.phase == Phase::Playing;
        (0..self.players.len()).filter(|&seat| plays(&self.players[seat])).collect()
    }

    /// Checks that all gave the same orders, and that the survivors play on together.
    #[track_caller]
    fn outcome(&mut self) -> Seats {
        self.assert_one_history();
        let rounds: Vec<_> = self.players.iter().map(|it| it.progress.round).collect();
        self.run(1);
        for seat in self.survivors().iter() {
            let player = &self.players[seat];
            assert!(player.progress.round > rounds[seat], "{seat} stands still");
            assert_eq!(player.membership.ours.member_list.members, self.survivors());
        }
        self.survivors()
    }

    #[track_caller]
    fn assert_one_history(&self) {
        let longest = self.players.iter().map(|it| &it.given).max_by_key(|it| it.len()).unwrap();
        assert!(self.players.iter().all(|it| longest.starts_with(&it.given)), "the match forked");
    }
}

impl Player {
    fn play(&mut self, now: u32) {
        let turns = |player: &Self| {
            let others = player.membership.others();
            let ready = others.filter(|seat| player.received[seat] > player.progress.round);
            let is_playing = player.progress.phase == Phase::Playing;
            if is_playing { Turns { ready, awaited: others - ready } } else { Turns::default() }
        };
        let elapsed = STEP * (now - std::mem::replace(&mut self.updated, now));
        self.dropped = self.membership.update(elapsed, self.progress, turns(self)).err();
        let may_play = self.dropped.is_none() && self.progress.phase == Phase::Playing;
        if may_play && turns(self).awaited.is_empty() && !self.membership.is_voting() {
            if let Some(due) = self.progress.round.checked_sub(DELAY + 1) {
                let removed = self.membership.removed_by(due);
                let has_turn = |seat| seat == self.membership.local || self.received[seat] > due;
                assert!((0..self.received.len()).all(|it| removed.contains(it) || has_turn(it)));
                self.given.push(removed);
            }
            self.progress.round += 1;
            self.progress.sent += 1;
        }
    }
}

fn seats(all: impl IntoIterator<Item = usize>) -> Seats {
    all.into_iter().collect()
}

#[test]
fn under_any_lasting_cuts_one_largest_majority_goes_on_and_the_rest_stop() {
    for seed in 0..300 {
        let count = 3 + seed as usize % 5;
        let mut game = Match::new(count, seed);
        for _ in 0..=game.random.below(2 * count as u64) {
            let [from, to] = [(); 2].map(|()| game.random.below(count as u64) as usize);
            match game.random.below(3) {
                0 => game.cut(from, to),
                1 => game.routes[from][to] = Route::Cut,
                _ => game.routes[from][to] = Route::KeepAlivesOnly,
            }
        }
        game.run(9);
        let survivors = game.outcome();
        let works = |group: &Seats, worst: &[Route]| {
            let is_open = |a: usize, b: usize| a == b || worst.contains(&game.routes[a][b]);
            group.iter().all(|a| group.iter().all(|b| is_open(a, b)))
        };
        assert!(works(&survivors, &[Route::Open]), "seed {seed}");
        // A route that passes only keep-alives shows once a turn is due on it, which can take a
        // second vote. So the size is certain only where there is none.
        if !game.routes.iter().flatten().any(|&route| route == Route::KeepAlivesOnly) {
            let groups =
                (0..1_u32 << count).map(|it| seats((0..count).filter(|n| it >> n & 1 == 1)));
            let sizes = groups.filter(|it| works(it, &[Route::Open])).map(Seats::len);
            let largest = sizes.filter(|&size| size > count / 2).max();
            assert_eq!(survivors.len(), largest.unwrap_or(0), "seed {seed}");
        }
    }
}

#[test]
fn faults_that_come_and_go_during_votes_never_fork_the_match() {
    let mut votes = 0;
    for seed in 0..300 {
        let count = 3 + seed as usize % 5;
        let mut game = Match::new(count, seed);
        // The last two may each go on alone, so the check ends with them.
        let are_many = |it: &Player| it.dropped.is_some() || it.membership.others().len() > 1;
        while game.now < 10 * STEPS_PER_TIMEOUT && game.players.iter().all(are_many) {
            let is_voting = game.players.iter().any(|it| it.membership.is_voting());
            if game.random.below(if is_voting { 2 } else { 12 }) == 0 {
                let [from, to] = [(); 2].map(|()| game.random.below(count as u64) as usize);
                match game.random.below(8) {
                    0 => game.players[from].is_suspended ^= true,
                    1 | 2 => game.cut(from, to),
                    3 => game.routes[from][to] = Route::Cut,
                    _ => game.routes[from].fill(Route::Open),
                }
            }
            game.step();
            let rosters = || game.players.iter().map(|it| &it.membership.ours.member_list);
            assert!(rosters().all(|a| rosters().all(|b| a.epoch != b.epoch || a == b)), "{seed}");
        }
        game.assert_one_history();
        votes += game.players.iter().map(|it| it.membership.ours.member_list.epoch).max().unwrap();
    }
    assert!(votes > 200, "{votes}");
}

#[test]
fn of_32_a_majority_goes_on_and_a_half_does_not() {
    for (side, expected) in [(15, seats(15..32)), (16, Seats::NONE)] {
        let mut game = Match::new(32, 0);
        (0..side).for_each(|a| (side..32).for_each(|b| game.cut(a, b)));
        game.run(3);
        assert_eq!(game.outcome(), expected);
        assert_eq!(game.players[0].dropped, Some(DropReason::NoMajority));
    }
}

#[test]
fn of_many_majorities_that_overlap_the_earliest_seats_go_on() {
    let mut game = Match::new(32, 0);
    (0..15).for_each(|pair| game.cut(2 * pair, 2 * pair + 1));
    game.run(3);
    assert_eq!(game.outcome(), seats((0..32).step_by(2).chain([31])));
    assert_eq!(game.players[1].dropped, Some(DropReason::Removed));
}

#[test]
fn a_peer_whose_keep_alives_arrive_without_its_turns_is_dropped() {
    for (count, culprit) in (2..6).flat_map(|count| (0..count).map(move |seat| (count, seat))) {
        let mut game = Match::new(count, 0);
        game.routes[culprit].fill(Route::KeepAlivesOnly);
        game.run(3);
        assert_eq!(game.outcome(), seats(0..count) - Seats::only(culprit));
    }
}

#[test]
fn a_suspended_peer_is_dropped_even_if_it_hears_nothing_afterwards() {
    for (count, sleeper) in (2..6).flat_map(|count| (0..count).map(move |seat| (count, seat))) {
        let mut game = Match::new(count, 0);
        game.players[sleeper].is_suspended = true;
        game.run(2);
        (0..count).for_each(|other| game.cut(sleeper, other));
        game.run(1);
        game.players[sleeper].is_suspended = false;
        game.run(3);
        assert_eq!(game.outcome(), seats(0..count) - Seats::only(sleeper));
        let expected = if count == 2 { DropReason::Suspended } else { DropReason::NoMajority };
        assert_eq!(game.players[sleeper].dropped, Some(expected));
    }
}

#[test]
fn nobody_is_dropped_for_a_short_outage_or_for_a_pause_of_all() {
    for count in 2..6 {
        let mut game = Match::new(count, 0);
        game.cut(0, 1);
        (0..STEPS_PER_TIMEOUT * 3 / 4).for_each(|_| game.step());
        game.routes.iter_mut().for_each(|routes| routes.fill(Route::Open));
        game.run(1);
        game.now += 10 * STEPS_PER_TIMEOUT;
        game.run(2);
        assert_eq!(game.outcome(), seats(0..count));
        // The pause is not held against a peer when the other later vanishes.
        game.players[0].dropped = Some(DropReason::NoProgress);
        game.run(2);
        assert_eq!(game.outcome(), seats(1..count));
    }
}

#[test]
fn of_two_that_hear_each_other_at_all_only_one_goes_on() {
    let faults = [Route::Open, Route::KeepAlivesOnly, Route::Cut];
    for (there, back) in faults.into_iter().flat_map(|a| faults.map(|b| (a, b))).skip(1) {
        for seed in 0..10 {
            let mut game = Match::new(2, seed);
            (game.routes[0][1], game.routes[1][0]) = (there, back);
            game.run(4);
            if (there, back) == (Route::Cut, Route::Cut) {
                // Each takes the other for dead, until the link is back.
                assert_eq!(game.survivors().len(), 2);
                game.routes = vec![vec![Route::Open; 2]; 2];
                game.run(1);
            }
            assert_eq!(game.survivors().len(), 1);
        }
    }
}

#[test]
fn a_majority_is_counted_among_those_who_are_left() {
    let mut game = Match::new(7, 0);
    for seat in [0, 2, 4, 6] {
        game.players[seat].progress.phase = Phase::Done;
    }
    game.run(1);
    assert_eq!(game.outcome(), seats([1, 3, 5]));
    for (vanished, expected) in [(1, seats([3, 5])), (5, seats([3]))] {
        game.players[vanished].dropped = Some(DropReason::NoProgress);
        game.run(2);
        assert_eq!(game.outcome(), expected);
    }
}

#[test]
fn a_peer_gives_up_on_one_that_answers_for_ever_and_never_sends() {
    let mut game = Match::new(2, 0);
    game.players[1].is_suspended = true;
    for _ in 0..(TIMEOUTS_WITHOUT_PROGRESS + 1) * STEPS_PER_TIMEOUT {
        let mut status = game.players[1].membership.next_status();
        status.progress.sent = 0;
        game.players[0].membership.receive_status(1, status);
        game.step();
    }
    assert_eq!(game.players[0].dropped, Some(DropReason::NoProgress));
}
