//! Real processes in lockstep on 127.0.0.1, with a relay of the test's own between them.

use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use phalanx_core::Random;
use phalanx_core::save::Recording;
use serde_json::{Value, json};

use crate::{Desk, Done, PACK, each, modded, parse};

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

/// Carries all packets between some players.
struct Relay {
    listens: Vec<SocketAddr>,
    /// Player `a` knows player `b` by the address of `faces[a][b]`.
    faces: Vec<Vec<UdpSocket>>,
    /// Whether it loses, delays, reorders and damages them.
    is_rough: bool,
}

impl Relay {
    fn new(players: usize, is_rough: bool) -> Self {
        let sockets = || (0..players).map(|_| socket()).collect::<Vec<_>>();
        let faces = (0..players).map(|_| sockets()).collect();
        let listens = sockets().iter().map(|free| free.local_addr().unwrap()).collect();
        Self { listens, faces, is_rough }
    }

    fn options(&self, player: usize) -> String {
        let others = self.faces[player].iter().enumerate().filter(|&(other, _)| other != player);
        let peers = others.map(|(n, face)| format!(" --peer p{n}={}", face.local_addr().unwrap()));
        let (address, threads) = (self.listens[player], player + 1);
        format!("--player p{player} --listen {address} --threads {threads} --json")
            + &peers.collect::<String>()
    }

    /// Runs the players to their ends. `passes` is asked about each packet, by sender and receiver.
    /// None may be over 1,200 bytes.
    #[expect(clippy::disallowed_methods, reason = "a network has delays")]
    fn play(
        &self,
        command: impl Fn(usize, String) -> Command,
        mut passes: impl FnMut(usize, usize, &mut [Child]) -> bool,
    ) -> Vec<Output> {
        let start = |player| {
            let mut command = command(player, self.options(player));
            command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        };
        let count = self.listens.len();
        let mut players: Vec<_> = (0..count).map(start).collect();
        let (started, mut random) = (Instant::now(), Random::keyed(&[count as u64]));
        let (mut in_flight, mut buffer) = (Vec::new(), vec![0; 1 << 16]);
        let mut longest = 0;
        while players.iter_mut().any(|player| player.try_wait().unwrap().is_none()) {
            let now = started.elapsed();
            if now > Duration::from_secs(200) {
                players.iter_mut().for_each(|player| drop(player.kill()));
            }
            for (from, to) in (0..count * count).map(|pair| (pair / count, pair % count)) {
                while let Ok(length) = self.faces[from][to].recv(&mut buffer) {
                    longest = longest.max(length);
                    if passes(from, to, &mut players) {
                        let fates = self.fates(&buffer[..length], &mut random).into_iter();
                        in_flight.extend(fates.map(|(late, bytes)| (now + late, from, to, bytes)));
                    }
                }
            }
            for (_, from, to, bytes) in in_flight.extract_if(.., |packet| packet.0 <= now) {
                self.faces[to][from].send_to(&bytes, self.listens[to]).ok();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(longest <= 1200, "a datagram of {longest} bytes");
        players.into_iter().map(|player| player.wait_with_output().unwrap()).collect()
    }

    /// What arrives for a packet, and how late.
    fn fates(&self, packet: &[u8], random: &mut Random) -> Vec<(Duration, Vec<u8>)> {
        if !self.is_rough {
            return vec![(Duration::ZERO, packet.into())];
        }
        let (mut bad, at) = (packet.to_vec(), random.below(packet.len() as u64) as usize);
        match random.below(3) {
            0 => bad[at] ^= 1 << random.below(8),
            1 => bad.truncate(at),
            _ => bad.fill_with(|| random.bits() as u8),
        }
        let copies = match random.below(20) {
            0 => vec![],
            1 => vec![bad],
            2..=4 => vec![bad, packet.into()],
            5 => vec![packet.into(); 2],
            _ => vec![packet.into()],
        };
        copies.into_iter().map(|copy| (Duration::from_millis(random.below(20)), copy)).collect()
    }
}

/// Each player has a gun that is told to shoot the next one's rock. `p0` also has a crowd.
fn arena(players: usize, crowd: u32, more_orders: &str) -> Desk {
    let all = |line: &dyn Fn(usize) -> String| (0..players).map(line).collect::<String>();
    let seats = all(&|n| format!(r#"(name: "p{n}", alliance: 1),"#));
    let objects = all(&|n| {
        format!(
            r#"(label: "gun{n}", template: "Gun", player: "p{n}", at: ({n}0, 0)),
               (label: "rock{n}", template: "Rock", player: "p{n}", at: ({n}0, 90)),"#
        )
    });
    let orders = all(&|n| {
        let target = (n + 1) % players;
        let stream = (10..70).map(|tick| {
            format!(r#"(tick: {tick}, who: "gun{n}", order: Attack(target: "rock{target}")),"#)
        });
        stream.collect()
    });
    Desk::with_scenario(&format!(
        r#"ticks: 80, players: [{seats}], orders: [{orders} {more_orders}], objects: [{objects}
        (label: "crowd", template: "Crate", player: "p0", at: (999, 999), count: {crowd}, area: (900, 900))]"#
    ))
}

fn reports(outputs: Vec<Output>) -> Value {
    let report = |done: Done| {
        assert_eq!(done.status, 0, "{}", done.err);
        parse(&done.out)
    };
    outputs.into_iter().map(Done::from).map(report).collect()
}

#[track_caller]
fn agreed(reports: &Value, key: &str) -> Value {
    let all = each(reports, key);
    assert!(all.as_array().unwrap().iter().all(|each| *each == all[0]), "{key}: {all}");
    all[0].clone()
}

/// Whether a player that records to `N.rec` has reached a tick.
fn has_recorded(desk: &Desk, player: usize, tick: u32) -> bool {
    let recording = Recording::open(desk.0.path().join(format!("{player}.rec")));
    recording.is_ok_and(|it| it.ticks().end.0 >= tick)
}

/// Checks that one player stopped with an error, and that the others finished in step without it.
#[track_caller]
fn assert_dropped(mut outputs: Vec<Output>, player: usize) {
    let dropped = Done::from(outputs.remove(player));
    assert!(dropped.status == 1 && dropped.err.contains("was dropped"), "{}", dropped.err);
    let reports = reports(outputs);
    agreed(&reports, "hash");
    assert_eq!(agreed(&reports, "tick"), 80);
    assert_eq!(each(&agreed(&reports, "left"), "player"), json!([format!("p{player}")]));
}

#[test]
fn two_play_on_a_map_with_rules_of_its_own() {
    let desk = crate::maps::on_a_map();
    let run = |_, options| desk.command(&format!("run s.ron {options}"));
    let reports = reports(Relay::new(2, false).play(run, |_, _, _| true));
    agreed(&reports, "hash");
    assert_eq!(agreed(&reports, "kills"), 1);
}

#[test]
fn two_play_through_a_bad_network_with_a_huge_order_and_cannot_cheat() {
    let desk = arena(
        2,
        5000,
        r#"(tick: 20, who: "crowd", order: Stop),
           (tick: 40, who: "gun1", order: Damage(amount: 999, damage_type: "FLAME")),
           (tick: 40, who: "gun1", order: Grant(upgrade: "Paint")),"#,
    );
    let run = |n, options| {
        desk.command(&format!(
            "run s.ron {options} --match-key k3y --events {n}.log --dump {n}.json --record {n}.rec"
        ))
    };
    let outputs = Relay::new(2, true).play(run, |_, _, _| true);
    let notes = String::from_utf8_lossy(&outputs[0].stderr).into_owned();
    assert_eq!(notes.matches("refused from p1 in tick 40: players cannot").count(), 2, "{notes}");
    let reports = reports(outputs);
    assert!(agreed(&reports, "shots").as_u64() >= Some(8));
    assert_eq!(agreed(&reports, "hash"), desk.json("replay 1.rec")["hash"]);
    // A crate has no module that takes an order, so each of them answers.
    assert_eq!(desk.read("1.log").matches("none of its modules").count(), 5000);
    assert!(!desk.read("0.json").contains(r#""dead":true"#));
}

#[test]
fn a_peer_commands_only_its_own_objects() {
    let objects = r#"ticks: 30, players: [(name: "p0", alliance: 1), (name: "p1", alliance: 1)],
        objects: [
            (label: "both", template: "Gun", player: "p0"),
            (label: "both", template: "Gun", player: "p1"),
            (label: "rock", template: "Rock", at: (90, 0)),
        ]"#;
    let desk = Desk::with_scenario(objects);
    let order = r#"orders: [(tick: 5, who: "both", order: Attack(target: "rock"))]"#;
    desk.write("greedy.ron", &format!("(content: [\"pack\"], {objects}, {order})"));
    let run = |n, options| {
        desk.command(&format!("run {}.ron {options} --events {n}.log", ["s", "greedy"][n]))
    };
    agreed(&reports(Relay::new(2, false).play(run, |_, _, _| true)), "hash");
    let log = desk.read("0.log");
    assert!(log.contains(r#""tick":5,"kind":"refused","id":0"#) && log.contains("another player"));
    assert!(log.contains(r#""fired","id":1"#) && !log.contains(r#""fired","id":0"#), "{log}");
}

#[test]
fn a_base_is_built_as_in_a_match_alone() {
    let desk = Desk::new();
    desk.write(
        "s.ron",
        r#"(ticks: 60, players: [(name: "p0", money: 9000), (name: "p1")],
        objects: [(label: "builder", template: "MeridianBuilder", player: "p0", at: (300, 300))],
        orders: [
            (tick: 5, who: "builder", order: Build(template: "MeridianBarracks", at: (340, 300), label: "site")),
            (tick: 50, who: "site", order: Damage(amount: 0.1, damage_type: "FLAME")),
            (tick: 50, who: "builder", order: Move(to: (100, 300))),
        ])"#,
    );
    desk.json("run s.ron --dump alone.json");
    let run = |n, options| desk.command(&format!("run s.ron {options} --dump {n}.json"));
    agreed(&reports(Relay::new(2, false).play(run, |_, _, _| true)), "hash");
    assert!(desk.read("1.json").contains(r#""label":"site""#));
    assert_eq!(desk.read("1.json"), desk.read("alone.json"));
}

#[test]
fn four_go_on_in_step_after_one_vanishes_unevenly() {
    let desk = arena(4, 1, "");
    let mut last_words = None;
    // Amid its orders, the last player is heard by `p0` alone, and is then killed.
    let passes = |from, to, players: &mut [Child]| {
        if from == 3 && last_words.is_none() && has_recorded(&desk, 3, 20) {
            last_words = Some(0);
        }
        let Some(count) = last_words.as_mut().filter(|_| from == 3) else { return true };
        *count += u32::from(to == 0);
        if *count > 12 {
            players[3].kill().unwrap();
        }
        to == 0
    };
    let run =
        |n, options| desk.command(&format!("run s.ron {options} --timeout 3 --record {n}.rec"));
    let mut outputs = Relay::new(4, true).play(run, passes);
    outputs.pop();
    let reports = reports(outputs);
    agreed(&reports, "hash");
    assert_eq!(agreed(&reports, "tick"), 80);
    assert_eq!(each(&agreed(&reports, "left"), "player"), json!(["p3"]));
}

#[test]
fn one_cut_link_among_three_stops_one_peer() {
    let (desk, mut is_cut) = (arena(3, 1, ""), false);
    let passes = |from, to, _: &mut [Child]| {
        is_cut = is_cut || has_recorded(&desk, 0, 20);
        !is_cut || from == 1 || to == 1
    };
    let run =
        |n, options| desk.command(&format!("run s.ron {options} --timeout 3 --record {n}.rec"));
    assert_dropped(Relay::new(3, false).play(run, passes), 2);
}

#[cfg(unix)]
#[test]
fn a_peer_that_was_suspended_past_the_timeout_stops() {
    let signal = |name: &str, player: &Child| {
        let line = format!("kill -{name} {}", player.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    };
    for count in [2, 3] {
        let (desk, mut signals) = (arena(count, 1, ""), [("STOP", 20), ("CONT", 60)].as_slice());
        let passes = |_, _, players: &mut [Child]| {
            if let [(name, tick), rest @ ..] = signals
                && has_recorded(&desk, 1, *tick)
            {
                signal(name, &players[0]);
                signals = rest;
            }
            true
        };
        let run =
            |n, options| desk.command(&format!("run s.ron {options} --timeout 3 --record {n}.rec"));
        assert_dropped(Relay::new(count, false).play(run, passes), 0);
    }
}

#[test]
fn peers_with_different_match_keys_are_told_so() {
    let desk = arena(2, 1, "");
    let keys = ["--match-key one", "--match-key other"];
    let run = |n: usize, options| {
        desk.command(&format!("run s.ron {options} --join-timeout 8 {}", keys[n]))
    };
    for done in Relay::new(2, false).play(run, |_, _, _| true).into_iter().map(Done::from) {
        // Once as soon as it is known, and once as the error.
        assert!(
            done.status == 1 && done.err.matches("the match key of p").count() == 2,
            "{}",
            done.err
        );
    }
}

#[test]
fn mixing_ipv4_and_ipv6_is_an_error() {
    let options = "--player p0 --listen 127.0.0.1:0 --peer p1=[::1]:7002";
    let done = arena(2, 1, "").run(&format!("run s.ron {options}"));
    assert!(done.status == 1 && done.err.contains("mixes IPv4 and IPv6"), "{}", done.err);
}

#[test]
fn peers_with_other_content_or_rules_do_not_start() {
    let desk = modded::desk();
    desk.write("other/all.ini", &PACK.replace("= 40", "= 41"));
    for (version, content, expected) in
        [(2, "", "has other rules"), (1, "--content pack --content other", "has other content")]
    {
        let run = |n, options| match n {
            0 => modded::game(&desk, 0, 1, &format!("run s.ron {options}")),
            _ => modded::game(&desk, 0, version, &format!("run s.ron {options} {content}")),
        };
        for done in Relay::new(2, false).play(run, |_, _, _| true).into_iter().map(Done::from) {
            assert!(done.status == 1 && done.err.contains(expected), "{}", done.err);
        }
    }
}

#[test]
fn a_desync_leaves_two_saves_of_its_first_tick() {
    let desk = modded::desk();
    let run = |n, options| modded::game(&desk, n as u32 * 7, 1, &format!("run s.ron {options}"));
    for done in Relay::new(2, false).play(run, |_, _, _| true).into_iter().map(Done::from) {
        assert!(done.status == 1 && done.err.contains("before tick 21"), "{}", done.err);
    }
    let found = desk.run("diff desync-21-player1.save desync-21-player2.save");
    assert!(found.out.contains("Kiosk #0, Cheat `Queue`, number: 0 against 7"), "{}", found.out);
}

#[test]
fn a_large_world_desyncs_at_the_next_hash_or_at_the_end() {
    let desk = modded::desk();
    let crowd = r#"objects: [(template: "Crate", at: (500, 500), count: 4100, area: (90, 90)),"#;
    desk.write("s.ron", &desk.read("s.ron").replace("objects: [", crowd));
    for (more, tick) in [("", 32), ("--ticks 27", 27), ("--hash-every-tick", 21)] {
        let run = |n, options| {
            modded::game(&desk, n as u32 * 7, 1, &format!("run s.ron {options} {more}"))
        };
        for done in Relay::new(2, false).play(run, |_, _, _| true).into_iter().map(Done::from) {
            assert!(
                done.status == 1 && done.err.contains(&format!("before tick {tick}")),
                "{}",
                done.err
            );
        }
        let found =
            desk.run(&format!("diff desync-{tick}-player1.save desync-{tick}-player2.save"));
        assert!(found.out.contains("Cheat `Queue`, number"), "{}", found.out);
    }
}

#[test]
fn a_peer_that_never_comes_is_named() {
    let (desk, relay) = (arena(2, 1, ""), Relay::new(2, false));
    let done = desk.run(&format!("run s.ron {} --join-timeout 0.1", relay.options(0)));
    assert!(done.status == 1 && done.err.contains("no answer from p1"), "{}", done.err);
}

#[test]
fn a_player_who_was_killed_rejoins_and_an_observer_comes_late() {
    let desk = arena(2, 1, "");
    let [first, second, third] = [(); 3].map(|()| socket().local_addr().unwrap());
    let start = |number: usize, options: &str| {
        let line = format!(
            "run s.ron --ticks 50000000 --timeout 2 --match-key k --record {number}.rec {options}"
        );
        desk.command(&line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let follow = |number: usize, player: &mut Child| {
        let recorded = || Recording::open(desk.path(format!("{number}.rec"))).map(|it| it.ticks());
        while !recorded().is_ok_and(|it| it.end.0 >= it.start.0 + 100)
            && player.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    let returning = format!("--player p1 --listen {second} --peer p0={first}");
    let mut host =
        start(0, &format!("--player p0 --listen {first} --peer p1={second} --observers 1"));
    let mut victim = start(1, &returning);
    follow(1, &mut victim);
    victim.kill().unwrap();
    victim.wait().unwrap();

    let mut back = start(2, &format!("{returning} --rejoin"));
    follow(2, &mut back);
    let mut observer =
        start(3, &format!("--observe --listen {third} --peer p0={first} --peer p1={second}"));
    follow(3, &mut observer);
    host.kill().unwrap();
    let [host, back, observer] = [host, back, observer]
        .map(|it| String::from_utf8(it.wait_with_output().unwrap().stderr).unwrap());
    assert!(host.contains("p1 is back") && host.contains("is watching"), "{host}\n{back}");
    for told in [back, observer] {
        assert!(told.contains("joined the match") && told.contains("followed have left"), "{told}");
    }
    desk.exits(0, "replay 2.rec");
}
