//! The dialect of SAGE, the engine of Generals and Zero Hour: what it calls things, where it keeps
//! them, and how its templates inherit.

mod blocks;
mod classes;
mod defaults;
mod files;
mod object_keys;

use phalanx_core::Registry;

/// Has a registry read content as SAGE does.
pub(crate) fn register(registry: &mut Registry) {
    let dialect = registry.dialect_mut();
    blocks::add(dialect);
    classes::add(dialect);
    dialect
        .object_keys(object_keys::OBJECT_KEYS)
        .folder_layout(files::GAME_FOLDER)
        .default_template(defaults::DEFAULT_THING)
        .reskin("ObjectReskin")
        .replaced_together("WeaponSet ArmorSet");
}
