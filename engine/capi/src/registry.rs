//! Registries: all that a game adds to the engine before content is loaded.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};

use phalanx_core::hosted::intern;
use phalanx_core::{Class, Registry};

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PHX_ERROR_UNSUPPORTED, PhxStatus, guard};
use crate::handles::{Handle, handle};
use crate::text::PhxText;

/// The module classes and other types that content can use.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxRegistry {
    id: u64,
}

handle!(PhxRegistry => Mutex<RegistryData>);

/// The standard classes: bodies, weapons, movement, building and the rest.
pub const PHX_WITH_STANDARD: u32 = 1;
/// The standard classes and the preset for Generals.
pub const PHX_WITH_GENERALS: u32 = 2;
/// Modules and descriptors in Lua.
pub const PHX_WITH_LUA: u32 = 4;

/// Makes a class once all the types that it names are registered.
pub(crate) type PendingClass = Arc<dyn Fn(&Registry) -> Outcome<Class> + Send + Sync>;

pub(crate) struct RegistryData {
    registry: Registry,
    pub(crate) classes: BTreeMap<String, PendingClass>,
}

impl RegistryData {
    pub(crate) fn finished(&self) -> Outcome<Registry> {
        let mut registry = self.registry.clone();
        for (name, class) in &self.classes {
            let class = class(&self.registry);
            registry.class(class.map_err(|it| it.about(format_args!("the class {name}")))?);
        }
        Ok(registry)
    }
}

impl PhxRegistry {
    pub(crate) fn change(self, change: impl FnOnce(&mut Registry)) -> Outcome {
        self.with(|data| {
            change(&mut data.registry);
            Ok(())
        })
    }
}

/// Lets a game's own Rust code add classes to a registry that its C code has made.
///
/// Call it from an `extern "C"` function of a crate that depends on this one. Built as a `cdylib` or
/// a `staticlib`, that crate is the whole library. `examples/own_classes.rs` is one.
pub fn extend(registry: PhxRegistry, add: impl FnOnce(&mut Registry)) -> PhxStatus {
    guard(|| registry.change(add))
}

/// Makes a registry with all that the command has: the standard classes, the preset, and Lua if the
/// library was built with it.
///
/// # Safety
/// `registry` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_create(
    registry: Option<&mut MaybeUninit<PhxRegistry>>,
) -> PhxStatus {
    let lua = if cfg!(feature = "lua") { PHX_WITH_LUA } else { 0 };
    // SAFETY: by the contract.
    unsafe { phx_registry_create_with(PHX_WITH_GENERALS | lua, registry) }
}

/// Makes a registry with the `PHX_WITH_` bits that are given. With 0 it has no class at all.
///
/// # Safety
/// `registry` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_create_with(
    contents: u32,
    registry: Option<&mut MaybeUninit<PhxRegistry>>,
) -> PhxStatus {
    let make = || {
        let mut registry = Registry::new();
        match contents & !PHX_WITH_LUA {
            0 => {}
            PHX_WITH_STANDARD => phalanx_rts::register_standard(&mut registry),
            2..=3 => phalanx_rts::register(&mut registry),
            _ => return Err(Failure::argument("a bit is no PHX_WITH_")),
        }
        match contents & PHX_WITH_LUA {
            0 => {}
            #[cfg(feature = "lua")]
            PHX_WITH_LUA => phalanx_script::register(&mut registry),
            _ => return Err(Failure::new(PHX_ERROR_UNSUPPORTED, "this library has no Lua")),
        }
        Ok(PhxRegistry::create(RegistryData { registry, classes: BTreeMap::new() }))
    };
    guard(|| put(registry, make))
}

/// States the version of the game's rules, for recordings and peers to compare.
///
/// # Safety
/// `name` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_set_rules(
    registry: PhxRegistry,
    name: PhxText,
    version: u32,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let name = unsafe { name.required("name") }?;
        registry.change(|it| _ = it.rules(name, version))
    })
}

/// Gives a reason for refusing an order its code, which `refused` events then carry.
///
/// # Safety
/// `code` and `reason` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_add_refusal(
    registry: PhxRegistry,
    code: PhxText,
    reason: PhxText,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let (code, reason) = unsafe { (code.required("code")?, reason.required("reason")?) };
        registry.change(|it| _ = it.refusals(&[(intern(code), intern(reason))]))
    })
}

/// Frees a registry. Content that it has loaded stays.
#[unsafe(no_mangle)]
pub extern "C" fn phx_registry_destroy(registry: PhxRegistry) -> PhxStatus {
    guard(|| registry.destroy())
}
