//! Players who come back, and observers.

use std::time::Duration;

use phalanx_lockstep::{DropReason, Error, Notice, Seating};

use crate::table::{Player, Table, team};

fn keyed(seating: Seating) -> Seating {
    seating.match_key("a secret").timeout(Duration::from_secs(2))
}

/// Two play, and only `p0` has room for an observer.
fn with_spare_seats(observers: usize) -> Table {
    let mut table = Table::with_spare_seats(2, observers);
    (0..2).for_each(|seat| table.join(seat, |it| keyed(it).observers(usize::from(seat == 0))));
    table.run_to(10);
    table
}

fn tick_of_return(player: &Player, seat: usize) -> Option<u32> {
    let back = Notice::Rejoined(team(&crate::table::world(seat + 1), seat));
    player.notices.iter().rfind(|it| it.1 == back).map(|it| it.0)
}

#[test]
fn a_dropped_player_comes_back_and_its_orders_count_again() {
    for (count, is_rough) in [(2, false), (3, false), (4, true)] {
        let mut table = Table::playing(count, 2);
        table.relay.is_rough = is_rough;
        table.players[1].is_suspended = true;
        table.run_until(|players| players[0].departures().len() == 1);
        table.players[1].is_suspended = false;
        table.run_until(|players| players[1].has_ended());
        let silent = table.players[0].heard_from(1);

        table.come_late(1, |it| it.timeout(Duration::from_secs(2)));
        let returns = |all: &[Player]| {
            (0..count)
                .filter(|&it| it != 1)
                .map(|it| tick_of_return(&all[it], 1))
                .collect::<Vec<_>>()
        };
        table.run_until(|all| !returns(all).contains(&None));
        assert_eq!(returns(&table.players), vec![returns(&table.players)[0]; count - 1]);
        // It stays for longer than anybody who is taken for silent.
        table.run_for(Duration::from_secs(5));
        assert_eq!(table.players[0].departures().len(), 1);
        table.run_until(|players| players[0].heard_from(1) > silent);
        assert_eq!(table.survivors(), Vec::from_iter(0..count));
    }
}

#[test]
fn one_who_came_back_can_leave_and_come_back_again() {
    let mut table = Table::playing(3, 2);
    for times in 1..=2 {
        table.players[2].quit();
        table.run_until(|all| all[2].has_ended() && all[0].departures().len() == times);
        let (silent, left) = (table.players[0].heard_from(2), table.players[0].tick());
        table.come_late(2, |it| it.timeout(Duration::from_secs(2)));
        table.run_until(|all| {
            all[0].heard_from(2) > silent && tick_of_return(&all[0], 2) > Some(left)
        });
    }
    assert_eq!(table.survivors(), [0, 1, 2]);
}

#[test]
fn one_who_came_back_outlasts_the_peer_that_gave_it_the_state() {
    let mut table = Table::playing(4, 2);
    table.players[3].quit();
    table.run_until(|all| all[3].has_ended() && all[0].departures().len() == 1);
    table.come_late(3, |it| it.timeout(Duration::from_secs(2)));
    table.run_until(|all| tick_of_return(&all[1], 3).is_some_and(|it| it < all[3].tick()));
    table.players[0].quit();
    table.run_until(|all| all[3].departures().last().is_some_and(|it| it.0 == 0));
    let before = table.players[1].heard_from(3);
    table.run_until(|all| all[1].heard_from(3) > before);
    assert_eq!(table.survivors(), [0, 1, 2, 3]);
}

#[test]
fn an_observer_follows_the_match_and_is_never_waited_for() {
    let mut table = with_spare_seats(1);
    table.come_late(2, keyed);
    table.run_until(|all| all[2].hashes.iter().flatten().count() > 30);
    assert!(table.players[0].notices.iter().any(|it| matches!(it.1, Notice::Observer(_))));

    table.players[2].is_suspended = true;
    let tick = table.players[0].tick();
    table.run_to(tick + 30);
    table.players[2].is_suspended = false;
    assert_eq!(table.survivors(), [0, 1, 2]);
    assert!(table.players.iter().all(|it| it.departures().iter().all(|it| it.1 > tick + 30)));
}

#[test]
fn an_observer_learns_that_all_have_gone() {
    let mut table = with_spare_seats(1);
    table.come_late(2, keyed);
    table.run_until(|all| all[2].tick() > 10);
    table.players[..2].iter_mut().for_each(Player::quit);
    table.run_until(|all| all.iter().all(Player::has_ended));
    assert!(matches!(
        table.players[2].error,
        Some(Error::Dropped { reason: DropReason::NoHost, .. })
    ));
}

#[test]
fn an_observer_needs_the_key_and_room() {
    let mut table = with_spare_seats(2);
    table.come_late(2, keyed);
    table.run_until(|all| all[2].tick() > 10);
    for (key, words) in [("a secret", "no room for an observer"), ("a guess", "key")] {
        table.come_late(3, |it| keyed(it).match_key(key).join_timeout(Duration::from_secs(3)));
        table.run_until(|all| all[3].has_ended());
        let error = table.players[3].error.take().unwrap().to_string();
        assert!(error.contains(words), "{error}");
        assert!(table.players[3].hashes.is_empty());
    }
    assert_eq!(table.survivors(), [0, 1, 2, 3]);
}
