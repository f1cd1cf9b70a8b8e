//! A running world: the tick, and all that serial code can do to it.

mod access;
mod checkpoint;
mod contacts;
mod delivery;
mod effect;
mod hash;
mod hook_orders;
mod input;
mod journal;
mod named_orders;
mod obeying;
mod order;
mod order_form;
mod order_outcomes;
mod order_queue;
mod passes;
mod postponed;
mod profile;
mod publishing;
mod settings;
mod simulation;
mod sorting;
mod spawning;
mod sweep;
mod template_change;
mod tick;
mod types;
mod veto;
mod wakes;
mod warnings;
mod wire;
mod world_modules;

pub use self::checkpoint::Checkpoint;
pub(crate) use self::checkpoint::{Basics, Tally};
use self::delivery::BURST;
pub use self::effect::Effect;
pub(crate) use self::journal::Subject;
use self::journal::{EventFilter, Journal};
pub use self::named_orders::{NamedOrder, OrderError, OrderInfo};
pub use self::order::{Command, Obey, Order, OrderDispatcher, OrderTerms};
use self::order::{OrderType, Ordered};
pub use self::order_form::{ArgumentKind, OrderArgument, OrderForm};
use self::order_outcomes::Decision;
use self::order_queue::forward;
pub(crate) use self::passes::WORTH_SHARING;
use self::passes::{message_of, shuffle};
pub use self::profile::{ModuleProfile, Profile, Tracer};
pub use self::settings::Settings;
use self::simulation::Buffers;
pub(crate) use self::simulation::Probes;
pub use self::simulation::Simulation;
use self::sorting::SortSpace;
use self::template_change::TemplateHook;
pub use self::template_change::{Become, Recreated, TemplateChanged};
pub(crate) use self::tick::BETWEEN_TICKS;
pub(crate) use self::types::Registered;
use self::types::{ApplyEffect, Types};
pub use self::veto::{Proposal, Veto};
use self::wakes::{Earliest, ListDue, RowList};
use self::warnings::{WarningHandler, warn_on_standard_error};
use self::world_modules::removal_hooks;
pub(crate) use self::world_modules::{WorldModuleTypes, requested_modules, stored_bytes};

pub(crate) fn register(registry: &mut crate::object::Registry) {
    template_change::register(registry.effect::<Decision>());
}
