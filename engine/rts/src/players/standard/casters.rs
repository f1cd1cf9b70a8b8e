//! Uses special powers.

use phalanx_core::Sight;
use phalanx_core::prelude::*;

use super::estate::{self, least};
use super::influence::Districts;
use crate::model::{Action, ActionKind, Cast, CastOption, PowerUse, SpecialPower, Target};
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;
use crate::players::strategy::{Strategy, Strength};

/// How many of its objects it looks at in a turn.
const AT_A_TIME: usize = 6;
/// How many seconds it leaves a power alone after casting it, since it is not told of a refusal.
const PAUSE: u32 = 10;
/// How many seconds a unit is left to a capture.
const LONGEST_ERRAND: u32 = 90;

/// The part that casts powers: strikes on the richest crowds, help for its own fighters, scans, and
/// the capture of buildings that earn. It claims the units that it has sent to capture.
#[derive(State, Clone, Default)]
pub struct Casters {
    /// The last object that it looked at.
    cursor: Option<ObjectId>,
    paused: Vec<(Id<SpecialPower>, Tick)>,
    /// A unit, what it is to capture, and when it was sent.
    errands: Vec<(ObjectId, ObjectId, Tick)>,
}

impl Strategy for Casters {
    fn think(&mut self, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
        if outlook.strength() == Strength::Easy {
            return;
        }
        self.paused.retain(|it| !outlook.has_passed(PAUSE, it.1));
        self.errands.retain(|it| !outlook.has_passed(LONGEST_ERRAND, it.2));
        for &(unit, ..) in
            self.errands.iter().filter(|it| outlook.find_own(it.0).is_some_and(|it| !it.is_idle))
        {
            orders.claim(unit);
        }
        let casters = outlook.own().iter().filter(|it| it.can.casts && it.is_finished);
        let units = casters.clone().filter(|it| !it.can.is_structure && Some(it.id) > self.cursor);
        let units: Vec<_> = units.take(AT_A_TIME).collect();
        self.cursor = units.get(AT_A_TIME - 1).map(|it| it.id);
        let structures: Vec<_> = casters.filter(|it| it.can.is_structure).collect();
        for &caster in outlook.random(5).pick(&structures).into_iter().chain(&units) {
            if !orders.is_claimed(caster.id) {
                outlook
                    .actions(caster.id)
                    .iter()
                    .any(|it| self.cast(caster, it, outlook, orders).is_some());
            }
        }
    }
}

impl Casters {
    fn cast(
        &mut self,
        caster: &Known<'_>,
        action: &Action,
        outlook: &Outlook<'_>,
        orders: &mut Orders<'_>,
    ) -> Option<()> {
        let ActionKind::Cast { power, option, purpose } = action.kind else { return None };
        if action.refusal.is_some() || self.paused.iter().any(|it| it.0 == power) {
            return None;
        }
        let own_range =
            (!caster.can.is_structure).then(|| caster.can.range.max(outlook.cells(15.0)));
        let range = outlook.content().definition(power)?.range.or(own_range).unwrap_or(f32::MAX);
        let is_in_range = |it: &&Known<'_>| it.at.distance(caster.at) <= range;
        let enemies =
            outlook.enemies().iter().chain(estate::enemy_structures(outlook)).filter(is_in_range);
        let fighting = outlook.own().iter().filter(|it| it.is_fighting).filter(is_in_range);
        let aim = action.aim;
        let target = match purpose {
            PowerUse::Never => return None,
            PowerUse::Capture => Target::Object(self.prize(caster, outlook)?),
            PowerUse::Scout if aim.point => {
                Target::Point(blind_spot(outlook).filter(|it| it.distance(caster.at) <= range)?)
            }
            PowerUse::Support if aim.point => Target::Point(richest(fighting, &[], outlook)?),
            PowerUse::Attack if aim.point => {
                Target::Point(richest(enemies, outlook.own(), outlook)?)
            }
            PowerUse::Attack if aim.enemy => Target::Object(
                least(enemies.filter(|it| outlook.sees(it.id)), |it| -it.can.worth)?.id,
            ),
            _ if aim.ally => Target::Object(least(fighting, |it| it.health)?.id),
            _ if aim.caster && (caster.is_fighting || caster.can.is_structure) => Target::Caster,
            _ => return None,
        };
        match option {
            0 => orders.give([caster.id], Cast { power, target }),
            _ => orders.give([caster.id], CastOption { power, target, option }),
        }
        self.paused.push((power, outlook.tick()));
        orders.claim(caster.id);
        Some(())
    }

    /// The nearest building that earns, is nobody's and is not guarded.
    fn prize(&mut self, caster: &Known<'_>, outlook: &Outlook<'_>) -> Option<ObjectId> {
        let prizes = outlook.landmarks().iter().filter(|it| {
            it.can.earns
                && it.team == Team::NEUTRAL
                && !caster.is_fighting
                && self.errands.iter().all(|errand| errand.1 != it.id)
                && outlook.sees(it.id)
                && !estate::is_dangerous(it.at, outlook)
                && outlook.can_reach(caster.can.template, caster.at, it.at)
        });
        let prize = least(prizes, |it| it.at.distance(caster.at))
            .filter(|it| it.at.distance(caster.at) < outlook.cells(80.0))?;
        self.errands.push((caster.id, prize.id, outlook.tick()));
        Some(prize.id)
    }
}

/// Where the most worth stands together, if that is more than one object's. What is to be spared
/// counts against a place.
fn richest<'o, 'a: 'o>(
    all: impl Iterator<Item = &'o Known<'a>>,
    spared: &[Known<'_>],
    outlook: &Outlook<'_>,
) -> Option<Vec2> {
    let all: Vec<_> = all.collect();
    let near = |at: Vec2, it: &Known<'_>, cells| {
        if it.at.distance_squared(at) <= outlook.cells(cells) * outlook.cells(cells) {
            it.can.worth
        } else {
            0.0
        }
    };
    let value = |at: Vec2| {
        all.iter().map(|it| near(at, it, 9.0)).sum::<f32>()
            - 2.0 * spared.iter().map(|it| near(at, it, 14.0)).sum::<f32>()
    };
    let sample = all.iter().step_by(all.len().div_ceil(12).max(1)).map(|it| (it, value(it.at)));
    let worthy =
        sample.filter(|(it, value)| *value > it.can.worth || (it.can.is_structure && *value > 0.0));
    least(worthy, |it| -it.1).map(|it| it.0.at)
}

/// A start that it does not see into, or any other place out of sight.
fn blind_spot(outlook: &Outlook<'_>) -> Option<Vec2> {
    let (districts, random) = (Districts::of(outlook), &mut outlook.random(6));
    let anywhere =
        districts.center(random.below(districts.count() as u64) as usize).min(outlook.map_size());
    let start = random.pick(outlook.starts()).map(|it| it.at);
    start.into_iter().chain([anywhere]).find(|&it| outlook.sight(it) != Sight::Visible)
}
