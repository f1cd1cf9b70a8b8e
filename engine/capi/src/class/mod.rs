//! Module classes that are written in C.

mod calling;
mod chunk;
mod description;
mod install;
mod module;
mod params;
mod plan;

use std::sync::Arc;

use self::description::PhxClass;
use self::module::Foreign;
use self::plan::Plan;
use crate::boundary::{PhxStatus, guard};
use crate::extensible::read;
use crate::handles::Handle;
use crate::registry::PhxRegistry;

/// Adds a module class, for content that is loaded from now on. The types that it names need only be
/// registered by then.
///
/// # Safety
/// `module_class` is valid, and its hooks can be called for as long as the class is in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_add_class(
    registry: PhxRegistry,
    module_class: *const PhxClass,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let plan = Arc::new(unsafe { Plan::new(&read(module_class)?) }?);
        registry.with(|data| {
            let name = plan.name.clone();
            data.classes.insert(name, Arc::new(move |registry| Foreign::class(&plan, registry)));
            Ok(())
        })
    })
}
