//! The fog's world module, and the questions that it answers.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Error, Sight, Sighting, Visibility};

use super::grid::FogGrid;
use super::sources::{Scratch, period};
use crate::model::{kind, serial};

/// The world module that limits each alliance to what is near its objects. It is the
/// [`Visibility`].
///
/// Without it everyone sees everything, and so does the neutral team with it.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::{Sight, Visibility};
/// use phalanx_rts::{Fog, Reveal};
///
/// let mut sim = Simulation::new(phalanx_rts::registry().load(&[]), Settings::default())?;
/// let (team, at) = (sim.add_team("blue", 1)?, Vec2::splat(500.0));
/// Fog::switch_on(&mut sim)?;
/// sim.defer(Ticks(0), Reveal { team, at, radius: 100.0, lasts: Ticks(10) })?;
/// for (ticks, expected) in [(6, Sight::Visible), (12, Sight::Explored)] {
///     (0..ticks).try_for_each(|_| sim.step())?;
///     assert_eq!(sim.modules().get::<Fog>().unwrap().sight(team, at), expected);
/// }
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Default)]
pub struct Fog {
    #[state(name = "lattice")]
    pub(super) grid: FogGrid,
    /// One for each alliance.
    #[state(name = "outlooks")]
    pub(super) visions: Vec<AllianceVision>,
    /// For each player by index, the place of its vision.
    #[state(name = "outlook_of")]
    pub(super) vision_of: Vec<Option<u8>>,
    /// With the tick that each ends in.
    pub(super) reveals: Vec<(Reveal, Tick)>,
    pub(super) revision: u32,
    pub(super) scratch: Cache<Scratch>,
    /// For each of an object's modules that spies, whose sight its owner shares.
    pub(super) spies: BTreeMap<(ObjectId, u32), Vec<ObjectId>>,
}

impl WorldModule<Simulation> for Fog {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.provides::<dyn Visibility>(|fog| fog);
        setup.function("fog.survey", Phase::PostTransform, |fog, sim| fog.survey(sim, false));
    }
}

impl Fog {
    /// Adds the fog to a simulation if it has none, and brings it up to date for all alliances.
    ///
    /// It fails if another world module provides the [`Visibility`].
    pub fn switch_on(simulation: &mut Simulation) -> Result<(), Error> {
        let mut fog = std::mem::take(simulation.modules_mut().request::<Self>()?);
        fog.survey(simulation, true);
        *simulation.modules_mut().request()? = fog;
        Ok(())
    }

    #[inline]
    pub(super) fn vision(&self, team: Team) -> Option<&AllianceVision> {
        self.visions.get(usize::from((*self.vision_of.get(team.index())?)?))
    }

    fn is_shared(&self, a: Team, b: Team) -> bool {
        self.vision_of.get(a.index()) == self.vision_of.get(b.index())
    }

    /// A structure is seen as soon as any side of it is.
    #[inline]
    pub(super) fn shows_structure(&self, visible: &[u64], at: Vec2, radius: f32) -> bool {
        let sides = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        sides.into_iter().any(|side| self.grid.has(visible, at + side * radius))
    }
}

impl Visibility for Fog {
    #[inline]
    fn sees(&self, team: Team, object: &Seen<'_>) -> bool {
        let (at, vision) = (object.position().truncate(), self.vision(team));
        let visible = vision.map_or(&[][..], |vision| &vision.visible);
        self.grid.has(visible, at)
            || team == Team::NEUTRAL
            || object.is(kind::ALWAYS_VISIBLE)
            || self.is_shared(team, object.team())
            || (object.is(kind::STRUCTURE)
                && self.shows_structure(visible, at, object.template().radius()))
    }

    fn sight(&self, team: Team, at: Vec2) -> Sight {
        match self.vision(team) {
            _ if team == Team::NEUTRAL => Sight::Visible,
            Some(vision) if self.grid.has(&vision.visible, at) => Sight::Visible,
            Some(vision) if self.grid.has(&vision.explored, at) => Sight::Explored,
            _ => Sight::Unexplored,
        }
    }

    fn remembered(&self, team: Team) -> &[Sighting] {
        self.vision(team).map_or(&[], |vision| &vision.remembered)
    }

    fn revision(&self) -> u32 {
        self.revision
    }
}

/// What one alliance knows.
#[derive(State, Clone, Default)]
#[state(name = "Outlook")]
pub(super) struct AllianceVision {
    pub(super) alliance: u32,
    pub(super) visible: Vec<u64>,
    pub(super) explored: Vec<u64>,
    /// The structures of others, in id order.
    pub(super) remembered: Vec<Sighting>,
    /// What was lit at some earlier ticks, oldest first.
    pub(super) lately: Vec<(Tick, Vec<u64>)>,
}

/// An effect that lets a team's alliance see around a place for a while. Without fog it does
/// nothing.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    /// The team whose alliance sees.
    pub team: Team,
    /// The place.
    pub at: Vec2,
    /// How far around the place it sees.
    pub radius: f32,
    /// How long the place stays in sight. However short that is, the place is seen once.
    pub lasts: Ticks,
}

impl Effect for Reveal {
    fn apply(&self, simulation: &mut Simulation) {
        let end = simulation.tick() + self.lasts.max(period(simulation));
        if let Some(fog) = simulation.modules_mut().get_mut::<Fog>() {
            fog.reveals.extend((self.at.is_finite() && self.radius > 0.0).then_some((*self, end)));
        }
    }
}

/// An effect that marks the ground around a place as explored, and shows nothing on it.
#[derive(State, Clone, Copy)]
pub(crate) struct Explore {
    pub(crate) team: Team,
    pub(crate) at: Vec2,
    pub(crate) radius: f32,
}

impl Effect for Explore {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(fog) = simulation.modules_mut().get_mut::<Fog>() else { return };
        let (grid, place) = (fog.grid, fog.vision_of.get(self.team.index()).copied().flatten());
        let Some(vision) = place.and_then(|it| fog.visions.get_mut(usize::from(it))) else {
            return;
        };
        let (mut viewers, bit) = (vec![0; grid.words()], grid.bit(self.at));
        viewers[bit / 64] = 1 << (bit % 64);
        vision.explored.resize(grid.words(), 0);
        grid.light(&mut viewers, self.radius, &mut vision.explored);
        fog.revision = fog.revision.wrapping_add(1);
    }
}

/// An effect that has an object's owner see what its present enemies of some kinds do, or stop.
#[derive(State, Clone)]
pub(crate) struct Spy {
    pub(crate) spy: ObjectId,
    /// Tells apart the modules of one object.
    pub(crate) number: u32,
    /// An empty set stands for all.
    pub(crate) kinds: Option<Flags<Kind>>,
}

impl Effect for Spy {
    fn apply(&self, simulation: &mut Simulation) {
        let team = serial::living_owner(simulation, self.spy)
            .filter(|_| simulation.modules().get::<Fog>().is_some());
        let spied = self.kinds.as_ref().zip(team).map(|(kinds, team)| {
            let is_enemy =
                |&other: &Team| simulation.teams().relation(team, other) == Relation::Enemy;
            let is_of_kind = |own: &Flags<Kind>| kinds.is_empty() || own.has_any(kinds);
            simulation
                .objects()
                .filter(|&id| {
                    simulation.get(id).is_some_and(is_enemy)
                        && simulation.get(id).is_some_and(is_of_kind)
                })
                .collect::<Vec<_>>()
        });
        let Some(fog) = simulation.modules_mut().get_mut::<Fog>() else { return };
        fog.spies.remove(&(self.spy, self.number));
        if let Some(mut spied) = spied {
            spied.sort_unstable();
            fog.spies.insert((self.spy, self.number), spied);
        }
    }
}
