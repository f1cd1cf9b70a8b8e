//! What a tick costs when it is recorded, or played in lockstep.

use std::net::UdpSocket;
use std::time::Duration;

use anyhow::{Context as _, Result};
use phalanx::lockstep::{Seating, Session};
use phalanx::prelude::*;
use phalanx::save::{Notes, Recorder};

use crate::harness::{Bench, Rival, Row, Run, grouped, timed};
use crate::real::Battle;

pub fn run(bench: &mut Bench) -> Result<()> {
    let ticks = bench.size(150, 10);
    for units in bench.size([10_000, 100_000], [100, 200]) {
        let battle = Battle::new(bench, units)?;
        let run = |simulation: &Simulation, time| Run::new(time, simulation.hash()).per(ticks);
        let [plain, recorded, lockstep] = bench.race([
            Rival::new("plain", || {
                let mut simulation = battle.stage(bench.pool())?;
                let (stepped, time) = timed(|| (0..ticks).try_for_each(|_| simulation.step()));
                Ok(stepped.map(|()| run(&simulation, time))?)
            }),
            Rival::new("recorded", || {
                let mut simulation = battle.stage(bench.pool())?;
                let mut recorder = Recorder::new(std::io::sink(), &simulation, Notes::default())?;
                let (stepped, time) =
                    timed(|| (0..ticks).try_for_each(|_| recorder.step(&mut simulation)));
                Ok(stepped.map(|()| run(&simulation, time))?)
            }),
            Rival::new("lockstep", || {
                let mut peers = [battle.stage(bench.pool())?, battle.stage(bench.pool())?];
                let time = play(&mut peers, ticks)?;
                Ok(run(&peers[0], time))
            }),
        ])?;
        for each in [&recorded, &lockstep] {
            let name = format!("Real battle of {}: {} / plain", grouped(units), each.name);
            bench.report(Row::ratio(name, each, &plain).at_most(1.15));
        }
    }
    Ok(())
}

/// Two peers take turns on the loopback. It gives the time of one, without its waits for the other.
fn play(peers: &mut [Simulation; 2], ticks: usize) -> Result<Duration> {
    let teams: Vec<_> = peers[0].teams().players().map(|(team, _)| team).collect();
    let sockets = [UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?];
    let addresses = [sockets[0].local_addr()?, sockets[1].local_addr()?];
    let mut sessions = Vec::new();
    for (seat, socket) in sockets.into_iter().enumerate() {
        let other = *teams.get(1 - seat).context("the battle needs two players")?;
        let seating = Seating::new(teams[seat])
            .peer(other, addresses[1 - seat])
            .match_key("a key for the benchmark alone");
        sessions.push(Session::new(socket, &seating, &peers[seat])?);
    }
    let (end, mut busy) = (Tick(ticks as u32), Duration::ZERO);
    while peers.iter().any(|peer| peer.tick() < end) {
        for (peer, session) in peers.iter_mut().zip(&mut sessions).filter(|it| it.0.tick() < end) {
            let (stepped, time) =
                timed(|| anyhow::Ok(session.poll(peer)? && peer.step().map(|()| true)?));
            // Only the first call before a tick has work to do, and the greeting takes many.
            busy += if stepped? || peer.tick() > Tick(0) { time } else { Duration::ZERO };
        }
    }
    // Each waits for the other as it is dropped.
    std::thread::scope(|scope| sessions.into_iter().for_each(|it| _ = scope.spawn(|| drop(it))));
    Ok(busy / 2)
}
