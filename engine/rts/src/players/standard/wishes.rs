//! Which structure a player wants next.

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use super::estate::{self, HAUL, least, products, serves, structures};
use crate::model::{Item, refusal};
use crate::players::capabilities::Capabilities;
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;

/// Prerequisites are followed only so deep, since content may have them in a circle.
const DEEPEST: u32 = 6;

/// A structure, and where it is wanted.
#[derive(Clone, Copy)]
pub(super) struct Wish<'a> {
    pub(super) can: &'a Capabilities,
    pub(super) spot: Spot<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Spot<'a> {
    /// Anywhere in the base.
    Base,
    /// Between a place and the enemy.
    Guarding(Vec2),
    /// Right beside a source of supplies.
    Beside(Known<'a>),
}

pub(super) struct Planner<'o, 'a> {
    pub(super) outlook: &'o Outlook<'a>,
    pub(super) builder: &'o Known<'a>,
    pub(super) home: Vec2,
    /// Sources that are empty, or that it has found no room beside.
    pub(super) shunned: &'o [ObjectId],
    /// Structures that it has lately found no room for.
    pub(super) postponed: &'o [(TemplateId, Tick)],
}

impl<'a> Planner<'_, 'a> {
    /// The most urgent structure that the builder can start on.
    pub(super) fn next(&self, orders: &Orders<'_>) -> Option<Wish<'a>> {
        let (outlook, strength) = (self.outlook, self.outlook.strength());
        let (sources, army) = (self.working_centres(), estate::army_worth(outlook));
        let factories = self.count(|it| self.is_factory(it));
        let luxuries = structures(outlook).filter(|it| self.is_luxury(it.can));
        let allowance = 0.3 * army - luxuries.map(|it| it.can.worth).sum::<f32>();
        let is_spare = |can: &&Capabilities| orders.can_afford(Item::Structure(can.template), 4.0);
        let is_due = |can: &&Capabilities| can.worth <= allowance || is_spare(can);
        let is_new = |can: &&Capabilities| self.count(|it| it.template == can.template) == 0;
        let anywhere = |can| self.first_step(Wish { can, spot: Spot::Base }, DEEPEST);
        let cheapest = |passes: &dyn Fn(&&'a Capabilities) -> bool| {
            least(self.choices().filter(passes).filter_map(|it| Some((it, anywhere(it)?))), |it| {
                it.0.worth
            })
            .map(|it| it.1)
        };
        let expand_to = |wanted: usize| (sources < wanted).then(|| self.centre(None))?;
        let is_ground_factory =
            |can: &&'a Capabilities| products(can, outlook).any(|it| it.is_fighter() && !it.flies);
        let makes_builders = |can: &'a Capabilities| products(can, outlook).any(|it| it.builds);

        (self.spare_power() < 0)
            .then(|| self.plant())
            .flatten()
            .or_else(|| expand_to(1))
            .or_else(|| self.centre(Some(self.missing_resource()?)))
            .or_else(|| (factories == 0).then(|| cheapest(&is_ground_factory))?)
            .or_else(|| expand_to(strength.pick([1, 2, 2])))
            .or_else(|| {
                cheapest(&|it| is_new(it) && is_ground_factory(it) && !self.needs_luxury(it))
            })
            .or_else(|| {
                (self.count(makes_builders) == 0).then(|| cheapest(&|it| makes_builders(it)))?
            })
            .or_else(|| self.extra_factory(factories, orders).and_then(anywhere))
            .or_else(|| {
                let wish = expand_to(strength.pick([1, 3, 5]))?;
                (army >= 2.5 * wish.can.worth * sources as f32 || is_spare(&wish.can))
                    .then_some(wish)
            })
            .or_else(|| self.defence().filter(|it| is_due(&it.can) && army > 6.0 * it.can.worth))
            .or_else(|| {
                let is_keen = strength.pick([false, true, true]);
                cheapest(&|it| is_keen && is_new(it) && is_due(it) && self.unlocks(it))
            })
            .or_else(|| {
                let earners = self.count(|it| it.earns) as f32;
                let is_needed = sources < 2 && earners < strength.pick([1.0, 4.0, 6.0]);
                cheapest(&|it| it.earns && is_needed && (earners + 2.0) * it.worth <= army)
            })
    }

    fn choices(&self) -> impl Iterator<Item = &'a Capabilities> + Clone {
        products(self.builder.can, self.outlook).filter(|it| it.is_structure)
    }

    /// How many it has of a sort, with sites.
    fn count(&self, counts: impl Fn(&'a Capabilities) -> bool) -> usize {
        self.owned().filter(|it| counts(it)).count()
    }

    fn owned(&self) -> impl Iterator<Item = &'a Capabilities> {
        structures(self.outlook).map(|it| it.can)
    }

    fn is_factory(&self, can: &'a Capabilities) -> bool {
        products(can, self.outlook).any(Capabilities::is_fighter) && can.receives.is_none()
    }

    /// Whether a player can get by without it.
    fn is_luxury(&self, can: &'a Capabilities) -> bool {
        let is_basic = |it: &Capabilities| it.builds || (it.is_fighter() && !it.flies);
        can.power <= 0
            && can.receives.is_none()
            && !can.earns
            && !products(can, self.outlook).any(is_basic)
    }

    fn needs_luxury(&self, can: &Capabilities) -> bool {
        let is_luxury =
            |&it: &TemplateId| self.outlook.capabilities(it).is_some_and(|it| self.is_luxury(it));
        can.needs.iter().any(|line| line.iter().all(is_luxury) && !self.has_any(line))
    }

    fn has_any(&self, templates: &[TemplateId]) -> bool {
        self.owned().any(|it| templates.contains(&it.template))
    }

    /// Whether it brings new units, upgrades or powers.
    fn unlocks(&self, can: &'a Capabilities) -> bool {
        let is_needed = |it: &Capabilities| it.needs.iter().flatten().any(|&it| it == can.template);
        !can.is_armed()
            && can.receives.is_none()
            && (can.casts
                || self.is_factory(can)
                || self
                    .choices()
                    .any(|it| is_needed(it) || products(it, self.outlook).any(is_needed)))
    }

    /// The wish itself, or what must be built before it. There is none if it can only wait.
    fn first_step(&self, wish: Wish<'a>, depth: u32) -> Option<Wish<'a>> {
        let (can, depth) = (wish.can, depth.checked_sub(1)?);
        if self.postponed.iter().any(|it| it.0 == can.template) {
            return None;
        }
        match self.outlook.check_maker(self.builder.id, Item::Structure(can.template)) {
            Ok(()) if can.power < 0 && self.spare_power() + i64::from(can.power) < 0 => {
                self.plant().or(Some(wish))
            }
            Ok(()) => Some(wish),
            Err(refusal::MISSING_PREREQUISITE) => {
                let line = can.needs.iter().find(|line| !self.has_any(line))?;
                let can =
                    least(self.choices().filter(|it| line.contains(&it.template)), |it| it.worth)?;
                // A centre is worth more beside supplies, but need not wait for any.
                let source = can.receives.as_ref().and_then(|_| self.free_source(can, None));
                self.first_step(Wish { can, spot: source.map_or(Spot::Base, Spot::Beside) }, depth)
            }
            Err(_) => None,
        }
    }

    /// The power that it will have to spare once all sites are finished.
    fn spare_power(&self) -> i64 {
        let (power, outlook) = (self.outlook.power(), self.outlook);
        let sites = structures(outlook).filter(|it| !it.is_finished).map(|it| it.can);
        // A plant that is only disabled for a while needs no replacement.
        let plants = structures(outlook)
            .filter(|it| it.is_finished)
            .map(|it| i64::from(it.can.power.max(0)));
        power.supply.max(plants.sum()) - power.demand
            + sites.map(|it| i64::from(it.power)).sum::<i64>()
    }

    fn plant(&self) -> Option<Wish<'a>> {
        let is_allowed = |it: &&Capabilities| {
            it.power > 0
                && self.outlook.check_maker(self.builder.id, Item::Structure(it.template)).is_ok()
        };
        let can = least(self.choices().filter(is_allowed), |it| it.worth / it.power as f32)?;
        self.postponed
            .iter()
            .all(|it| it.0 != can.template)
            .then_some(Wish { can, spot: Spot::Base })
    }

    fn centres(&self) -> impl Iterator<Item = &Known<'a>> + Clone {
        structures(self.outlook).filter(|it| it.can.receives.is_some())
    }

    fn sources(&self) -> impl Iterator<Item = &Known<'a>> + Clone {
        estate::sources(self.outlook).filter(|it| !self.shunned.contains(&it.id))
    }

    fn working_centres(&self) -> usize {
        let works = |centre: &&Known<'_>| self.sources().any(|it| serves(centre, it, self.outlook));
        self.centres().filter(works).count()
    }

    /// A resource that something costs, and that no centre brings in.
    fn missing_resource(&self) -> Option<Id<Resource>> {
        let outlook = self.outlook;
        let is_gathered = |resource| {
            let mut sources = self.sources().filter(|it| it.can.holds == Some(resource));
            sources.any(|source| self.centres().any(|it| serves(it, source, outlook)))
        };
        let is_spent = |resource| {
            let all = self.choices().chain([self.builder.can]);
            all.flat_map(|it| &it.makes).any(|&item| outlook.price(item).get(resource) > 0)
        };
        let mut held: Vec<_> = self.sources().filter_map(|it| it.can.holds).collect();
        held.sort_unstable();
        held.dedup();
        held.into_iter().find(|&it| !is_gathered(it) && is_spent(it))
    }

    fn centre(&self, resource: Option<Id<Resource>>) -> Option<Wish<'a>> {
        let centres = self.choices().filter(|it| it.receives.is_some());
        let pairs = centres.filter_map(|can| Some((can, self.free_source(can, resource)?)));
        let (can, source) = least(pairs, |it| it.1.at.distance(self.home))?;
        self.first_step(Wish { can, spot: Spot::Beside(source) }, DEEPEST)
    }

    /// The nearest safe source that nobody is known to work.
    fn free_source(
        &self,
        centre: &Capabilities,
        resource: Option<Id<Resource>>,
    ) -> Option<Known<'a>> {
        let outlook = self.outlook;
        let is_taken = |it: Id<Resource>| {
            resource.is_none_or(|wanted| wanted == it)
                && centre.receives.as_ref().is_some_and(|all| all.passes(it))
        };
        let mut free: Vec<_> = self
            .sources()
            .filter(|it| it.can.holds.is_some_and(is_taken))
            .filter(|source| !self.centres().any(|it| serves(it, source, outlook)))
            .collect();
        free.sort_by(|a, b| a.at.distance(self.home).total_cmp(&b.at.distance(self.home)));
        let is_near_a_start = |source: &Known<'_>| {
            let others = outlook.starts().iter().filter(|it| Some(**it) != outlook.start());
            others.into_iter().any(|it| {
                it.at.distance(source.at) < outlook.cells(HAUL).min(source.at.distance(self.home))
            })
        };
        let is_safe = |source: &&Known<'_>| {
            !estate::enemy_structures(outlook)
                .any(|it| it.at.distance(source.at) < outlook.cells(1.5 * HAUL))
                && !estate::is_dangerous(source.at, outlook)
                && outlook.can_reach(self.builder.can.template, self.builder.at, source.at)
        };
        let is_meagre = |source: &Known<'_>| {
            let near =
                self.sources().filter(|it| it.at.distance(source.at) < outlook.cells(HAUL / 2.0));
            near.map(|it| it.can.supplies).sum::<f32>() < 6.0 * centre.worth
        };
        // An ally may be at another start, or an enemy that it has yet to see.
        let (last, first): (Vec<_>, Vec<_>) =
            free.into_iter().partition(|it| is_near_a_start(it) || is_meagre(it));
        let is_desperate = resource.is_some() || self.working_centres() < 2;
        first.into_iter().chain(last.into_iter().filter(|_| is_desperate)).find(is_safe).copied()
    }

    /// One more, if money piles up although all are at work.
    fn extra_factory(&self, count: usize, orders: &Orders<'_>) -> Option<&'a Capabilities> {
        let outlook = self.outlook;
        let kinds = self.choices().filter(|it| self.is_factory(it) && !self.is_luxury(it));
        let dearest = least(kinds.clone(), |it| -it.worth)?;
        let sites = self.count(|it| self.is_factory(it))
            - estate::factories(outlook)
                .filter(|it| it.can.is_structure && self.is_factory(it.can))
                .count();
        let is_piling_up =
            orders.can_afford(Item::Structure(dearest.template), 1.0 + 1.5 * sites as f32);
        let kinds = kinds.filter(|it| self.postponed.iter().all(|each| each.0 != it.template));
        least(kinds, |kind| {
            self.count(|it| it.template == kind.template) as f32 - kind.worth / dearest.worth
        })
        .filter(|_| is_piling_up && count < outlook.strength().pick([2, 24, 40]))
    }

    /// A gun for a centre that has too few, starting with the one that is farthest out.
    fn defence(&self) -> Option<Wish<'a>> {
        let outlook = self.outlook;
        let is_gun = |it: &Capabilities| {
            it.is_armed() && it.makes.iter().all(|it| matches!(it, Item::Upgrade(_)))
        };
        let hinted = outlook.hints().and_then(|it| it.base_defense);
        let guns = self.choices().filter(|it| is_gun(it));
        let can = least(guns, |it| {
            if Some(it.template) == hinted {
                f32::MIN
            } else {
                -it.harm_to(self.builder.can) / it.worth
            }
        })?;
        let is_guarded = |at: Vec2| {
            let near = structures(outlook)
                .filter(|it| is_gun(it.can) && it.at.distance(at) < outlook.cells(HAUL));
            near.count() >= outlook.strength().pick([1, 1, 2])
        };
        let places =
            self.centres().map(|it| it.at).chain([self.home]).filter(|&it| !is_guarded(it));
        let at = least(places, |it| -it.distance(self.home))?;
        self.first_step(Wish { can, spot: Spot::Guarding(at) }, DEEPEST)
    }
}
