//! An object becomes one of another template, and keeps its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::State;

use super::{Effect, Order, Simulation, removal_hooks};
use crate::base::{Error, Flags, ObjectId, Status, Ticks, refusal, status};
use crate::object::{
    Context, Dispatcher, Event, OrderStep, OrderTicket, Registry, Setup, Template, TemplateId,
    Visit,
};

/// A message that turns a living object into one of another template, by the end of the tick. As an
/// order, it is for scripts and tests.
///
/// The object keeps its id. Each part and each module's state carries over if the new template has
/// one of the same name, as in a save, and a module's name is its tag with its class. The modules
/// that are new to it run CREATE, and then all hear [`TemplateChanged`].
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let mut registry = Registry::new();
/// registry.template("Pupa", |setup| setup.set_part(Health { current: 8.0, max: 10.0 }));
/// registry.template("Moth", |setup| setup.set_part(Health::full(50.0)));
/// let mut sim = Simulation::new(registry.load(&[]), Settings::default())?;
/// let insect = sim.spawn(Spawn::new(sim.content().find("Pupa").unwrap(), Vec3::ZERO))?;
///
/// sim.change_template(insect, sim.content().find("Moth").unwrap())?;
/// assert_eq!(sim.template_of(insect).unwrap().name(), "Moth");
/// assert_eq!(sim.get(insect), Some(&Health { current: 40.0, max: 50.0 }));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Become {
    /// The new template.
    pub template: TemplateId,
}

impl Order for Become {
    const FOR_PLAYERS: bool = false;
    const AS_MESSAGE: bool = true;
}

/// The object has changed template. Its modules can hear this.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "became")]
#[non_exhaustive]
pub struct TemplateChanged {
    /// The template that it had.
    pub from: TemplateId,
}

impl Event for TemplateChanged {
    const HEARD: bool = true;
}

/// What [`Created`](crate::Created) is to a new object, this is to one that has changed template.
/// A [`Dispatcher`] that takes it sets up the modules that the object has not
/// [inherited](Template::inherits).
#[derive(State, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recreated {
    /// The template that it had.
    pub from: TemplateId,
}

#[derive(State, Clone, Copy)]
struct ChangeTemplate(ObjectId, TemplateId);

impl Effect for ChangeTemplate {
    fn apply(&self, simulation: &mut Simulation) {
        if let Err(error) = simulation.change_template(self.0, self.1) {
            simulation.fail(error);
        }
    }
}

struct Becoming;

impl Dispatcher for Becoming {
    type Message = Become;
    const INSTEAD: &'static str = "hear `TemplateChanged`";

    fn new(_: &Template) -> Option<Self> {
        Some(Self)
    }

    fn dispatch(&self, message: &Become, object: &mut Visit<'_>) {
        object.cx.change_template(message.template);
    }
}

impl Context<'_> {
    /// Has this object [become](Become) one of another template.
    pub fn change_template(&mut self, template: TemplateId) {
        self.defer(ChangeTemplate(self.id(), template));
    }
}

/// It is given the object, and its other template.
pub(crate) type TemplateHook = fn(&mut Simulation, ObjectId, &Template);

#[derive(Clone, Default)]
struct TemplateHooks {
    before: Vec<TemplateHook>,
    after: Vec<TemplateHook>,
}

impl Setup<'_> {
    /// Has a function called for an object that is about to leave this template, with the new one.
    /// The calls are serial and in id order.
    pub fn before_template_change(&mut self, hook: fn(&mut Simulation, ObjectId, &Template)) {
        self.extensions.entry::<TemplateHooks>().before.push(hook);
    }

    /// Has a function called for an object that has just come to this template, with the old one.
    /// None of its modules has run yet.
    pub fn after_template_change(&mut self, hook: fn(&mut Simulation, ObjectId, &Template)) {
        self.extensions.entry::<TemplateHooks>().after.push(hook);
    }
}

impl Simulation {
    /// Has an object [become](Become) one of another template. Nothing happens to one that is
    /// dead or gone, or that has the template already. Of two changes in a tick, the later counts.
    pub fn change_template(&mut self, id: ObjectId, template: TemplateId) -> Result<(), Error> {
        self.content().template(template).ok_or(Error::Invalid("template"))?;
        let template = self.content().variation(template, &mut self.random(id.to_bits()));
        self.change(|sim| _ = sim.template_changes.insert(id, template))
    }

    pub(super) fn change_templates(&mut self) {
        let (content, mut changes) = (Arc::clone(self.content()), Vec::new());
        for (id, new) in std::mem::take(&mut self.template_changes) {
            let is_alive =
                |flags: &Flags<Status>| !flags.has_any(&[status::DEAD, status::REMOVED].into());
            let old = self.template_of(id).map(Template::id).filter(|&old| old != new);
            if let Some(old) = old.filter(|_| self.get(id).is_some_and(is_alive)) {
                let [old, new] = [old, new].map(|each| &content.templates[each.index()]);
                self.leave_template(id, old, new);
                changes.push((id, old, new));
            }
        }
        // Mail is addressed to rows, so none may be under way while they move.
        self.remove_marked();
        changes.retain(|&(id, ..)| self.template_of(id).is_some());
        let mut pairings = BTreeMap::new();
        for &(id, old, new) in &changes {
            let kept =
                pairings.entry((old.id(), new.id())).or_insert_with(|| kept_columns(old, new));
            if let Err(error) = self.move_row(id, old, new, kept) {
                return self.fail(error);
            }
        }
        self.publish();
        changes.into_iter().for_each(|(id, old, new)| self.enter_template(id, old, new));
    }

    /// Changes that set each other off without end go on in the next tick.
    pub(super) fn postpone_template_changes(&mut self) {
        if self.template_changes.is_empty() {
            return;
        }
        for (id, template) in std::mem::take(&mut self.template_changes) {
            let (world, lane) = self.serial();
            let stamp = lane.stamp(world.pass(), 0);
            lane.defer(world, stamp, Ticks(0), ChangeTemplate(id, template));
        }
        self.flush_lanes();
    }

    fn leave_template(&mut self, id: ObjectId, old: &Template, new: &Template) {
        let hooks = old.extensions.get::<TemplateHooks>().into_iter().flat_map(|it| &it.before);
        hooks.for_each(|hook| hook(self, id, new));
        let is_dropped = |key: u64| new.slots.iter().all(|slot| slot.key != key);
        let hooks = removal_hooks(old).iter().filter(|(module, _)| module.is_some_and(is_dropped));
        hooks.for_each(|(_, hook)| hook(self, id));

        let content = Arc::clone(self.content());
        let dropped = old.slots.iter().filter(|slot| !new.has_module_like(slot));
        let classes = dropped.filter_map(|slot| content.class(&slot.class));
        classes.flat_map(|class| &class.leavings).for_each(|leave| leave(self, id));
        if self.loses_its_order(id, old, new) {
            let failed = OrderStep::Failed(content.code_of(refusal::TEMPLATE_CHANGED));
            self.replace_order(id, failed, OrderTicket::default());
            self.get_mut::<Flags<Status>>(id).into_iter().for_each(|it| it.remove(status::BUSY));
            self.lanes[0].idle.push(id);
        }
    }

    /// Whether a module that takes the object's current order does not carry over. An order that no
    /// module takes by itself, such as a cast, is lost with any module that takes orders.
    fn loses_its_order(&self, id: ObjectId, old: &Template, new: &Template) -> bool {
        let key = self.get(id).map_or(0, |&crate::object::CurrentOrder(ticket)| ticket.key);
        let orders = self.content().message_kinds().iter().zip(&self.types.orders);
        let takers = |wanted: Option<u32>| {
            let is_wanted = move |each: u32| wanted.is_none_or(|key| key == each);
            let orders =
                orders.clone().filter(move |(_, it)| it.is_some_and(|it| is_wanted(it.key)));
            let topics: Vec<_> = orders.map(|(kind, _)| kind.id).collect();
            let hooks = old.hooks.iter().filter(move |hook| topics.contains(&hook.topic));
            hooks.map(|hook| &old.slots[usize::from(hook.id.slot)])
        };
        self.get::<Flags<Status>>(id).is_some_and(|flags| flags.has(status::BUSY))
            && takers(takers(Some(key)).next().map(|_| key)).any(|slot| !new.has_module_like(slot))
    }

    fn move_row(
        &mut self,
        id: ObjectId,
        old: &Template,
        new: &Template,
        kept: &[(usize, usize)],
    ) -> Result<(), Error> {
        let table = self.table_for(new)?;
        let gap = self.store.move_row(id, table, kept)?;
        let [left, rows] = [gap.table, table].map(|each| self.store.tables()[each.index()].len());
        self.scene.directory.close_gap(gap, left);
        self.scene.directory.replace_rows(table, new, rows - 1..rows);
        let layouts = [&*old.layout, &*new.layout];
        new.carry_overs.iter().for_each(|carry| carry(&mut self.store, id, layouts));
        Ok(())
    }

    fn enter_template(&mut self, id: ObjectId, old: &Template, new: &Template) {
        let (types, from) = (Arc::clone(&self.types), old.id());
        self.post(id, Recreated { from });
        let (world, lane) = self.serial();
        lane.report(world, 0, id, || TemplateChanged { from });
        let own = new.extensions.get::<TemplateHooks>().into_iter().flat_map(|it| &it.after);
        types.after_template_change.iter().chain(own).for_each(|hook| hook(self, id, old));
    }
}

/// Pairs the columns of two templates that have the same names.
fn kept_columns(old: &Template, new: &Template) -> Vec<(usize, usize)> {
    let place = |(from, name)| Some((from, new.columns().position(|each| each == name)?));
    old.columns().enumerate().filter_map(place).collect()
}

pub(super) fn register(registry: &mut Registry) {
    registry.order::<Become>().effect::<ChangeTemplate>().event::<TemplateChanged>();
    registry.dispatcher::<Becoming>("become");
}
