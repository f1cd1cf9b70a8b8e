//! The BODY and DAMAGE interfaces, and how a hit passes through them.

use phalanx_content::Interfaces;

use super::{Death, Deaths, Engine, Hit, Impact, Killed, Wound};
use crate::base::{DamageType, Filter, damage, stat, status};
use crate::object::{
    Class, ClassBuilder, Context, Damaged, Dispatcher, Healed, Hook, Implements, Interface, Module,
    Prefetch, Registry, Setup, Template, Visit,
};

/// BODY: decides what a hit does. If a template has several, the last one counts.
pub trait Body: Module {
    /// Applies a hit to a living object.
    fn take_hit(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact;
}

/// DAMAGE: hears of each hit that the body did not ignore.
pub trait Damage: Module {
    /// The types of hit that it hears of. The others cost it nothing.
    fn damage_types(&self) -> Filter<DamageType> {
        Filter::all()
    }

    /// Reacts to damage or healing.
    fn damaged(
        &self,
        state: &mut Self::State,
        own: Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    );
}

pub(crate) struct BodyInterface;

impl Interface for BodyInterface {
    type Call = Hit;
    type Answer = Impact;
    type Terms = ();
    const FLAGS: Interfaces = Interfaces::BODY;
}

impl<M: Body> Implements<BodyInterface, M> for Engine {
    fn terms(_: &M, _: &mut Setup<'_>) {}

    #[inline]
    fn call(
        module: &M,
        state: &mut M::State,
        own: M::Own<'_>,
        hit: &Hit,
        cx: &mut Context<'_>,
    ) -> Impact {
        module.take_hit(state, own, hit, cx)
    }
}

impl<M: Body> ClassBuilder<M> {
    /// Adds the BODY interface.
    pub fn body(self) -> Self {
        self.with(Class::add_interface::<Engine, BodyInterface, M>)
    }
}

pub(crate) struct DamageInterface;

impl Interface for DamageInterface {
    type Call = Wound;
    type Answer = ();
    type Terms = Filter<DamageType>;
    const FLAGS: Interfaces = Interfaces::DAMAGE;
}

impl<M: Damage> Implements<DamageInterface, M> for Engine {
    fn terms(module: &M, _: &mut Setup<'_>) -> Filter<DamageType> {
        module.damage_types()
    }

    #[inline]
    fn call(
        module: &M,
        state: &mut M::State,
        own: M::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        module.damaged(state, own, wound, cx);
    }
}

impl<M: Damage> ClassBuilder<M> {
    /// Adds the DAMAGE interface.
    pub fn damage(self) -> Self {
        self.with(Class::add_interface::<Engine, DamageInterface, M>)
    }
}

/// Runs BODY, DAMAGE and DIE in one visit. The dead ignore everything.
struct Hits {
    body: Option<Hook<BodyInterface>>,
    damage: Vec<(Hook<DamageInterface>, Filter<DamageType>)>,
    deaths: Deaths,
}

impl Dispatcher for Hits {
    type Message = Hit;
    const INSTEAD: &'static str = "implement `Body` or `Damage`";
    const PREFETCHES: bool = true;

    fn new(template: &Template) -> Option<Self> {
        let damage = template.hooks::<DamageInterface>().map(|(hook, types)| (hook, types.clone()));
        let body = template.hooks().next_back().map(|(hook, _)| hook);
        Some(Self { body, damage: damage.collect(), deaths: Deaths::of(template) })
    }

    fn dispatch(&self, hit: &Hit, object: &mut Visit<'_>) {
        if object.status().has(status::DEAD) || hit.amount.is_nan() {
            return;
        }
        if object.status().has(status::ENCLOSED) && !hit.reaches_inside() {
            return;
        }
        let may_differ = object.cx.world().may_be_modified(stat::DAMAGE_TAKEN);
        let modified = (may_differ && object.status().has(status::MODIFIED))
            .then(|| as_taken(hit, &object.cx));
        let hit = modified.as_ref().unwrap_or(hit);
        let impact = match self.body {
            Some(body) => object.call(body, hit),
            None if hit.fatal || hit.damage_type == damage::UNRESISTABLE => Impact::Killed(None),
            None => Impact::Ignored,
        };
        let (Hit { damage_type, source, team: source_team, .. }, world) = (*hit, object.cx.world());
        match impact {
            Impact::Ignored => return,
            Impact::Killed(None) => return self.deaths.kill(hit, object),
            Impact::Healed(amount) => object.cx.report(Healed { amount }),
            Impact::Damaged(amount) | Impact::Felled(amount) | Impact::Killed(Some(amount)) => {
                object.cx.report_with(|| Damaged {
                    amount,
                    damage_type,
                    source,
                    source_team,
                    source_template: hit.template_of_source(world),
                });
            }
        }
        for (hook, types) in &self.damage {
            if types.passes(damage_type) {
                object.call(*hook, &Wound { hit: *hit, impact });
            }
        }
        match impact {
            Impact::Killed(_) => self.deaths.kill(hit, object),
            Impact::Felled(_) => self.deaths.run_hooks(hit, true, object),
            _ => {}
        }
    }

    fn prefetch(&self, rows: &Prefetch<'_>) {
        self.body.iter().for_each(|&hook| rows.load(hook));
        self.damage.iter().for_each(|&(hook, _)| rows.load(hook));
    }
}

/// A hit after its target's `DAMAGE_TAKEN`.
fn as_taken(hit: &Hit, cx: &Context<'_>) -> Hit {
    let is_fixed = [damage::UNRESISTABLE, damage::HEALING].contains(&hit.damage_type);
    let taken = || cx.stats().get(stat::DAMAGE_TAKEN, hit.amount).max(0.0);
    Hit { amount: if hit.amount > 0.0 && !is_fixed { taken() } else { hit.amount }, ..*hit }
}

pub(super) fn register(registry: &mut Registry) {
    registry.order::<Hit>().message::<Death>().message::<Killed>().dispatcher::<Hits>("hit");
}
