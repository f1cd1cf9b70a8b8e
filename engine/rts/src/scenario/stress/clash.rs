//! Two armies fight to the end, to see which is the better buy.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Content, Error, Random};

use super::block::{Block, Figure};
use super::roster::is_mobile;
use crate::model::{AttackMove, Engagement, cruise_height, serial, set_free_power};

/// How many milliseconds pass between two looks at the field.
const PERIOD: u32 = 1000;
/// It is a draw after this many milliseconds in which neither army's health has reached a new low,
/// nor have they come nearer to each other.
const STALEMATE: u32 = 60_000;

/// Some templates, and how many there are of each.
pub type Army = Vec<(TemplateId, u32)>;

/// How a fight between two armies has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// Which army has won, from 0. It is `None` if both are dead, or if both are still there.
    pub winner: Option<usize>,
    /// For each army, how many of each of its templates are left.
    pub survivors: [Vec<u32>; 2],
    /// The tick before which it ended.
    pub end: Tick,
}

struct Side {
    team: Team,
    /// Each with its place in the army's list.
    units: Vec<(ObjectId, usize)>,
}

impl Clash {
    /// Fights on open ground until an army is dead, nothing more happens, or `end` is reached.
    ///
    /// The armies start just out of range, unless neither can move, and have power.
    /// The seed shifts each unit a little, and
    /// decides which army stands in the west. It and a map that fits replace those in `settings`.
    pub fn fight(
        content: &Arc<Content>,
        armies: [&Army; 2],
        seed: u64,
        settings: Settings,
        end: Tick,
    ) -> Result<Self, Error> {
        let (mut simulation, mut sides) = deploy(content, armies, seed, settings)?;
        let [period, stalemate] =
            [PERIOD, STALEMATE].map(|it| content.scale().milliseconds(it).max(Ticks(1)));
        let (mut lowest, mut deadline) = ([f32::INFINITY; 2], Tick(0) + stalemate);
        while simulation.tick() < end.min(deadline) && sides.iter().all(|it| !it.units.is_empty()) {
            let health = sides
                .iter()
                .flat_map(|it| &it.units)
                .filter_map(|it| simulation.get::<Health>(it.0));
            let health = health.map(|it| it.current).sum();
            let distance = (sides[0].middle(&simulation).distance(sides[1].middle(&simulation))
                / content.scale().cell)
                .round();
            for (lowest, now) in
                lowest.iter_mut().zip([health, distance]).filter(|(lowest, now)| now < lowest)
            {
                (*lowest, deadline) = (now, simulation.tick() + stalemate);
            }
            for (side, other) in [(0, 1), (1, 0)] {
                sides[side].advance(&sides[other], &mut simulation)?;
            }
            (0..period.0.min(end.since(simulation.tick()).0))
                .try_for_each(|_| simulation.step())?;
            for Side { team, units } in &mut sides {
                units.retain(|it| serial::living_owner(&simulation, it.0) == Some(*team));
            }
        }
        let left = |side: usize| {
            (0..armies[side].len())
                .map(|line| sides[side].units.iter().filter(|it| it.1 == line).count() as u32)
                .collect()
        };
        let winner =
            (0..2).find(|&side| !sides[side].units.is_empty() && sides[1 - side].units.is_empty());
        Ok(Self { winner, survivors: [left(0), left(1)], end: simulation.tick() })
    }
}

fn deploy(
    content: &Arc<Content>,
    armies: [&Army; 2],
    seed: u64,
    settings: Settings,
) -> Result<(Simulation, [Side; 2]), Error> {
    let figure = |&(id, count): &(TemplateId, u32)| {
        Some((Figure::of(content.template(id)?, content), count))
    };
    let [a, b] = armies.map(|army| {
        army.iter().map(figure).collect::<Option<Vec<_>>>().ok_or(Error::Invalid("template"))
    });
    let figures = [a?, b?];
    let most = |measure: &dyn Fn(&Figure<'_>) -> f32| {
        figures.iter().flatten().map(|it| measure(&it.0)).fold(0.0, f32::max)
    };
    let area = |army: &Vec<(Figure<'_>, u32)>| {
        army.iter().map(|(it, count)| it.pitch * it.pitch * *count as f32).sum::<f32>()
    };
    // The larger army is four times as wide as it is deep.
    let width =
        (4.0 * figures.iter().map(area).fold(0.0, f32::max)).sqrt().max(most(&|it| it.pitch));
    let blocks = figures.each_ref().map(|army| Block::new(army.iter().copied(), width));
    let all = || figures.iter().flatten().map(|it| it.0);
    let shortest = all().map(|it| it.range).filter(|&it| it > 0.0).reduce(f32::min);
    let gap = match shortest {
        Some(range) if !all().any(|it| is_mobile(it.template)) => range / 2.0,
        _ => 2.0 * most(&|it| it.range) + 4.0 * content.scale().cell,
    };
    let depth = blocks.iter().map(Block::depth).fold(0.0, f32::max);
    let size = Vec2::new(gap + 2.0 * depth, width) + 2.0 * gap.max(50.0 * content.scale().cell);

    let mut simulation = Simulation::new(Arc::clone(content), settings.seed(seed).map_size(size))?;
    let (first, mut random) = ((seed % 2) as usize, Random::keyed(&[seed]));
    let mut sides = [(); 2].map(|()| Side { team: Team::NEUTRAL, units: Vec::new() });
    for (side, forward) in [(first, Vec2::X), (1 - first, Vec2::NEG_X)] {
        let team = simulation.add_team(["A", "B"][side], side as u32 + 1)?;
        set_free_power(&mut simulation, team, u32::MAX);
        sides[side].team = team;
        for placement in blocks[side].placements((size - forward * gap) / 2.0, forward) {
            let is_it = |it: &(Figure<'_>, u32)| it.0.template.name() == placement.template;
            let Some(line) = figures[side].iter().position(is_it) else { continue };
            let Figure { template, pitch, .. } = figures[side][line].0;
            let spawns = placement.positions().map(|at| {
                let at = Vec2::from(at) + random.direction() * random.between(0.0, pitch / 8.0);
                Spawn::new(template.id(), at.extend(cruise_height(template)))
                    .team(team)
                    .facing(forward)
            });
            sides[side]
                .units
                .extend(simulation.spawn_all(spawns)?.into_iter().map(|id| (id, line)));
        }
    }
    Ok((simulation, sides))
}

impl Side {
    fn places(&self, simulation: &Simulation) -> impl Iterator<Item = Vec2> {
        self.units.iter().filter_map(|it| simulation.get::<Position>(it.0)).map(|it| it.xy())
    }

    fn middle(&self, simulation: &Simulation) -> Vec2 {
        self.places(simulation).sum::<Vec2>() / self.units.len() as f32
    }

    /// Sends those that have nothing to do at the enemy that is nearest to the middle of their army.
    fn advance(&self, enemy: &Self, simulation: &mut Simulation) -> Result<(), Error> {
        let middle = self.middle(simulation);
        let nearest = enemy
            .places(simulation)
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let is_idle = |&id: &ObjectId| {
            !serial::has(simulation, id, phalanx_core::status::BUSY)
                && !simulation.get(id).is_some_and(Engagement::is_engaged)
        };
        let mut idle: Vec<_> = self.units.iter().map(|it| it.0).filter(is_idle).collect();
        idle.retain(|&id| simulation.template_of(id).is_some_and(is_mobile));
        match nearest.filter(|_| !idle.is_empty()) {
            Some(to) => simulation.order(Command::new(idle, AttackMove { to })),
            None => Ok(()),
        }
    }
}
