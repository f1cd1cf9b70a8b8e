//! A world of objects that stand still, for rows that measure what idleness costs.

use anyhow::{Context, Result};
use phalanx::prelude::{Registry, Settings, Simulation, Spawn, Vec2};

use crate::harness::Bench;

const SPACING: f32 = 20.0;
/// Long enough for the engine to notice that nothing moves.
const SETTLING_TICKS: usize = 40;

/// Stands objects on a square lattice. `pick` gives each one's template, and which of the two
/// teams, `blue` or `red`, owns it.
pub fn settled(
    bench: &Bench,
    registry: &Registry,
    objects: usize,
    pick: impl Fn(usize) -> (&'static str, usize),
) -> Result<Simulation> {
    let (content, width) = (registry.load(&[]), objects.isqrt() + 1);
    let settings = Settings::default().map_size(Vec2::splat(width as f32 * SPACING));
    let mut simulation = Simulation::new(content.clone(), settings.executor(bench.pool()))?;
    let teams = [simulation.add_team("blue", 1)?, simulation.add_team("red", 2)?];
    let spawn = |index| {
        let (template, team) = pick(index);
        let at = Vec2::new((index % width) as f32, (index / width) as f32) * SPACING;
        Some(Spawn::new(content.find(template)?, at.extend(0.0)).team(teams[team]))
    };
    let spawns: Vec<_> = (0..objects).map(spawn).collect::<Option<_>>().context("no template")?;
    simulation.spawn_all(spawns)?;
    (0..SETTLING_TICKS).try_for_each(|_| simulation.step())?;
    Ok(simulation)
}
