use std::collections::BTreeSet;
use std::sync::Arc;

use phalanx_snapshot::{Sender, channel};

use crate::cues;

fn send(sender: &mut Sender, tick: u32, count: u32) {
    sender.send(|snapshot| (snapshot.tick, snapshot.cues) = (tick, cues(tick, count)));
}

#[test]
fn a_prompt_receiver_gets_every_cue_however_many() {
    let (mut sender, mut receiver) = channel(0);
    for (tick, count) in [(1, 3), (2, 0), (3, 50_000), (4, 1)] {
        assert!(receiver.receive().is_none());
        send(&mut sender, tick, count);
        let delivery = receiver.receive().unwrap();
        assert_eq!((delivery.snapshot.tick, delivery.dropped), (tick, 0));
        assert_eq!(delivery.cues, &*cues(tick, count));
    }
}

#[test]
fn a_late_receiver_gets_the_newest_and_a_count_of_the_rest() {
    let (mut sender, mut receiver) = channel(3);
    (1..=10).for_each(|tick| send(&mut sender, tick, 2));
    let delivery = receiver.receive().unwrap();
    let ticks: Vec<_> = delivery.cues.iter().map(|cue| cue.tick).collect();
    assert_eq!((delivery.snapshot.tick, delivery.dropped), (10, 14));
    assert_eq!(ticks, [8, 8, 9, 9, 10, 10]);
}

#[test]
fn memory_is_reused_but_never_while_it_is_held() {
    let (mut sender, mut receiver) = channel(1);
    send(&mut sender, 1, 0);
    let held = receiver.receive().unwrap().snapshot;
    let used: BTreeSet<_> = (2..50).map(|_| Arc::as_ptr(&sender.send(|it| it.tick = 9))).collect();
    assert_eq!((held.tick, used.len()), (1, 2));
}

#[test]
fn racing_threads_lose_no_count_and_repeat_no_cue() {
    const TICKS: u32 = 5000;
    let (mut sender, mut receiver) = channel(4);
    let thread =
        std::thread::spawn(move || (1..=TICKS).for_each(|tick| send(&mut sender, tick, 1)));
    let (mut last, mut counted) = (0, 0);
    while last < TICKS {
        let Some(delivery) = receiver.receive() else {
            std::thread::yield_now();
            continue;
        };
        counted += delivery.dropped;
        for cue in delivery.cues {
            counted += 1;
            assert_eq!(u64::from(cue.tick), counted);
        }
        last = delivery.snapshot.tick;
        assert_eq!(u64::from(last), counted);
    }
    thread.join().unwrap();
    assert!(!receiver.is_connected());
}

#[test]
fn a_steady_channel_allocates_nothing() {
    let (mut sender, mut receiver) = channel(4);
    let cues = cues(0, 3);
    let mut run = || {
        for tick in 0..100 {
            sender.send(|snapshot| snapshot.cues = Arc::clone(&cues));
            // Both a receiver that is late and one that asks too often.
            (0..tick % 3).for_each(|_| drop(receiver.receive()));
        }
    };
    // Each slot allocates when it is first filled, and the rhythm shifts between two runs.
    (0..3).for_each(|_| run());
    assert_eq!(allocation_counter::measure(|| (0..30).for_each(|_| run())).count_total, 0);
}
