//! All that a computer player can see.

use std::cell::OnceCell;

use phalanx_core::prelude::*;
use phalanx_core::{Amounts, Content, Ground, Random, Sight, Terrain, Visibility};

use super::capabilities::Capabilities;
use super::known::Known;
use super::strategy::Strength;
use crate::map::{Start, Starts, check_site};
use crate::model::{
    Action, AiData, Faction, Item, Power, ScienceOffer, SideHints, Stock, actions,
    check_production, faction_of, jobs, power_of, price_of, refusal, science_offers, serial,
    status,
};
use crate::paths::can_reach_for;

/// The match as one player knows it. There is no way from here to anything that its fog hides.
///
/// Like a person, it knows the content, the lie of the land and where the starts are. The lists are
/// made when they are first asked for, and have a fixed order.
pub struct Outlook<'a> {
    simulation: &'a Simulation,
    world: View<'a>,
    fog: Option<&'a dyn Visibility>,
    team: Team,
    strength: Strength,
    turn: u32,
    own: OnceCell<Vec<Known<'a>>>,
    enemies: OnceCell<Vec<Known<'a>>>,
    landmarks: OnceCell<Vec<Known<'a>>>,
}

/// The player and the match.
impl<'a> Outlook<'a> {
    pub(super) fn new(
        simulation: &'a Simulation,
        world: View<'a>,
        team: Team,
        strength: Strength,
        turn: u32,
    ) -> Self {
        let [own, enemies, landmarks] = Default::default();
        Self { simulation, world, fog: world.find(), team, strength, turn, own, enemies, landmarks }
    }

    /// The player.
    pub fn team(&self) -> Team {
        self.team
    }

    /// How well it is meant to play.
    pub fn strength(&self) -> Strength {
        self.strength
    }

    /// How many turns it has had.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// The tick being run.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// Whether so many seconds have passed since a tick.
    pub fn has_passed(&self, seconds: u32, since: Tick) -> bool {
        self.tick().since(since).0
            >= seconds.saturating_mul(self.content().scale().ticks_per_second)
    }

    /// The length of so many cells of the map.
    pub fn cells(&self, count: f32) -> f32 {
        count * self.content().scale().cell
    }

    /// The templates and definitions.
    pub fn content(&self) -> &'a Content {
        self.world.content()
    }

    /// Short for [`Capabilities::of`].
    pub fn capabilities(&self, template: TemplateId) -> Option<&'a Capabilities> {
        Capabilities::of(self.content(), template)
    }

    /// Random numbers that differ with the player, the tick and `key`.
    pub fn random(&self, key: u32) -> Random {
        self.simulation.random(u64::from(key) << 32 | 0xC0 << 8 | self.team.index() as u64)
    }

    /// How the player stands to another.
    pub fn relation(&self, other: Team) -> Relation {
        self.world.teams().relation(self.team, other)
    }

    /// The player's faction.
    pub fn faction(&self) -> Option<&'a Faction> {
        self.content().definition(faction_of(self.simulation, self.team)?)
    }

    /// What `AIData` advises for its faction.
    pub fn hints(&self) -> Option<&'a SideHints> {
        self.content().globals::<AiData>()?.hints(&self.faction()?.side)
    }

    /// The player's power.
    pub fn power(&self) -> Power {
        power_of(self.simulation, self.team)
    }

    /// The sciences that its faction is offered.
    pub fn science_offers(&self) -> Vec<ScienceOffer> {
        science_offers(self.simulation, self.team)
    }

    /// What the player would pay for something.
    pub fn price(&self, item: Item) -> Amounts {
        price_of(self.simulation, self.team, item)
    }

    pub(super) fn wealth(&self) -> Amounts {
        let player = self.world.teams().get(self.team);
        let all =
            (0..self.content().names::<phalanx_core::Resource>().len() as u32).map(Id::from_index);
        all.map(|resource| (resource, player.amount(resource))).collect()
    }
}

/// The map.
impl<'a> Outlook<'a> {
    /// The far corner of the map.
    pub fn map_size(&self) -> Vec2 {
        self.world.map_size()
    }

    /// All the starts of the map, but not who took them.
    pub fn starts(&self) -> &'a [Start] {
        Starts::all(self.simulation)
    }

    /// The player's own start.
    pub fn start(&self) -> Option<Start> {
        Starts::of(self.simulation, self.team)
    }

    /// How much it knows of a place.
    pub fn sight(&self, at: Vec2) -> Sight {
        self.fog.map_or(Sight::Visible, |fog| fog.sight(self.team, at))
    }

    /// The ground at a place.
    pub fn ground(&self, at: Vec2) -> Ground {
        self.world.find::<dyn Terrain>().map_or(Ground::Clear, |land| land.ground(at))
    }

    /// Whether one of its objects would find a way between two places.
    pub fn can_reach(&self, template: TemplateId, from: Vec2, to: Vec2) -> bool {
        let template = self.content().template(template);
        template.is_some_and(|it| can_reach_for(self.world, it, self.team, from, to))
    }

    /// Whether it may put a structure at a place, or why not.
    pub fn check_site(
        &self,
        template: TemplateId,
        at: Vec2,
        heading: Vec2,
    ) -> Result<(), &'static str> {
        check_site(self.world, self.team, template, at, heading)
    }
}

/// Objects.
impl<'a> Outlook<'a> {
    /// Its living structures and the units that it can command, in id order.
    pub fn own(&self) -> &[Known<'a>] {
        self.own.get_or_init(|| {
            let left_out = Flags::from([status::CONTAINED, status::UNSELECTABLE, status::SOLD]);
            let mut own = self.list(
                |can| can.is_piece,
                |team, _, flags| team == self.team && !flags.has_any(&left_out),
                |object, can| Some(Known::own(object, can, self.simulation)),
            );
            own.sort_unstable_by_key(|it| it.id);
            own
        })
    }

    /// One of [its own](Self::own).
    pub fn find_own(&self, id: ObjectId) -> Option<&Known<'a>> {
        self.own().get(self.own().binary_search_by_key(&id, |it| it.id).ok()?)
    }

    /// The enemy units that it sees now.
    pub fn enemies(&self) -> &[Known<'a>] {
        self.enemies.get_or_init(|| {
            self.list(
                |can| can.is_piece && !can.is_structure,
                |team, at, _| {
                    self.relation(team) == Relation::Enemy
                        && self.sight(at.truncate()) == Sight::Visible
                },
                |object, can| self.world.sees(self.team, object).then(|| Known::seen(object, can)),
            )
        })
    }

    /// The structures and supplies of enemies and of nobody, as it last saw them.
    pub fn landmarks(&self) -> &[Known<'a>] {
        self.landmarks.get_or_init(|| {
            let is_foreign = |team| self.relation(team) != Relation::Ally;
            let Some(fog) = self.fog else {
                return self.list(
                    |can| can.is_structure || can.holds.is_some(),
                    |team, _, _| is_foreign(team),
                    |object, can| {
                        self.world.sees(self.team, object).then(|| Known::seen(object, can))
                    },
                );
            };
            let remembered = fog.remembered(self.team).iter().filter(|it| is_foreign(it.team));
            let known = remembered.filter_map(|it| Known::remembered(it, self.content()));
            known.filter(|it| it.health > 0.0).collect()
        })
    }

    /// Whether it sees a living object now, and so can aim at it.
    pub fn sees(&self, id: ObjectId) -> bool {
        self.world.object(id).is_some_and(|it| it.is_alive() && self.world.sees(self.team, &it))
    }

    /// How many boxes a source of supplies has left, if it sees that.
    pub fn stock(&self, id: ObjectId) -> Option<u32> {
        self.world.get(id).filter(|_| self.sees(id)).map(|&Stock(boxes)| boxes)
    }

    /// What one of its own has queued.
    pub fn queue(&self, factory: ObjectId) -> impl Iterator<Item = Item> + use<'a> {
        let is_own = self.owns(factory);
        jobs(self.simulation, factory).filter(move |_| is_own).map(|job| job.item)
    }

    /// Whether one of its own could start on an item if that were paid for, or why not.
    pub fn check_maker(&self, maker: ObjectId, item: Item) -> Result<(), &'static str> {
        if !self.owns(maker) {
            return Err(refusal::DEAD);
        }
        match check_production(self.simulation, maker, item) {
            Ok(_) | Err(refusal::NOT_ENOUGH_MONEY | refusal::NOT_ENOUGH_RESOURCES) => Ok(()),
            Err(reason) => Err(reason),
        }
    }

    /// The powers and weapon buttons of one of its own.
    pub fn actions(&self, object: ObjectId) -> Vec<Action> {
        if self.owns(object) { actions(self.simulation, object) } else { Vec::new() }
    }

    fn owns(&self, id: ObjectId) -> bool {
        serial::living_owner(self.simulation, id) == Some(self.team)
    }

    fn list(
        &self,
        is_wanted: impl Fn(&Capabilities) -> bool,
        passes: impl Fn(Team, Vec3, &Flags<Status>) -> bool,
        know: impl Fn(&Seen<'a>, &'a Capabilities) -> Option<Known<'a>>,
    ) -> Vec<Known<'a>> {
        let (mut ids, mut known) = (Vec::new(), Vec::new());
        for template in self.simulation.spawned_templates() {
            let Some(can) = self.capabilities(template.id()).filter(|it| is_wanted(it)) else {
                continue;
            };
            self.simulation.select(template.id(), &mut ids, |team, at, flags| {
                passes(team, at, flags) && serial::is_alive(flags)
            });
            known.extend(ids.iter().filter_map(|&id| know(&self.world.object(id)?, can)));
        }
        known
    }
}
