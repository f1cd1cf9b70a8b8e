//! Players, alliances, and what they own.

use phalanx_ecs::State;

use super::{Amounts, Error, Flags, Id, Resource, Upgrade};

/// The owner of an object.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Team(u8);

impl Team {
    /// The team of scenery and civilians, which is nobody's enemy.
    pub const NEUTRAL: Self = Self(0);

    /// 0 for the neutral team, and then players in the order they were added.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How one team regards another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The same team or alliance.
    Ally,
    /// Another alliance.
    Enemy,
    /// One of the two is the neutral team.
    Neutral,
}

impl Relation {
    #[inline]
    pub(crate) fn of_sides(a: u8, b: u8) -> Self {
        match (a, b) {
            _ if a == b => Self::Ally,
            (0, _) | (_, 0) => Self::Neutral,
            _ => Self::Enemy,
        }
    }
}

/// What a team is and has.
#[derive(State, Clone, Debug, Default)]
pub struct Player {
    name: String,
    alliance: u32,
    /// The first team of its alliance.
    side: u8,
    resources: Amounts,
    /// The players outside its alliance who see what it sees.
    shows_to: Vec<Team>,
    pub(crate) upgrades: Flags<Upgrade>,
}

impl Player {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its alliance's number.
    pub fn alliance(&self) -> u32 {
        self.alliance
    }

    /// How much of a resource it has.
    pub fn amount(&self, resource: Id<Resource>) -> i64 {
        self.resources.get(resource)
    }

    /// Whether it has all of a price. It always has nothing, even if it is in debt.
    pub fn can_pay(&self, price: &Amounts) -> bool {
        price.iter().all(|(resource, amount)| amount <= self.amount(resource))
    }

    /// The players that it [shares its vision](crate::Simulation::share_vision) with.
    pub fn shares_vision_with(&self) -> &[Team] {
        &self.shows_to
    }

    pub(crate) fn share_vision(&mut self, with: Team, on: bool) {
        self.shows_to.retain(|&each| each != with);
        self.shows_to.extend(on.then_some(with));
    }

    /// The player upgrades that it holds.
    #[inline]
    pub fn upgrades(&self) -> &Flags<Upgrade> {
        &self.upgrades
    }

    pub(crate) fn deposit(&mut self, resource: Id<Resource>, amount: i64) {
        self.resources.add(resource, amount);
    }
}

/// The neutral team and up to 255 players.
#[derive(State, Clone, Debug)]
pub struct Teams(Vec<Player>);

impl Default for Teams {
    fn default() -> Self {
        Self(vec![Player { name: "neutral".into(), ..Player::default() }])
    }
}

impl Teams {
    /// A team's player. A team of another simulation counts as neutral.
    #[inline]
    pub fn get(&self, team: Team) -> &Player {
        self.0.get(team.index()).unwrap_or(&self.0[0])
    }

    /// The teams other than the neutral one.
    pub fn players(&self) -> impl Iterator<Item = (Team, &Player)> {
        (0..=u8::MAX).map(Team).zip(&self.0).skip(1)
    }

    /// The first player with a name.
    pub fn named(&self, name: &str) -> Option<Team> {
        self.players().find(|(_, player)| player.name == name).map(|(team, _)| team)
    }

    /// How two teams regard each other.
    #[inline]
    pub fn relation(&self, a: Team, b: Team) -> Relation {
        Relation::of_sides(self.side(a), self.side(b))
    }

    /// The first team of a team's alliance, which can stand for the alliance.
    #[inline]
    pub fn first_ally(&self, team: Team) -> Team {
        Team(self.side(team))
    }

    #[inline]
    pub(crate) fn side(&self, team: Team) -> u8 {
        self.get(team).side
    }

    pub(crate) fn get_mut(&mut self, team: Team) -> Option<&mut Player> {
        self.0.get_mut(team.index())
    }

    pub(crate) fn contains(&self, team: Team) -> bool {
        team.index() < self.0.len()
    }

    /// Whether [`add`](Self::add) could have made these.
    pub(crate) fn is_sound(&self) -> bool {
        let follows_its_side =
            |(index, player): (usize, &Player)| usize::from(player.side) <= index;
        (1..=256).contains(&self.0.len()) && self.0.iter().enumerate().all(follows_its_side)
    }

    /// Tells whether that was a change.
    pub(crate) fn set_alliance(&mut self, team: Team, alliance: u32) -> bool {
        let player = self.0.get_mut(team.index()).filter(|_| team != Team::NEUTRAL);
        let Some(player) = player.filter(|player| player.alliance != alliance) else {
            return false;
        };
        player.alliance = alliance;
        for index in 1..self.0.len() {
            let first = self.players().find(|(_, each)| each.alliance == self.0[index].alliance);
            self.0[index].side = first.map_or(0, |(team, _)| team.0);
        }
        true
    }

    pub(crate) fn add(&mut self, name: &str, alliance: u32) -> Result<Team, Error> {
        let full = Error::TooMany { what: "players", limit: u8::MAX.into() };
        let team = Team(u8::try_from(self.0.len()).map_err(|_| full)?);
        let ally = self.players().find(|(_, player)| player.alliance == alliance);
        let side = ally.map_or(team.0, |(_, player)| player.side);
        self.0.push(Player { name: name.to_owned(), alliance, side, ..Player::default() });
        Ok(team)
    }
}
