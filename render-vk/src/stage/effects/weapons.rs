//! The keys of `Weapon` that only show something: `ProjectileExhaust` and `LaserName`.

use std::collections::BTreeMap;

use phalanx_content::{Diagnostics, Library, Params, Reader, TemplateSource};

use super::SystemId;
use super::names::Names;
use crate::frame::Color;
use crate::stage::values::Millis;

#[derive(Params)]
struct Weapon {
    projectile_object: Option<String>,
    projectile_exhaust: Option<SystemId>,
    laser_name: Option<String>,
}

/// The keys of a laser template's `W3DLaserDraw` and `LifetimeUpdate`.
#[derive(Params, Clone, Copy)]
pub(super) struct Laser {
    #[param(default = 1.0)]
    pub(super) inner_beam_width: f32,
    #[param(default = Color::WHITE)]
    pub(super) inner_color: Color,
    pub(super) outer_beam_width: f32,
    pub(super) outer_color: Color,
    #[param(via = Millis, default = 0.2)]
    pub(super) max_lifetime: f32,
}

#[derive(Default)]
pub(super) struct Weapons {
    /// Exhausts by their projectile. A snapshot does not tell which weapon fired a projectile, so
    /// the first by name decides.
    pub(super) exhausts: BTreeMap<String, SystemId>,
    /// Lasers by the name of their weapon.
    pub(super) lasers: BTreeMap<String, Laser>,
}

impl Weapons {
    pub(super) fn load(
        library: &Library,
        names: &mut Names,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut weapons = Self::default();
        let mut reader = Reader::new(diagnostics, names);
        for definition in library.definitions("Weapon") {
            let weapon: Weapon = reader.read_known(definition.entries());
            if let Some((projectile, system)) =
                weapon.projectile_object.zip(weapon.projectile_exhaust)
            {
                weapons.exhausts.entry(projectile).or_insert(system);
            }
            if let Some(laser) = weapon.laser_name.and_then(|name| library.template(&name)) {
                let laser = reader.read_known(&module_entries(laser));
                weapons.lasers.insert(definition.name().to_owned(), laser);
            }
        }
        weapons
    }
}

fn module_entries(template: &TemplateSource) -> Vec<phalanx_content::Entry> {
    template.modules().iter().flat_map(|module| module.entries()).cloned().collect()
}
