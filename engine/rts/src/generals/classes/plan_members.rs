//! What battle plans do to their buildings and their members.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use crate::model::{HealthChange, SetTimedFlag, TimedFlag, bonus, serial, stat, status};

pub(super) const BOMBARDMENT: u8 = 1;
pub(super) const HOLD_THE_LINE: u8 = 2;
pub(super) const SEARCH_AND_DESTROY: u8 = 3;

/// A new member has its plans within this many ticks.
const PERIOD: u32 = 8;

/// At strength 1 the first stops all damage, and the others double their stat.
const ARMOR: &str = "BATTLEPLAN_ARMOR";
const SIGHT: &str = "BATTLEPLAN_SIGHT";
const CENTER_SIGHT: &str = "BATTLEPLAN_CENTER_SIGHT";
const CENTER_HEALTH: &str = "BATTLEPLAN_CENTER_HEALTH";

/// It is also a facet of the building.
#[derive(Params, Clone)]
pub(super) struct PlanTerms {
    /// A member has one of these.
    valid_member_kind_of: Flags<Kind>,
    /// It has none of these.
    invalid_member_kind_of: Flags<Kind>,
    /// For how long members are disabled when a plan is given up for another.
    battle_plan_change_paralyze_time: Ticks,
    /// What HoldTheLine multiplies the damage to members by.
    #[param(default = 1.0, range = 0.0..=1e3)]
    hold_the_line_plan_armor_damage_scalar: f32,
    /// What SearchAndDestroy multiplies their sight by.
    #[param(default = 1.0, range = 0.0..=1e3)]
    search_and_destroy_plan_sight_range_scalar: f32,
    /// What it multiplies the building's by.
    #[param(default = 1.0, range = 0.0..=1e3)]
    strategy_center_search_and_destroy_sight_range_scalar: f32,
    /// What HoldTheLine multiplies the building's maximum health by.
    #[param(default = 1.0, range = 0.01..=1e3)]
    strategy_center_hold_the_line_max_health_scalar: f32,
    /// What becomes of its current health. The default is PRESERVE_RATIO.
    #[param(default = HealthChange::PreserveRatio)]
    strategy_center_hold_the_line_max_health_change_type: HealthChange,
}

impl PlanTerms {
    fn includes(&self, template: &Template) -> bool {
        template.part::<Flags<Kind>>().is_some_and(|it| {
            it.has_any(&self.valid_member_kind_of) && !it.has_any(&self.invalid_member_kind_of)
        })
    }
}

#[derive(State, Clone, Default)]
struct BattlePlans {
    /// The plan of each building that has one.
    centers: BTreeMap<ObjectId, u8>,
    /// For each member, a bit for each plan that it has.
    members: BTreeMap<ObjectId, u8>,
}

impl WorldModule<Simulation> for BattlePlans {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("battle plans", Phase::PostAsync, Self::keep_up);
    }
}

impl BattlePlans {
    /// Templates take turns, unless a building has gone.
    fn keep_up(&mut self, simulation: &mut Simulation) {
        let (count, turn) = (self.centers.len(), simulation.tick().0 % PERIOD);
        self.centers.retain(|&id, _| serial::living_owner(simulation, id).is_some());
        if turn == 0 {
            self.members.retain(|&id, _| simulation.template_of(id).is_some());
        }
        let is_for_all = self.centers.len() < count;
        if is_for_all || !(self.centers.is_empty() && self.members.is_empty()) {
            self.hand_out(
                |template| is_for_all || template.index() as u32 % PERIOD == turn,
                simulation,
            );
        }
    }

    /// Gives the objects of some templates the plans that are their due, and takes the others away.
    fn hand_out(&mut self, is_wanted: impl Fn(TemplateId) -> bool, simulation: &mut Simulation) {
        let content = simulation.content().clone();
        let terms_of =
            |id| content.template(simulation.template_of(id)?.id())?.facet::<PlanTerms>();
        let plans: Vec<_> = self
            .centers
            .iter()
            .filter_map(|(&id, &plan)| Some((*simulation.get::<Team>(id)?, plan, terms_of(id)?)))
            .collect();
        let templates: Vec<_> =
            simulation.spawned_templates().map(Template::id).filter(|&it| is_wanted(it)).collect();
        for template in templates.into_iter().filter_map(|id| content.template(id)) {
            for id in simulation.objects_of(template.id()) {
                let (owner, held) = (
                    simulation.get::<Team>(id).copied(),
                    self.members.get(&id).copied().unwrap_or(0),
                );
                let mut now = 0;
                for plan in [BOMBARDMENT, HOLD_THE_LINE, SEARCH_AND_DESTROY] {
                    let due = plans
                        .iter()
                        .find(|it| Some(it.0) == owner && it.1 == plan && it.2.includes(template));
                    now |= u8::from(due.is_some()) << plan;
                    if (now ^ held) >> plan & 1 == 1 {
                        equip_member(simulation, id, plan, due.map(|it| it.2));
                    }
                }
                match now {
                    _ if now == held => {}
                    0 => _ = self.members.remove(&id),
                    _ => _ = self.members.insert(id, now),
                }
            }
        }
    }
}

/// Gives a modifier at a strength, or takes it away.
fn switch(
    simulation: &mut Simulation,
    id: ObjectId,
    modifier: Option<Id<Modifier>>,
    strength: Option<f32>,
) {
    let Some(modifier) = modifier else { return };
    match strength {
        Some(strength) => {
            simulation.modify(id, Modify::new(modifier).for_good().with_strength(strength)).ok()
        }
        None => simulation.unmodify(id, modifier).ok(),
    };
}

/// Without terms, the member loses the plan.
fn equip_member(simulation: &mut Simulation, id: ObjectId, plan: u8, terms: Option<&PlanTerms>) {
    let find = |name| simulation.content().find(name);
    let (bonus, extra, strength) = match plan {
        BOMBARDMENT => (bonus::BATTLEPLAN_BOMBARDMENT, None, None),
        HOLD_THE_LINE => (
            bonus::BATTLEPLAN_HOLDTHELINE,
            find(ARMOR),
            terms.map(|it| 1.0 - it.hold_the_line_plan_armor_damage_scalar),
        ),
        _ => (
            bonus::BATTLEPLAN_SEARCHANDDESTROY,
            find(SIGHT),
            terms.map(|it| it.search_and_destroy_plan_sight_range_scalar - 1.0),
        ),
    };
    switch(simulation, id, Some(bonus), terms.map(|_| 1.0));
    switch(simulation, id, extra, strength);
}

/// An effect that starts a building's plan. With 0 it ends it, and paralyses the members.
#[derive(State, Clone)]
pub(super) struct SetPlan {
    pub(super) center: ObjectId,
    pub(super) plan: u8,
}

impl Effect for SetPlan {
    fn apply(&self, simulation: &mut Simulation) {
        self.carry_out(simulation);
    }
}

impl SetPlan {
    fn carry_out(&self, simulation: &mut Simulation) -> Option<()> {
        let (Self { center, plan }, content) = (self.clone(), simulation.content().clone());
        let terms = content.template(simulation.template_of(center)?.id())?.facet::<PlanTerms>()?;
        let team = serial::living_owner(simulation, center)?;

        let before = simulation.get::<Health>(center).copied();
        let health = (plan == HOLD_THE_LINE)
            .then_some(terms.strategy_center_hold_the_line_max_health_scalar - 1.0);
        let sight = (plan == SEARCH_AND_DESTROY)
            .then_some(terms.strategy_center_search_and_destroy_sight_range_scalar - 1.0);
        switch(simulation, center, content.find(CENTER_HEALTH), health);
        switch(simulation, center, content.find(CENTER_SIGHT), sight);
        if let Some((before, now)) = before
            .zip(simulation.get_mut::<Health>(center))
            .filter(|(before, now)| before.max != now.max)
        {
            *now =
                terms.strategy_center_hold_the_line_max_health_change_type.apply(before, now.max);
        }

        let mut plans = std::mem::take(simulation.modules_mut().request::<BattlePlans>().ok()?);
        plans.centers.insert(center, plan);
        plans.centers.retain(|_, plan| *plan != 0);
        plans.hand_out(|_| true, simulation);
        *simulation.modules_mut().get_mut()? = plans;

        let (flag, lasts) =
            (TimedFlag::Status(status::PARALYZED), terms.battle_plan_change_paralyze_time);
        for object in serial::owned(simulation, team, |it| plan == 0 && terms.includes(it)) {
            SetTimedFlag { object, flag, lasts }.apply(simulation);
        }
        Some(())
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.effect::<SetPlan>().world_module::<BattlePlans>();
    for (name, stat, factor) in [
        (ARMOR, stat::DAMAGE_TAKEN, 0.0),
        (SIGHT, stat::VISION, 2.0),
        (CENTER_SIGHT, stat::VISION, 2.0),
        (CENTER_HEALTH, stat::MAX_HEALTH, 2.0),
    ] {
        registry.define(name, Modifier::default().times(stat, factor));
    }
}
