//! The rules for what takes part in searches, and for what should have a body.

use phalanx_content::Diagnostic;
use phalanx_core::prelude::*;

use crate::model::{kind, status};

/// Debris and hulks can be neither hit nor touched, so searches need not know of them.
pub(super) fn set_presence(setup: &mut Setup<'_>) {
    let is_obstacle = setup.is(kind::IMMOBILE) || setup.is(kind::STRUCTURE);
    let is_unit = [kind::INFANTRY, kind::VEHICLE, kind::AIRCRAFT, kind::SELECTABLE]
        .iter()
        .any(|&kind| setup.is(kind));
    let is_solid = (is_obstacle || is_unit) && !setup.is(kind::NO_COLLIDE);
    if setup.part::<Health>().is_none() && !is_solid && !setup.collides() {
        setup.leave_grid();
    }
    if setup.is(kind::PROJECTILE) {
        setup.add_flag(status::NO_COLLISIONS);
    }
}

pub(super) fn warn_of_missing_body(setup: &mut Setup<'_>) {
    let matters = [kind::SELECTABLE, kind::INFANTRY, kind::VEHICLE, kind::AIRCRAFT];
    let mut sources =
        setup.modules().iter().filter(|each| !each.is_simulated()).filter_map(|each| each.source());
    let has_inert_body = sources.any(|source| source.category() == phalanx_content::Category::Body);
    if setup.part::<Health>().is_none()
        && !has_inert_body
        && matters.iter().any(|&kind| setup.is(kind))
    {
        let warning =
            Diagnostic::warning(format!("`{}` has no body, so it cannot be damaged", setup.name()));
        setup.diagnose(warning.help("give it a `Body = ActiveBody` with a `MaxHealth`"));
    }
}
