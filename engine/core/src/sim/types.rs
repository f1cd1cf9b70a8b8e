//! What a simulation must know of the registered types, beyond what hooks need.

use std::any::Any;
use std::collections::BTreeMap;

use phalanx_ecs::plain::TypeKey;
use phalanx_ecs::{ModuleKind, Phase};

use super::{OrderType, Simulation, TemplateHook, WorldModuleTypes};
use crate::base::ObjectId;
use crate::object::Content;

pub(crate) type ApplyEffect = fn(&dyn Any, &mut Simulation);

/// A step of the engine's that runs in a phase, before the functions of world modules.
pub(crate) type EngineStep = (Phase, fn(&mut Simulation));

/// A function that sees the objects about to be removed, in no order, and may add to them.
pub(crate) type BeforeRemoval = fn(&mut Simulation, &mut Vec<ObjectId>);

/// This layer's part of a registry.
#[derive(Clone, Default)]
pub(crate) struct Registered {
    pub(crate) effects: Vec<(TypeKey, ApplyEffect)>,
    pub(crate) orders: Vec<(TypeKey, OrderType)>,
    pub(crate) world_modules: BTreeMap<&'static str, ModuleKind<Simulation>>,
    pub(crate) steps: Vec<EngineStep>,
    pub(crate) before_removal: Vec<BeforeRemoval>,
    pub(crate) after_template_change: Vec<TemplateHook>,
}

impl Registered {
    pub(crate) fn order(&self, id: TypeKey) -> Option<&OrderType> {
        find(&self.orders, id)
    }
}

fn find<T>(all: &[(TypeKey, T)], id: TypeKey) -> Option<&T> {
    all.iter().find(|(each, _)| *each == id).map(|(_, found)| found)
}

/// Adds an entry, or replaces the one with its key.
pub(super) fn set<T>(all: &mut Vec<(TypeKey, T)>, id: TypeKey, value: T) {
    all.retain(|(each, _)| *each != id);
    all.push((id, value));
}

/// The registered types for one content, with effects and orders by the number of their kind.
pub(crate) struct Types {
    pub(crate) effects: Vec<Option<ApplyEffect>>,
    pub(crate) orders: Vec<Option<OrderType>>,
    pub(crate) world_modules: WorldModuleTypes,
    pub(crate) steps: Vec<EngineStep>,
    pub(crate) before_removal: Vec<BeforeRemoval>,
    pub(crate) after_template_change: Vec<TemplateHook>,
}

impl Types {
    pub(crate) fn new(content: &Content) -> Self {
        let registered =
            content.registry.extensions.get::<Registered>().cloned().unwrap_or_default();
        let kinds = content.message_kinds().iter();
        Self {
            effects: kinds
                .clone()
                .map(|kind| find(&registered.effects, kind.id).copied())
                .collect(),
            orders: kinds.map(|kind| registered.order(kind.id).copied()).collect(),
            world_modules: WorldModuleTypes::of(content),
            steps: registered.steps,
            before_removal: registered.before_removal,
            after_template_change: registered.after_template_change,
        }
    }
}
