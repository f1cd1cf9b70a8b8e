//! A player's upgrade must cost what it triggers, however large the world is.

use std::time::Duration;

use anyhow::{Context as _, Result, ensure};
use phalanx::event::Upgraded;
use phalanx::prelude::*;
use phalanx::{Scope, Upgrade};

use crate::crowd;
use crate::harness::{Bench, Rival, Row, Run, grouped, timed};

/// An upgrade fires once, so a run grants several in turn.
const UPGRADES: [&str; 8] = ["A", "B", "C", "D", "E", "F", "G", "H"];

/// Adds to its object's level.
struct Plating(Trigger);

#[derive(State, Clone, Default)]
struct Level(u32);

impl Part for Level {}

impl Module for Plating {
    type State = ();
    type Own<'a> = &'a mut Level;
}

impl Upgradable for Plating {
    fn trigger(&self) -> &Trigger {
        &self.0
    }

    fn upgrade(&self, _: &mut (), level: &mut Level, _: &mut Context) {
        level.0 += 1;
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let (few, many) = bench.size((1000, 1_000_000), (10, 2000));
    let registry = registry();
    // The few are spread evenly among the others, which have a template and a team of these.
    let grant = |objects: usize, others| {
        let pick = |index| if index % (objects / few) == 0 { ("Tank", 0) } else { others };
        grant_all(crowd::settled(bench, &registry, objects, pick)?, few)
    };
    let [alone, among_others, among_its_like] = bench.race([
        Rival::new("alone", || grant(few, ("Truck", 0))),
        Rival::new("among others", || grant(many, ("Truck", 0))),
        Rival::new("among its like", || grant(many, ("Tank", 1))),
    ])?;
    let name = format!("An upgrade of {} among {}", grouped(few), grouped(many));
    bench.report(Row::ratio(format!("{name} / alone"), &among_others, &alone).at_most(2.0));
    bench.report(
        Row::ratio(format!("{name} of their template / alone"), &among_its_like, &alone)
            .at_most(1.3),
    );
    Ok(())
}

/// Both templates have UPGRADE modules, but only a tank's are ever triggered.
fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.class(class!(Plating));
    for name in UPGRADES.into_iter().chain(["Other"]) {
        registry.define(name, Upgrade::new(Scope::Player));
    }
    let plate = |setup: &mut Setup, name| {
        let upgrade = setup.find(name).expect("it was defined above");
        setup.attach(name, Plating(Trigger::on(upgrade)));
    };
    registry
        .template("Tank", move |setup| UPGRADES.into_iter().for_each(|name| plate(setup, name)));
    registry.template("Truck", move |setup| plate(setup, "Other"));
    registry
}

/// Times each grant with the tick that follows it.
fn grant_all(mut simulation: Simulation, expected: usize) -> Result<Run> {
    let blue = simulation.teams().players().find(|(_, player)| player.name() == "blue");
    let (blue, _) = blue.context("no team")?;
    let mut total = Duration::ZERO;
    for name in UPGRADES {
        let upgrade = simulation.content().find(name).context("no upgrade")?;
        let (granted, time) =
            timed(|| simulation.grant(blue, upgrade).and_then(|()| simulation.step()));
        granted?;
        total += time;
    }
    let fired = simulation.count::<Upgraded>();
    ensure!(fired == (expected * UPGRADES.len()) as u64, "{fired} modules fired");
    let levels = simulation.objects().filter_map(|id| simulation.get::<Level>(id));
    Ok(Run::new(total, levels.map(|level| u64::from(level.0)).sum()).per(UPGRADES.len()))
}
