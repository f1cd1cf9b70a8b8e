//! Match keys, addresses and greetings.

use std::time::Duration;

use phalanx_lockstep::{Error, Notice, Seating, Session};

use crate::relay::socket;
use crate::table::{Player, Table, team, world};

fn all_have_ended(players: &[Player]) -> bool {
    players.iter().all(Player::has_ended)
}

#[test]
fn a_wrong_key_or_none_keeps_a_player_out_and_the_seat_open() {
    let mut table = Table::empty(2);
    table.join(0, |it| it.match_key("right"));
    for key in ["wrong", ""] {
        table.join(1, |it| it.match_key(key));
        table.run_until(|players| players.iter().all(|it| !it.notices.is_empty()));
        let stranger = &mut table.players[1];
        assert_eq!(
            std::mem::take(&mut stranger.notices),
            [(0, Notice::WrongKey(team(&stranger.sim, 0)))]
        );
        assert_eq!(table.players.iter().map(Player::tick).max(), Some(0));
        table.players[1].quit();
        table.run_until(|players| players[1].has_ended());
    }
    table.join(1, |it| it.match_key("right"));
    assert_eq!(table.survivors(), [0, 1]);
    assert_eq!(table.players[0].hashes.len(), 30);
}

#[test]
fn a_player_may_come_late_and_on_a_rough_network() {
    let mut table = Table::empty(3);
    table.relay.is_rough = true;
    (0..2).for_each(|seat| table.join(seat, |it| it.match_key("key")));
    let started = std::time::Instant::now();
    table.run_until(|_| started.elapsed() > Duration::from_millis(2500));
    table.join(2, |it| it.match_key("key"));
    assert_eq!(table.survivors(), [0, 1, 2]);
}

#[test]
fn the_shortest_timeout_holds_for_all() {
    let mut table = Table::empty(3);
    for (seat, timeout) in [Duration::MAX, Duration::from_secs(2), Duration::MAX].iter().enumerate()
    {
        table.join(seat, |it| it.timeout(*timeout));
    }
    table.run_to(10);
    table.relay.passes = Box::new(|it| it.from != 1 && it.to != 1);
    assert_eq!(table.survivors(), [0, 2]);
}

#[test]
fn both_learn_of_a_mismatch() {
    let mut table = Table::empty(2);
    (0..2).for_each(|seat| table.join(seat, |it| it.delay(2 + seat as u32)));
    table.run_until(all_have_ended);
    let errors = table.players.iter().map(|it| it.error.as_ref().unwrap().to_string());
    assert!(errors.eq(["p1 has a delay of 3 against our 2", "p0 has a delay of 2 against our 3"]));
}

#[test]
fn an_address_that_cannot_work_is_an_error_at_once() {
    let sim = world(2);
    let refusal = |address: &str| {
        let socket = socket();
        let address = address.replace("OWN", &socket.local_addr().unwrap().to_string());
        let seating = Seating::new(team(&sim, 0)).peer(team(&sim, 1), address.parse().unwrap());
        Session::new(socket, &seating, &sim).err().unwrap()
    };
    for address in ["[::1]:7002", "[::ffff:127.0.0.1]:7002"] {
        assert!(matches!(refusal(address), Error::MixedAddresses { player, .. } if player == "p1"));
    }
    for address in ["0.0.0.0:7002", "127.0.0.1:0", "OWN"] {
        assert!(matches!(refusal(address), Error::Invalid(_)), "{address}");
    }
}
