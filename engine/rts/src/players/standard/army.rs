//! Gathers fighters, defends with them, and sends them out in waves.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Sight};

use super::air;
use super::estate::{self, least};
use super::influence::Influence;
use super::squad::{self, Goal, Squad};
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::{Strategy, Strength};

/// A wave goes out as soon as it is this large.
const FULL_WAVE: usize = 50;
/// How many seconds it builds up for, since a small first wave only dies at the enemy's guns.
const FIRST_WAVE: u32 = 330;
/// While no enemy is known, squads split until they are this small, or this many.
const SMALLEST_PARTY: usize = 3;
const MOST_PARTIES: usize = 12;
/// How many seconds it leaves alone what it could not get at.
const SHUNNED_FOR: u32 = 90;
/// It retreats from enemies that are this many times as mighty.
const HOPELESS: f32 = 1.6;

/// The part that commands all fighters that are not claimed.
#[derive(State, Clone, Default)]
pub struct Army {
    /// Those who wait at home.
    reserve: Squad,
    squads: Vec<Squad>,
    waves: u32,
    /// When the last wave left, or the match began.
    sent_at: Option<Tick>,
    /// The most enemy might that it has lately seen at once.
    foe: f32,
    shunned: Vec<(ObjectId, Tick)>,
    /// When each district was last in sight, or was last chosen for a search.
    searched: Vec<Tick>,
    jets_sent_at: Tick,
    has_found_a_base: bool,
}

impl Strategy for Army {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        let Some(home) = estate::home(outlook) else { return };
        let influence = Influence::of(outlook);
        self.take_note(&influence, outlook);
        let mut squads = std::mem::take(&mut self.squads);
        let mut away: Vec<_> = squads.iter().flat_map(|it| &it.members).copied().collect();
        away.sort_unstable();
        let fighters = outlook.own().iter().filter(|it| it.can.is_fighter() && !it.can.is_jet);
        self.reserve.members =
            fighters.map(|it| it.id).filter(|id| away.binary_search(id).is_err()).collect();
        let reserve = self.reserve.muster(outlook, orders);
        let rally = rally_point(home, reserve.first().copied(), outlook);
        let at_home: f32 = reserve.iter().map(|it| it.might()).sum();
        let all: f32 =
            outlook.own().iter().filter(|it| it.can.is_fighter()).map(Known::might).sum();
        // An outpost is not worth the army.
        let threat = influence
            .worst_threat(|might, at| at.distance(home) < outlook.cells(55.0) || might < 0.9 * all);
        let mut alarm = threat.filter(|it| it.0 > at_home + influence.balance(it.1).0 / 2.0);

        let mut afield = 0.0;
        squads.retain_mut(|squad| {
            let members = squad.muster(outlook, orders);
            let goes_on = self.lead(squad, &members, (rally, &mut alarm), &influence, outlook);
            if goes_on {
                squad.command(&members, outlook, orders);
                afield += members.iter().map(|it| it.might()).sum::<f32>();
            }
            goes_on
        });
        // Before it has found any base, it may yet run into a whole army.
        if self.has_found_a_base {
            split_searchers(&mut squads);
        }

        let is_pressed =
            threat.is_some_and(|it| it.0 > 0.3 * at_home) && reserve.len() < 2 * FULL_WAVE;
        if !is_pressed && self.is_ready(reserve.len(), at_home + afield, outlook) {
            let wave = reserve.iter().take(2 * FULL_WAVE).map(|it| it.id).collect();
            squads.push(Squad::new(wave));
            (self.waves, self.sent_at) = (self.waves + 1, Some(outlook.tick()));
        } else {
            self.reserve
                .set_goal(threat.map_or(Goal::Search(rally), |it| Goal::Defend(it.1)), outlook);
            self.reserve.command(&reserve, outlook, orders);
        }
        self.squads = squads;
        if outlook.has_passed(3, self.jets_sent_at) {
            self.jets_sent_at = outlook.tick();
            air::strike(&influence, outlook, orders);
        }
    }
}

impl Army {
    fn take_note(&mut self, influence: &Influence, outlook: &Outlook<'_>) {
        let seen: f32 = outlook.enemies().iter().map(Known::might).sum();
        self.foe = (0.994 * self.foe).max(seen);
        self.has_found_a_base |= estate::enemy_structures(outlook).next().is_some();
        self.sent_at.get_or_insert(outlook.tick());
        self.shunned.retain(|it| !outlook.has_passed(SHUNNED_FOR, it.1));
        self.searched.resize(influence.districts.count(), Tick(0));
        for unit in outlook.own() {
            self.searched[influence.districts.index(unit.at)] = outlook.tick();
        }
    }

    /// Whether the reserve should go out. The longer it has waited, the less it asks for, so that no
    /// match stands still.
    fn is_ready(&self, count: usize, might: f32, outlook: &Outlook<'_>) -> bool {
        let has_waited = |seconds| self.sent_at.is_some_and(|it| outlook.has_passed(seconds, it));
        let usual = (outlook.strength().pick([8, 14, 14]) + self.waves as usize).min(22);
        let has_base = estate::factories(outlook).next().is_some();
        let is_reckless = outlook.strength() == Strength::Easy
            || has_waited(if self.waves == 0 { FIRST_WAVE + 60 } else { 200 });
        (count >= FULL_WAVE && (self.waves > 0 || has_waited(FIRST_WAVE / 2)))
            || (count >= usual
                && (is_reckless || might >= 1.2 * self.foe)
                && has_waited(if self.waves == 0 { FIRST_WAVE } else { 20 }))
            || (count >= usual / 3 && self.waves > 0 && might >= 2.5 * self.foe && has_waited(45))
            || (count > 0 && (has_waited(FIRST_WAVE + 90) || !has_base))
    }

    /// Decides a squad's goal, and tells whether it stays a squad.
    fn lead(
        &mut self,
        squad: &mut Squad,
        members: &[&Known<'_>],
        (rally, alarm): (Vec2, &mut Option<(f32, Vec2)>),
        influence: &Influence,
        outlook: &Outlook<'_>,
    ) -> bool {
        let Some(leader) = squad::leader(members) else { return false };
        let is_stuck = squad.is_stuck(leader.at, members, outlook);
        let is_near = |at: Vec2| leader.at.distance(at) <= squad::spread(members.len(), outlook);
        let (own, hostile) = influence.balance(leader.at);
        let to_go = squad.goal.place().map_or(f32::MAX, |it| it.distance(leader.at));
        let is_careful = outlook.strength() != Strength::Easy && members.len() < FULL_WAVE;
        let goal = match (squad.goal, *alarm) {
            (Goal::Retreat(to), _) => return !(is_near(to) || is_stuck || leader.is_idle),
            (_, Some((might, at)))
                if at.distance(leader.at) < to_go || matches!(squad.goal, Goal::Defend(_)) =>
            {
                let left = might - members.iter().map(|it| it.might()).sum::<f32>();
                *alarm = (left > 0.0).then_some((left, at));
                Goal::Defend(at)
            }
            _ if is_careful
                && hostile > HOPELESS * own
                && leader.at.distance(rally) > outlook.cells(50.0) =>
            {
                self.foe = self.foe.max(hostile);
                Goal::Retreat(rally)
            }
            (Goal::Destroy(id, _), _) if is_stuck => {
                self.shunned.push((id, outlook.tick()));
                Goal::None
            }
            (Goal::Destroy(id, _), _) if outlook.landmarks().iter().any(|it| it.id == id) => {
                return true;
            }
            (Goal::Defend(at), _) if influence.balance(at).1 > 0.0 && !is_stuck => return true,
            (goal, _) => match (self.target(leader, outlook), goal) {
                (Some(it), _) => Goal::Destroy(it.id, it.at),
                (None, Goal::Search(at)) if !(is_near(at) || is_stuck) => return true,
                (None, _) => Goal::Search(self.place_to_search(leader, influence, outlook)),
            },
        };
        if goal != squad.goal || is_stuck {
            squad.set_goal(goal, outlook);
        }
        true
    }

    /// The nearest enemy structure that it can get to, or else the nearest unit on the ground.
    fn target<'o, 'a>(
        &self,
        leader: &Known<'_>,
        outlook: &'o Outlook<'a>,
    ) -> Option<&'o Known<'a>> {
        let nearest = |all: &mut dyn Iterator<Item = &'o Known<'a>>| {
            let mut all: Vec<_> =
                all.filter(|it| self.shunned.iter().all(|each| each.0 != it.id)).collect();
            all.sort_by(|a, b| a.at.distance(leader.at).total_cmp(&b.at.distance(leader.at)));
            all.into_iter()
                .take(8)
                .find(|it| outlook.can_reach(leader.can.template, leader.at, it.at))
        };
        nearest(&mut estate::enemy_structures(outlook))
            .or_else(|| nearest(&mut outlook.enemies().iter().filter(|it| !it.can.flies)))
    }

    /// A start that it has never seen into, or else a district that it has not seen for long.
    fn place_to_search(
        &mut self,
        leader: &Known<'_>,
        influence: &Influence,
        outlook: &Outlook<'_>,
    ) -> Vec2 {
        let (districts, random) = (influence.districts, &mut outlook.random(leader.id.index()));
        let starts = outlook.starts().iter().map(|it| it.at);
        let starts = starts.filter(|&it| {
            self.searched[districts.index(it)] == Tick(0) && outlook.sight(it) != Sight::Visible
        });
        let is_open = |&at: &Vec2| {
            at.cmple(outlook.map_size()).all()
                && outlook.ground(at) == Ground::Clear
                && outlook.can_reach(leader.can.template, leader.at, at)
        };
        let start = least(starts.filter(is_open), |it| it.distance(leader.at));
        let offset = random.direction() * random.between(0.0, districts.side / 2.0);
        // A district counts as seen later by the time that it takes to get there, several times over.
        let cost = |at: &Vec2| {
            self.searched[districts.index(*at)].0 as f32
                + 3.0 * at.distance(leader.at) / leader.can.speed
        };
        let anywhere = || {
            least(
                (0..districts.count()).map(|it| districts.center(it) + offset).filter(is_open),
                cost,
            )
        };
        let place = start.or_else(anywhere).unwrap_or(leader.at);
        self.searched[districts.index(place)] = outlook.tick();
        place
    }
}

/// Open ground in front of the base.
fn rally_point(home: Vec2, sample: Option<&Known<'_>>, outlook: &Outlook<'_>) -> Vec2 {
    let front = estate::front(home, outlook);
    let near = estate::structures(outlook).filter(|it| it.at.distance(home) < outlook.cells(60.0));
    let edge = near.map(|it| (it.at - home).dot(front) + it.can.radius).fold(0.0, f32::max);
    let places = [12.0, 20.0, 6.0, 28.0, 0.0].map(|it| home + front * (edge + outlook.cells(it)));
    let is_open = |&at: &Vec2| {
        outlook.ground(at) == Ground::Clear
            && sample.is_none_or(|it| outlook.can_reach(it.can.template, home, at))
    };
    places.into_iter().find(is_open).unwrap_or(home)
}

/// Halves a squad that has nothing to attack, so that the last enemies are found soon.
fn split_searchers(squads: &mut Vec<Squad>) {
    let is_hunt =
        squads.iter().all(|it| matches!(it.goal, Goal::Search(_))) && squads.len() < MOST_PARTIES;
    if let Some(squad) =
        squads.iter_mut().find(|it| is_hunt && it.members.len() >= 2 * SMALLEST_PARTY)
    {
        let half = squad.members.split_off(squad.members.len() / 2);
        squads.push(Squad::new(half));
    }
}
