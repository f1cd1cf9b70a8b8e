//! What crosses the network, and what cannot.

use phalanx_core::Random;

use crate::relay::Packet;
use crate::table::Table;

/// Text that no compression shortens much.
pub(crate) fn noise(length: usize) -> String {
    let mut random = Random::keyed(&[7]);
    (0..length).map(|_| char::from(b'!' + random.below(90) as u8)).collect()
}

/// The relay checks the length of each datagram.
#[test]
fn a_long_order_crosses_a_rough_network_at_the_longest_delay() {
    let hashes = |order: &str, is_rough| {
        let mut table = Table::empty(2);
        table.relay.is_rough = is_rough;
        (0..2).for_each(|seat| table.join(seat, |it| it.delay(15)));
        table.players[0].say(order);
        table.players.iter_mut().for_each(|player| player.end = 100);
        table.run_to(100);
        assert_eq!(table.survivors(), [0, 1]);
        table.players.swap_remove(1).hashes
    };
    let long = noise(60_000);
    let (rough, changed) = (hashes(&long, true), hashes(&long.replace('!', "#"), false));
    assert_eq!(rough, hashes(&long, false));
    // At 1,024 bytes a tick, the order is complete in the 59th turn.
    assert_eq!(rough.iter().zip(changed).position(|(a, b)| *a != b), Some(15 + 58));
}

#[test]
fn orders_cannot_be_read_or_forged_by_somebody_on_the_route() {
    let (mut table, mut earlier) = (Table::playing(2, 1000), Table::playing(2, 1000));
    assert_eq!(earlier.survivors(), [0, 1]);
    table.players[0].say(&noise(200));
    table.run_to(20);
    let secret = &noise(200).into_bytes()[100..116];
    assert!(!table.relay.log.iter().any(|it| it.bytes.windows(16).any(|bytes| bytes == secret)));

    // Old packets of this match and of another, whole and damaged, from the right address.
    let mut random = Random::keyed(&[2]);
    let recorded = std::mem::take(&mut table.relay.log).into_iter().chain(earlier.relay.log);
    for (index, Packet { from, to, mut bytes }) in recorded.enumerate() {
        table.relay.inject(&Packet { from, to, bytes: bytes.clone() });
        let at = random.below(bytes.len() as u64) as usize;
        match index % 3 {
            0 => bytes[at] ^= 1,
            1 => bytes.truncate(at),
            _ => bytes.resize(3 * at, 0xff),
        }
        table.relay.inject(&Packet { from, to, bytes });
        if index % 20 == 0 {
            table.run_to(table.players[0].tick() + 1);
        }
    }
    assert_eq!(table.survivors(), [0, 1]);
    assert!(table.players.iter().all(|player| player.notices.is_empty()));
}
