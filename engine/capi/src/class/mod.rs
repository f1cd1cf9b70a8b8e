//! Module classes that are written in C.

mod context;
pub(crate) mod fields;
mod module;
mod params;

use std::ffi::c_void;
use std::sync::Arc;

use self::context::PhxContext;
use self::fields::{PhxField, Structure, Type};
use self::module::Foreign;
use crate::arguments::{User, array};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::content::PhxRegistry;
use crate::extensible::{extensible, read};
use crate::handles::Handle;
use crate::objects::PhxId;
use crate::teams::PhxTeam;
use crate::text::PhxText;

/// Up to 256 objects of one template. Which objects share a chunk is an accident, so a row's result
/// must not depend on the other rows. All of it lasts until the callback returns.
#[repr(C)]
pub struct PhxChunk {
    /// Its sizeof. Later releases may add to its end.
    pub size: u32,
    /// The tick being run.
    pub tick: u32,
    /// For the `phx_context_` functions, on this thread.
    pub context: PhxContext,
    /// The class's `user`.
    pub user: *mut c_void,
    /// The parameters that content gives this module.
    pub params: *const c_void,
    /// How many rows each array has.
    pub count: usize,
    /// The state struct of each row, to change.
    pub states: *mut c_void,
    /// x, y and z for each row, to change.
    pub positions: *mut f32,
    /// x and y of a unit vector for each row, to change.
    pub headings: *mut f32,
    /// The objects.
    pub ids: *const PhxId,
    /// Their owners.
    pub teams: *const PhxTeam,
    /// Their `PHX_MARK_` bits.
    pub marks: *const u8,
    /// The health of each, or null without a body.
    pub health: *const f32,
    /// For `damaged` and `die`: who dealt the hit, or `PHX_NO_OBJECT`.
    pub source: PhxId,
    /// For `damaged` and `die`: the amount of the hit, before armor.
    pub amount: f32,
}

/// Works on a chunk, on any thread and beside other chunks. It must not throw. Anything but 0 stops
/// the simulation with an error that names the class.
pub type PhxHook = Option<unsafe extern "C" fn(chunk: *const PhxChunk) -> i32>;

/// A module class, which content declares by name. Any hook may be null.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxClass {
    /// Its sizeof.
    pub size: u32,
    /// Its name in content. It replaces a class of the same name.
    pub name: PhxText,
    /// Passed to the hooks. It must outlast all simulations of the class, and hold no state.
    pub user: *mut c_void,
    /// The sizeof the parameter struct.
    pub params_size: usize,
    /// A parameter struct with the value of each key that content leaves out, or null for zeros.
    pub default_params: *const c_void,
    /// Its members, each named after its key in content.
    pub params: *const PhxField,
    /// How many there are.
    pub param_count: usize,
    /// The sizeof the state struct, which each object has one of.
    pub state_size: usize,
    /// Its members, which are hashed and saved by name and take at most 256 bytes. Ids start as
    /// `PHX_NO_OBJECT` and the rest as zero. A member that is not listed is zero in every call.
    pub state: *const PhxField,
    /// How many there are.
    pub state_count: usize,
    /// Runs once for each new object.
    pub create: PhxHook,
    /// Runs in every tick on all rows, dead and disabled ones included.
    pub update: PhxHook,
    /// Runs for each hit that the body does not ignore, healing included.
    pub damaged: PhxHook,
    /// Runs as an object dies. The corpse then stays until some module removes it.
    pub die: PhxHook,
}

extensible!(
    PhxClass: name, user, params_size, default_params, params, param_count, state_size, state,
    state_count, create, update, damaged, die
);

/// A class once it is checked.
struct CheckedClass {
    user: User,
    params: Structure,
    default_params: params::Params,
    state: Structure,
    create: PhxHook,
    update: PhxHook,
    damaged: PhxHook,
    die: PhxHook,
}

/// Adds a module class, for content that is loaded from now on.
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
        let class = unsafe { read(module_class) }?;
        // SAFETY: the contract covers the pointers in the struct.
        let (name, plan) =
            unsafe { (class.name.required("class's name")?, Arc::new(class.plan()?)) };
        let class = match plan.state.words() {
            0..=4 => Foreign::<4>::class(name, plan),
            5..=16 => Foreign::<16>::class(name, plan),
            17..=64 => Foreign::<64>::class(name, plan),
            _ => return Err(Failure::argument("the state takes more than 256 bytes")),
        };
        registry.with(|registry| {
            registry.class(class);
            Ok(())
        })
    })
}

impl PhxClass {
    /// # Safety
    /// Its pointers are valid, and its hooks can be called for as long as the plan lasts.
    unsafe fn plan(&self) -> Outcome<CheckedClass> {
        let Self { create, update, damaged, die, default_params, .. } = *self;
        // SAFETY: by the contract.
        let (params, state) = unsafe {
            (array(self.params, self.param_count)?, array(self.state, self.state_count)?)
        };
        // SAFETY: the contract covers the names of the fields.
        let params = unsafe { Structure::new(self.params_size, params, Type::Id) }?;
        // SAFETY: as above.
        let state = unsafe { Structure::new(self.state_size, state, Type::Text) }?;
        // SAFETY: unless it is null, it leads to a struct that `params` describes.
        let default_params = unsafe { params::Params::copied(default_params, &params) }?;
        let user = User(self.user);
        Ok(CheckedClass { user, params, default_params, state, create, update, damaged, die })
    }
}
