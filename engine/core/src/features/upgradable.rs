//! The UPGRADE interface, and the messages that fire it.

use phalanx_content::Interfaces;
use phalanx_ecs::Column;

use super::{Engine, Grant, GrantToTeam, Reconsider, Revoke, Trigger};
use crate::base::{Flags, Id, Scope, Upgrade, status};
use crate::object::{
    Class, ClassBuilder, Context, Created, Dispatcher, Hook, Implements, Interface, Module,
    ModuleColumn, Registry, Setup, Template, Upgraded, Visit,
};
use crate::sim::Recreated;

/// UPGRADE: runs once, when its trigger is met.
pub trait Upgradable: Module {
    /// What fires it.
    fn trigger(&self) -> &Trigger;

    /// Whether it fires at creation, whatever the trigger says.
    fn starts_active(&self) -> bool {
        false
    }

    /// Whether it fires again when it carries over to a [new template](crate::Become), because its
    /// effect does not. One that adds to the most health must, and one that makes an object must not.
    fn fires_in_each_template(&self) -> bool {
        false
    }

    /// Takes effect.
    fn upgrade(&self, state: &mut Self::State, own: Self::Own<'_>, cx: &mut Context<'_>);
}

#[derive(Clone)]
pub(crate) struct UpgradeTerms {
    trigger: Trigger,
    starts_active: bool,
    fires_in_each_template: bool,
    fired: ModuleColumn<bool>,
}

pub(crate) struct UpgradeInterface;

impl Interface for UpgradeInterface {
    type Call = ();
    type Answer = ();
    type Terms = UpgradeTerms;
    const FLAGS: Interfaces = Interfaces::UPGRADE;
}

impl<M: Upgradable> Implements<UpgradeInterface, M> for Engine {
    fn terms(module: &M, setup: &mut Setup<'_>) -> UpgradeTerms {
        let terms = UpgradeTerms::new(module.trigger(), module.starts_active(), setup);
        UpgradeTerms { fires_in_each_template: module.fires_in_each_template(), ..terms }
    }

    fn call(module: &M, state: &mut M::State, own: M::Own<'_>, (): &(), cx: &mut Context<'_>) {
        module.upgrade(state, own, cx);
    }
}

impl<M: Upgradable> ClassBuilder<M> {
    /// Adds the UPGRADE interface.
    pub fn upgrade(self) -> Self {
        self.with(Class::add_interface::<Engine, UpgradeInterface, M>)
    }
}

impl UpgradeTerms {
    fn new(trigger: &Trigger, starts_active: bool, setup: &mut Setup<'_>) -> Self {
        let fired = setup.module_column("fired", false);
        Setup::require_part::<Flags<Upgrade>>(setup);
        Self { trigger: trigger.clone(), starts_active, fires_in_each_template: false, fired }
    }
}

/// Whether an upgrade is a trigger of one of a template's modules.
pub(super) fn is_triggered(template: &Template, upgrade: Id<Upgrade>) -> bool {
    let mut triggers =
        template.hooks::<UpgradeInterface>().flat_map(|(_, it)| it.trigger.triggers());
    triggers.any(|trigger| trigger == upgrade)
}

/// The UPGRADE modules of one template.
struct Upgrades {
    hooks: Vec<(Hook<UpgradeInterface>, UpgradeTerms)>,
    /// The upgrades that each object holds, if it can hold any.
    held: Option<Column<Flags<Upgrade>>>,
}

impl Upgrades {
    fn of(template: &Template) -> Self {
        let hooks = template.hooks::<UpgradeInterface>().map(|(hook, terms)| (hook, terms.clone()));
        Self { hooks: hooks.collect(), held: template.layout.find() }
    }

    fn if_any(self) -> Option<Self> {
        (!self.hooks.is_empty()).then_some(self)
    }

    fn grant(&self, &Grant(upgrade): &Grant, object: &mut Visit<'_>) {
        match (object.cx.content().definition(upgrade).map(|each| each.scope), self.held) {
            (Some(Scope::Player), _) => {
                object.cx.defer(GrantToTeam { team: object.cx.team(), upgrade })
            }
            (Some(Scope::Object), Some(held)) => {
                object.cell(held).insert(upgrade);
                self.fire(object);
            }
            _ => {}
        }
    }

    /// Fires the modules whose triggers are met, all judged by what is held at the start.
    fn fire(&self, object: &mut Visit<'_>) {
        let Some(held) = self.held else { return };
        let building = object.status().has(status::UNDER_CONSTRUCTION);
        let own = object.cell(held).clone();
        let owners = object.cx.world().teams().get(object.cx.team()).upgrades();
        for (hook, terms) in &self.hooks {
            let met = terms.starts_active || (!building && terms.trigger.is_met(&own, owners));
            if !met || *object.value(terms.fired) {
                continue;
            }
            terms.trigger.removes_upgrades.iter().for_each(|upgrade| self.take(upgrade, object));
            *object.value(terms.fired) = true;
            let tag = &object.cx.template().slots[usize::from(hook.0.slot)].tag;
            object.cx.report_with(|| Upgraded { tag: tag.to_string() });
            object.call(*hook, &());
        }
    }

    fn take(&self, upgrade: Id<Upgrade>, object: &mut Visit<'_>) {
        let Some(held) = self.held else { return };
        object.cell(held).remove(upgrade);
        for (_, terms) in self.hooks.iter().filter(|(_, terms)| !terms.starts_active) {
            *object.value(terms.fired) &= !terms.trigger.triggers().any(|it| it == upgrade);
        }
    }
}

/// Declares a dispatcher that hands one type of message to [`Upgrades`].
macro_rules! dispatcher {
    ($name:ident, $message:ty, $keep:expr, $dispatch:expr) => {
        struct $name(Upgrades);

        impl Dispatcher for $name {
            type Message = $message;
            const INSTEAD: &'static str = "implement `Upgradable`";

            fn new(template: &Template) -> Option<Self> {
                $keep(Upgrades::of(template)).map(Self)
            }

            fn dispatch(&self, message: &$message, object: &mut Visit<'_>) {
                let dispatch: fn(&Upgrades, &$message, &mut Visit<'_>) = $dispatch;
                dispatch(&self.0, message, object);
            }
        }
    };
}

dispatcher!(AtStart, Created, Upgrades::if_any, |all, _, object| all.fire(object));
dispatcher!(AfterChange, Recreated, Upgrades::if_any, |all, _, object| {
    let again = all.hooks.iter().filter(|(_, terms)| terms.fires_in_each_template);
    again.for_each(|(_, terms)| *object.value(terms.fired) = false);
    all.fire(object);
});
dispatcher!(Reconsidering, Reconsider, Upgrades::if_any, |all, _, object| all.fire(object));
dispatcher!(Granting, Grant, Some, Upgrades::grant);
dispatcher!(Revoking, Revoke, Some, |all, revoke, object| all.take(revoke.0, object));

pub(super) fn register(registry: &mut Registry) {
    registry.definitions::<Upgrade>().order::<Grant>().effect::<GrantToTeam>();
    registry.dispatcher::<AtStart>("upgrade at start").after("create");
    registry.dispatcher::<AfterChange>("upgrade after change").after("recreate");
    registry.dispatcher::<Reconsidering>("reconsider");
    registry.dispatcher::<Granting>("grant");
    registry.dispatcher::<Revoking>("revoke");
    registry.inert_readers.push(|setup, entries| drop(setup.read::<Trigger>(entries)));
}
