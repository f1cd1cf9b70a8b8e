//! The body of a template whose own is of a class that is not simulated.

use phalanx_content::Category;
use phalanx_core::prelude::*;

use super::active::ActiveBody;

/// A body of a class that is not simulated still has health, or its object could never die.
pub(super) fn stand_in_for_inert_body(setup: &mut Setup<'_>) {
    let is_body = |module: &&phalanx_core::ModuleInfo| {
        module.source().is_some_and(|source| source.category() == Category::Body)
    };
    let last = setup.modules().iter().rfind(is_body).filter(|body| !body.is_simulated());
    let Some(source) = last.and_then(|body| body.source()).cloned() else { return };
    if setup.dialect().reserved_class(source.class()).is_some() {
        let body = setup.read::<ActiveBody>(source.entries());
        setup.attach("Body", body);
    }
}
