//! Who goes on when links fail or players go.

use phalanx_lockstep::{DropReason, Error};

use crate::table::{Player, Table};

fn reason(player: &Player) -> DropReason {
    let Some(Error::Dropped { reason, .. }) = player.error else { panic!("{:?}", player.error) };
    reason
}

fn departed(player: &Player) -> Vec<usize> {
    player.departures().iter().map(|&(seat, _)| seat).collect()
}

#[test]
fn one_cut_link_among_three_drops_one_of_its_ends() {
    let mut table = Table::playing(3, 2);
    table.relay.passes = Box::new(|it| it.from + it.to != 1);
    assert_eq!(table.survivors(), [0, 2]);
    assert_eq!(reason(&table.players[1]), DropReason::Removed);
    assert_eq!(departed(&table.players[2]), [1]);
}

#[test]
fn a_link_that_is_cut_one_way_counts_as_cut() {
    for (count, expected) in [(2, vec![0]), (4, vec![0, 2, 3])] {
        let mut table = Table::playing(count, 2);
        table.relay.passes = Box::new(|it| (it.from, it.to) != (1, 0));
        assert_eq!(table.survivors(), expected);
    }
}

#[test]
fn a_suspended_player_learns_that_it_was_dropped() {
    for count in [2, 3] {
        let mut table = Table::playing(count, 2);
        table.players[0].is_suspended = true;
        table.run_until(|players| players[1..].iter().all(|it| departed(it) == [0]));
        table.players[0].is_suspended = false;
        assert_eq!(table.survivors(), Vec::from_iter(1..count));
    }
}

#[test]
fn two_halves_both_stop() {
    let mut table = Table::playing(4, 2);
    table.relay.passes = Box::new(|it| it.from / 2 == it.to / 2);
    assert_eq!(table.survivors(), [0; 0]);
    assert!(table.players.iter().all(|it| reason(it) == DropReason::NoMajority));
}

#[test]
fn seventeen_of_32_go_on() {
    // Wine's sockets are so slow that one round of 32 peers can take seconds.
    let mut table = Table::playing(32, if cfg!(windows) { 15 } else { 4 });
    table.relay.passes = Box::new(|it| (it.from < 15) == (it.to < 15));
    assert_eq!(table.survivors(), Vec::from_iter(15..32));
}

#[test]
fn a_turn_that_cannot_arrive_times_out_although_small_packets_do() {
    for count in [2, 3] {
        let mut table = Table::playing(count, 2);
        table.relay.passes = Box::new(|it| it.bytes.len() < 700);
        table.players[1].say(&crate::orders::noise(3000));
        assert_eq!(table.survivors(), Vec::from_iter((0..count).filter(|&seat| seat != 1)));
    }
}

#[test]
fn an_outage_shorter_than_the_timeout_drops_nobody() {
    let mut table = Table::playing(3, 60);
    let started = std::time::Instant::now();
    table.relay.passes = Box::new(move |_| started.elapsed().as_secs() >= 1);
    table.players[1].say(&crate::orders::noise(20_000));
    assert_eq!(table.survivors(), [0, 1, 2]);
    assert_eq!(departed(&table.players[0]), [0; 0]);
}

#[test]
fn one_plays_on_at_once_after_most_have_finished_or_quit() {
    // No wait for the timeout would end within the test's limit.
    let mut table = Table::playing(5, 1000);
    (table.players[0].end, table.players[1].end) = (30, 30);
    table.run_to(60);
    table.players[2].quit();
    table.players[3].quit();
    assert_eq!(table.survivors(), [0, 1, 2, 3, 4]);
    assert_eq!(table.players[4].departures()[..2], [(0, 38), (1, 38)]);
    assert_eq!(departed(&table.players[4]).len(), 4);
}

#[test]
fn a_player_that_has_finished_stays_to_vote_for_one_that_has_not() {
    let mut table = Table::playing(3, 2);
    table.players.iter_mut().for_each(|player| player.end = 30);
    // The last turns of `p2` reach `p0` alone.
    table.run_until(|players| players[2].tick() >= 29);
    table.relay.passes = Box::new(|it| (it.from, it.to) != (2, 1));
    assert_eq!(table.survivors()[..2], [0, 1]);
}
