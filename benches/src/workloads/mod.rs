//! Matches that are less friendly than the built-in battle. Each stands for one kind of cliff.

use anyhow::{Context as _, Result, anyhow};
use phalanx::prelude::*;
use phalanx::rts::scenario::{self, Player, Scenario, Stress, StressKind};
use phalanx::rts::{self, AttackMove, Fired, Move, damage, status};

use crate::harness::Bench;
use crate::real::Battle;

/// A staged match, how many ticks it lasts, and a test that its work was done.
pub struct Staged {
    pub simulation: Simulation,
    pub ticks: u32,
    pub was_done: Box<dyn Fn(&Simulation) -> bool>,
}

type Stage = fn(&Bench, u32) -> Result<Staged>;

/// Each with its name and its usual number of units.
pub const ALL: [(&str, u32, Stage); 10] = [
    ("rough ground", 50_000, |bench, units| stress(bench, StressKind::Rough, units)),
    ("a siege", 30_000, |bench, units| stress(bench, StressKind::Siege, units)),
    ("fog", 50_000, |bench, units| stress(bench, StressKind::Fog, units)),
    ("an economy", 20_000, |bench, units| stress(bench, StressKind::Economy, units)),
    ("a mountain beside a battle", 50_000, mountain),
    ("one order to an army", 50_000, one_order),
    ("hidden among detectors", 50_000, detectors),
    ("auras", 50_000, auras),
    ("jets with too few airfields", 8000, jets),
    ("tanks that all die at once", 30_000, mass_death),
];

fn stage(bench: &Bench, scenario: Scenario) -> Result<Simulation> {
    let extras = Layer::memory("extras", [("extras.ini", include_str!("extras.ini"))]);
    Battle::built_in(scenario, Some(extras))?.stage(bench.pool())
}

fn stress(bench: &Bench, kind: StressKind, units: u32) -> Result<Staged> {
    let content = rts::registry().load(&[Layer::builtin()]);
    let scenario = Stress { kind, templates: Vec::new() }.scenario(units, &content);
    let simulation = stage(bench, scenario.map_err(|problem| anyhow!("{problem}"))?)?;
    let start: Vec<_> =
        simulation.objects().map(|id| (id, simulation.get::<Position>(id).copied())).collect();
    let was_done = Box::new(move |end: &Simulation| {
        start.iter().filter(|(id, at)| end.get::<Position>(*id) != at.as_ref()).count()
            >= units as usize / 4
    });
    Ok(Staged { simulation, ticks: 300, was_done })
}

/// An empty map with two players, and room for a square of so many units at a pitch.
struct Field {
    simulation: Simulation,
    side: f32,
}

impl Field {
    const MARGIN: f32 = 300.0;

    fn new(bench: &Bench, units: u32, pitch: f32) -> Result<Self> {
        let side = (units as f32).sqrt() * pitch;
        let players = ["west", "east"].map(|name| Player {
            name: name.into(),
            power: 1_000_000,
            ..Player::default()
        });
        let mut scenario = Scenario { players: players.into(), ..Scenario::default() };
        scenario.map.size = (3.0 * side + 4.0 * Self::MARGIN, side + 2.0 * Self::MARGIN);
        Ok(Self { simulation: stage(bench, scenario)?, side })
    }

    /// Spreads objects over the square, or over one that is so far to the east of it.
    fn place(
        &mut self,
        template: &str,
        player: usize,
        count: u32,
        east: f32,
    ) -> Result<Vec<ObjectId>> {
        let template = self.simulation.content().find(template).context("no template")?;
        let (team, _) = self.simulation.teams().players().nth(player).context("no player")?;
        let columns = count.isqrt() + 1;
        let (corner, pitch) =
            (Vec2::new(Self::MARGIN + east, Self::MARGIN), self.side / columns as f32);
        let spawn = |it: u32| {
            let at =
                corner + (Vec2::new((it % columns) as f32, (it / columns) as f32) + 0.5) * pitch;
            Spawn::new(template, at.extend(0.0)).team(team)
        };
        Ok(self.simulation.spawn_all((0..count).map(spawn))?)
    }

    fn lasting(self, ticks: u32, was_done: impl Fn(&Simulation) -> bool + 'static) -> Staged {
        Staged { simulation: self.simulation, ticks, was_done: Box::new(was_done) }
    }
}

fn nearly_all(ids: &[ObjectId], test: impl Fn(ObjectId) -> bool) -> bool {
    10 * ids.iter().filter(|&&id| test(id)).count() >= 9 * ids.len()
}

fn has(simulation: &Simulation, id: ObjectId, flag: Id<Status>) -> bool {
    simulation.get::<Flags<Status>>(id).is_some_and(|it| it.has(flag))
}

fn mountain(bench: &Bench, units: u32) -> Result<Staged> {
    let mut scenario = scenario::battle(units);
    let foot = Vec3::new(scenario.map.size.0 / 2.0, scenario.map.size.1 + 1000.0, 0.0);
    scenario.map.size.1 += 2000.0;
    let mut simulation = stage(bench, scenario)?;
    simulation
        .spawn(Spawn::new(simulation.content().find("Mountain").context("no template")?, foot))?;
    Ok(Staged {
        simulation,
        ticks: 200,
        was_done: Box::new(move |end| end.count::<Fired>() >= u64::from(units)),
    })
}

fn one_order(bench: &Bench, units: u32) -> Result<Staged> {
    let mut field = Field::new(bench, units, 14.0)?;
    let army = field.place("MeridianRifleman", 0, units, 0.0)?;
    for tick in [10, 70, 130] {
        let to = Vec2::new(2.5 * field.side + 900.0, field.side / 2.0 + 200.0 + tick as f32);
        field.simulation.order(Command::new(army.clone(), Move { to }).at(Tick(tick)))?;
    }
    Ok(field.lasting(180, move |end| nearly_all(&army, |id| has(end, id, status::MOVING))))
}

fn detectors(bench: &Bench, units: u32) -> Result<Staged> {
    let mut field = Field::new(bench, units, 20.0)?;
    let hidden = field.place("Lurker", 0, units * 9 / 10, 0.0)?;
    field.place("Listener", 1, units / 10, 0.0)?;
    Ok(field.lasting(150, move |end| nearly_all(&hidden, |id| has(end, id, status::DETECTED))))
}

fn auras(bench: &Bench, units: u32) -> Result<Staged> {
    let mut field = Field::new(bench, units, 20.0)?;
    let wounded = field.place("MeridianRifleman", 0, units * 9 / 10, 0.0)?;
    field.place("Drummer", 0, units / 10, 0.0)?;
    field.simulation.send(wounded.clone(), Hit::new(100.0, damage::UNRESISTABLE))?;
    let is_healed = |health: &Health| health.current > health.max - 100.0;
    Ok(field.lasting(150, move |end| nearly_all(&wounded, |id| end.get(id).is_some_and(is_healed))))
}

fn jets(bench: &Bench, units: u32) -> Result<Staged> {
    let mut field = Field::new(bench, units, 80.0)?;
    field.place("Airfield", 0, units / 12, 0.0)?;
    field.place("CinderTank", 1, units, field.side + 600.0)?;
    for jet in field.place("Jet", 0, units, field.side + 200.0)? {
        let at = field.simulation.get::<Position>(jet).context("no jet")?.xy();
        field.simulation.order(Command::new([jet], AttackMove { to: at + Vec2::X * 600.0 }))?;
    }
    Ok(field.lasting(600, move |end| end.count::<Fired>() >= u64::from(units)))
}

fn mass_death(bench: &Bench, units: u32) -> Result<Staged> {
    let mut field = Field::new(bench, units, 40.0)?;
    let tanks = field.place("MeridianTank", 0, units, 0.0)?;
    field.simulation.order(Command::new(tanks.clone(), Hit::kill()).at(Tick(20)))?;
    let is_dead =
        |end: &Simulation, id| end.template_of(id).is_none() || has(end, id, status::DEAD);
    Ok(field.lasting(150, move |end| nearly_all(&tanks, |id| is_dead(end, id))))
}
