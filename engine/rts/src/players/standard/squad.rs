//! A group that fights together.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::estate::least;
use crate::model::{Attack, AttackMove, Move};
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;

/// How many seconds it may get nowhere, without a fight, before it gives its goal up.
const PATIENCE: u32 = 30;

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Goal {
    #[default]
    None,
    /// To destroy an enemy, which is or was at a place.
    Destroy(ObjectId, Vec2),
    /// To fight at a place at home.
    Defend(Vec2),
    /// To look for enemies at a place.
    Search(Vec2),
    /// To get to a place without fighting.
    Retreat(Vec2),
}

impl Goal {
    pub(super) fn place(self) -> Option<Vec2> {
        match self {
            Self::None => None,
            Self::Destroy(_, at) | Self::Defend(at) | Self::Search(at) | Self::Retreat(at) => {
                Some(at)
            }
        }
    }
}

#[derive(State, Clone, Default)]
pub(super) struct Squad {
    pub(super) members: Vec<ObjectId>,
    pub(super) goal: Goal,
    /// The place that all were last sent to.
    sent_to: Option<Vec2>,
    /// Where its leader was when it last got anywhere, and when that was.
    mark: (Vec2, Tick),
    nudged_at: Tick,
}

impl Squad {
    pub(super) fn new(members: Vec<ObjectId>) -> Self {
        Self { members, ..Self::default() }
    }

    /// Its living members.
    pub(super) fn muster<'o, 'a>(
        &mut self,
        outlook: &'o Outlook<'a>,
        orders: &Orders<'_>,
    ) -> Vec<&'o Known<'a>> {
        let members = self.members.iter().filter(|&&id| !orders.is_claimed(id));
        let members: Vec<_> = members.filter_map(|&id| outlook.find_own(id)).collect();
        self.members.clear();
        self.members.extend(members.iter().map(|it| it.id));
        members
    }

    pub(super) fn set_goal(&mut self, goal: Goal, outlook: &Outlook<'_>) {
        if std::mem::discriminant(&goal) != std::mem::discriminant(&self.goal) {
            self.sent_to = None;
        }
        (self.goal, self.mark.1) = (goal, outlook.tick());
    }

    /// Whether it has neither moved nor fought for long.
    pub(super) fn is_stuck(
        &mut self,
        leader: Vec2,
        members: &[&Known<'_>],
        outlook: &Outlook<'_>,
    ) -> bool {
        let has_moved = leader.distance(self.mark.0) > outlook.cells(8.0);
        if has_moved {
            self.mark = (leader, outlook.tick());
        }
        // Some fights cannot be won, such as that against a wall which is being repaired.
        let is_fighting = members.iter().any(|it| it.is_fighting);
        outlook.has_passed(if is_fighting { 4 * PATIENCE } else { PATIENCE }, self.mark.1)
    }

    /// Gives the orders that its goal calls for, and leaves alone those who are at it.
    pub(super) fn command(
        &mut self,
        members: &[&Known<'_>],
        outlook: &Outlook<'_>,
        orders: &mut Orders<'_>,
    ) {
        let Some(to) = self.goal.place() else { return };
        if self.sent_to.is_none_or(|it| it.distance(to) > outlook.cells(15.0)) {
            (self.sent_to, self.nudged_at) = (Some(to), outlook.tick());
            return match self.goal {
                Goal::Retreat(_) => {
                    by_template(members).for_each(|it| orders.give(it, Move { to }))
                }
                Goal::Defend(_) => {
                    by_template(members).for_each(|it| orders.give(it, AttackMove { to }))
                }
                _ => orders.give(members.iter().map(|it| it.id), AttackMove { to }),
            };
        }
        if !outlook.has_passed(2, self.nudged_at) {
            return;
        }
        self.nudged_at = outlook.tick();
        let target = match self.goal {
            Goal::Destroy(id, _) if outlook.sees(id) => {
                outlook.landmarks().iter().chain(outlook.enemies()).find(|it| it.id == id)
            }
            _ => None,
        };
        let (attackers, others): (Vec<&Known<'_>>, Vec<_>) =
            members.iter().filter(|it| it.is_idle).partition(|it| {
                target.is_some_and(|target| {
                    it.can.harm_to(target.can) > 0.0 && it.at.distance(to) < outlook.cells(40.0)
                })
            });
        if let Some(target) = target {
            orders.give(attackers.iter().map(|it| it.id), Attack { target: target.id });
        }
        let stragglers =
            others.iter().filter(|it| it.at.distance(to) > spread(members.len(), outlook));
        by_template(&stragglers.copied().collect::<Vec<_>>())
            .for_each(|it| orders.give(it, AttackMove { to }));
    }
}

/// A group goes at the pace of its slowest, so those in a hurry go with their own kind.
fn by_template(members: &[&Known<'_>]) -> impl Iterator<Item = Vec<ObjectId>> + use<> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    members.iter().for_each(|it| groups.entry(it.can.template).or_default().push(it.id));
    groups.into_values()
}

/// How far from their middle so many stand.
pub(super) fn spread(count: usize, outlook: &Outlook<'_>) -> f32 {
    outlook.cells(6.0 + 2.5 * (count as f32).sqrt())
}

/// The member nearest to the middle, and one on the ground if there is any.
pub(super) fn leader<'o, 'a>(members: &[&'o Known<'a>]) -> Option<&'o Known<'a>> {
    let middle = members.iter().map(|it| it.at).sum::<Vec2>() / members.len() as f32;
    let grounded = members.iter().copied().filter(|it| !it.can.flies);
    least(grounded, |it| it.at.distance(middle)).or(members.first().copied())
}
