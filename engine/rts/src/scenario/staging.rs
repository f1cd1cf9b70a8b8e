//! Sets a simulation up as a scenario says.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use phalanx_content::Diagnostics;
use phalanx_core::prelude::*;
use phalanx_core::{Content, Error, Name, Terrain};

use super::copies::Copies;
use super::file::{Elevation, Placement, Player, Scenario, ScenarioFile, Scheduled};
use super::forms::Forms;
use super::heading::heading;
use super::orders::{self, Groups};
use super::{factions, landscape, map_objects, script, starts, victory};
use crate::fog::Fog;
use crate::map::{Map, MapLayout, Start, Starts};
use crate::model::{
    GrantScience, Labels, Ladder, StartAs, career, cruise_height, faction_of, rank, resource,
    set_free_power,
};
use crate::paths::prepare_paths;
use crate::players::{Commander, NamedStrategy};

type Owners<'a> = BTreeMap<&'a str, Team>;

/// A scenario that has been checked against content, ready to be set up any number of times.
#[derive(Clone, Debug)]
pub struct Staging<'a> {
    scenario: Cow<'a, Scenario>,
    /// How often the heightmap repeats along each axis.
    repeats: IVec2,
    /// Where each copy of the match lies.
    offsets: Vec<Vec2>,
    elevation: Option<Elevation>,
    layout: Option<MapLayout>,
    warnings: Diagnostics,
}

impl<'a> Staging<'a> {
    /// Checks a scenario, and fails with all of its problems.
    pub fn new(file: &'a ScenarioFile, content: &Content) -> Result<Self, Diagnostics> {
        let (diagnostics, layout) = file.check_with_layout(content);
        if diagnostics.errors() > 0 {
            return Err(diagnostics);
        }
        let elevation = file.elevation()?;
        Ok(Self {
            scenario: Cow::Borrowed(&file.scenario),
            repeats: IVec2::ONE,
            offsets: vec![Vec2::ZERO],
            elevation,
            layout,
            warnings: diagnostics,
        })
    }

    /// Lays so many copies of the match side by side, on one larger map. Each has its own ground, objects
    /// and orders, so the density and the distances stay the same. The players own them all, and have
    /// their money once for each. In the second copy a label has `#2` after it, and so on.
    pub fn scaled(self, copies: u32, content: &Content) -> Result<Self, Diagnostics> {
        if copies <= 1 {
            return Ok(self);
        }
        let copies = Copies::new(copies, &self.scenario, self.layout(), content)?;
        let scenario = Cow::Owned(copies.scenario(&self.scenario, self.layout(), content));
        let layout = self.layout().map(|it| copies.layout(it));
        Ok(Self {
            scenario,
            layout,
            repeats: self.repeats * copies.grid,
            offsets: copies.offsets,
            ..self
        })
    }

    /// How many objects it places, with those of its map.
    pub fn object_count(&self) -> usize {
        let placed: usize = self.scenario.objects.iter().map(|each| each.count as usize).sum();
        placed + self.layout().map_or(0, |layout| layout.objects.len())
    }

    /// What the scenario asks for and will not get.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The map that was read or generated, with its starts, if the scenario asks for either.
    pub fn layout(&self) -> Option<&MapLayout> {
        self.layout.as_ref()
    }

    /// Splits the orders into those that `is_wanted` picks and the rest. An order that makes a
    /// labelled object, or names one that is made later, is never picked, since that has no id yet.
    pub fn partition_orders(
        &self,
        content: &Content,
        is_wanted: impl Fn(&Scheduled) -> bool,
    ) -> (Vec<Scheduled>, Vec<Scheduled>) {
        let (all, forms) = (&self.scenario.orders, &Forms::of(content));
        let made: BTreeSet<_> = all.iter().flat_map(|it| forms.new_labels(&it.order)).collect();
        all.iter().cloned().partition(|each| {
            is_wanted(each)
                && forms.new_labels(&each.order).next().is_none()
                && orders::labels(each, forms, content).iter().all(|it| !made.contains(&**it))
        })
    }

    /// Settings with the scenario's seed and map, and with room for four times its objects.
    pub fn settings(&self) -> Settings {
        let placed = self.object_count();
        let size = self.layout().map_or(self.scenario.map.size.into(), MapLayout::size);
        let settings =
            Settings::default().max_objects(Settings::USUAL_OBJECTS.max(placed.saturating_mul(4)));
        settings.seed(self.scenario.seed).map_size(size)
    }

    /// Adds the map, players, objects, orders and victory rule to a new simulation of the same content.
    ///
    /// All that outlasts this call is the simulation's own state.
    pub fn apply(&self, simulation: &mut Simulation) -> Result<(), Error> {
        let Scenario { players, orders, victory, .. } = &*self.scenario;
        landscape::lay_out(
            &self.scenario.map,
            self.elevation.as_ref().map(|it| (it, self.repeats)),
            self.layout(),
            simulation,
        )?;
        let owners = seat(players, simulation)?;
        let mut groups = Groups::new();
        if let Some(layout) = self.layout() {
            let taken =
                players.iter().filter_map(|it| owners.get(&*it.name).copied().zip(it.start));
            let mut taken = taken.collect();
            starts::deal(layout, &mut taken, simulation);
            starts::remember(layout, taken, simulation)?;
            groups = map_objects::place(&layout.objects, simulation)?;
            self.found_bases(simulation)?;
        }
        let objects = &starts::resolve(&self.scenario, self.layout());
        // The scenario's own labels win over those of the map.
        groups.extend(place(objects, &owners, simulation)?);
        if !groups.is_empty() {
            let groups = groups.iter().map(|(&label, objects)| (label, objects.as_slice()));
            simulation.modules_mut().request::<Labels>()?.extend(groups);
        }
        script::follow(orders, &groups, simulation)?;
        if self.scenario.fog {
            Fog::switch_on(simulation)?;
            factions::lift_shroud(simulation)?;
        }
        prepare_paths(simulation);
        victory::enforce(*victory, simulation)
    }

    fn found_bases(&self, simulation: &mut Simulation) -> Result<(), Error> {
        let teams = simulation
            .teams()
            .players()
            .map(|it| it.0)
            .filter(|&it| faction_of(simulation, it).is_some());
        let starts: Vec<_> =
            teams.filter_map(|it| Some((it, Starts::of(simulation, it)?))).collect();
        for (team, start) in starts {
            for &offset in &self.offsets {
                let start = Start {
                    at: start.at + offset,
                    rally: start.rally.map(|it| it + offset),
                    ..start
                };
                factions::found_base(simulation, team, start)?;
            }
        }
        Ok(())
    }
}

/// Fails only if the scenario was checked against other content.
fn find<N: Name>(content: &Content, name: &str) -> Result<Id<N>, Error> {
    content.find(name).ok_or(Error::Invalid(N::DOMAIN.name()))
}

/// A player without an alliance gets the lowest number that is free, counting from 1.
fn seat<'a>(players: &'a [Player], simulation: &mut Simulation) -> Result<Owners<'a>, Error> {
    let taken: BTreeSet<u32> = players.iter().filter_map(|player| player.alliance).collect();
    let mut free = (1..).filter(|number| !taken.contains(number));
    let mut owners = Owners::new();
    for player in players {
        let Player { name, alliance, computer, strength, strategy, power, sciences, .. } = player;
        let team = simulation.add_team(name, alliance.or_else(|| free.next()).unwrap_or(0))?;
        let money = player.starting_money(simulation.content());
        if money != 0 {
            simulation.deposit(team, resource::MONEY, money);
        }
        if *computer {
            let strategy = find::<NamedStrategy>(
                simulation.content(),
                strategy.as_deref().unwrap_or(Commander::NAME),
            )?;
            let seat = simulation.content().definition(strategy).and_then(|it| it.seat);
            seat.ok_or(Error::Invalid("strategy"))?(
                simulation,
                team,
                strength.unwrap_or_default(),
            )?;
        }
        if *power > 0 {
            set_free_power(simulation, team, *power);
        }
        for (resource, &amount) in &player.starting_resources(simulation.content()) {
            simulation.deposit(team, find(simulation.content(), resource)?, amount);
        }
        for science in sciences {
            GrantScience { team, science: find(simulation.content(), science)? }.apply(simulation);
        }
        if let Some(faction) = &player.faction {
            factions::join_faction(simulation, team, find(simulation.content(), faction)?)?;
        }
        career::earn(simulation, team, 0);
        owners.insert(name, team);
    }
    Ok(owners)
}

fn place<'a>(
    placements: &'a [Placement],
    owners: &Owners<'_>,
    simulation: &mut Simulation,
) -> Result<Groups<'a>, Error> {
    let (content, map) = (simulation.content(), simulation.modules().get::<Map>().cloned());
    let blocks =
        placements.iter().map(|placement| spawns(placement, owners, content, map.as_ref()));
    let blocks: Vec<_> = blocks.collect::<Result<_, _>>()?;
    let mut ids = simulation.spawn_all(blocks.into_iter().flatten())?.into_iter();

    let mut groups = Groups::new();
    let mut ranked = BTreeMap::<_, Vec<_>>::new();
    for placement in placements {
        let placed: Vec<_> = ids.by_ref().take(placement.count as usize).collect();
        let named =
            placement.rank.as_deref().map(|name| find(simulation.content(), name)).transpose()?;
        let rank =
            named.unwrap_or(Ladder::of(simulation.content()).rank_at(placement.veterancy as usize));
        if rank != rank::REGULAR {
            ranked.entry(rank).or_default().extend(&placed);
        }
        if let Some(label) = &placement.label {
            groups.entry(label).or_default().extend(placed);
        }
    }
    for (rank, objects) in ranked {
        simulation.send(objects, StartAs(rank))?;
    }
    Ok(groups)
}

fn spawns<'a>(
    placement: &Placement,
    owners: &Owners<'_>,
    content: &Content,
    map: Option<&'a Map>,
) -> Result<impl Iterator<Item = Spawn> + use<'a>, Error> {
    let template = find(content, &placement.template)?;
    let height = content.template(template).map_or(0.0, cruise_height);
    let owner = placement.player.as_deref().and_then(|name| owners.get(name));
    let team = owner.copied().unwrap_or(Team::NEUTRAL);
    let heading = heading(placement.facing);
    let points = placement.positions().map(Vec2::from);
    let raised = move |at: Vec2| at.extend(height + map.map_or(0.0, |map| map.height(at)));
    Ok(points.map(move |at| Spawn::new(template, raised(at)).team(team).facing(heading)))
}
