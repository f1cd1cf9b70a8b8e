//! The game's own messages, orders, events, effects and parts.

use std::ffi::c_void;
use std::sync::Arc;

use phalanx_core::Simulation;
use phalanx_core::hosted::{Plain, PlainEffect, PlainPart, PlainType};

use crate::arguments::User;
use crate::boundary::{Failure, PhxStatus, guard};
use crate::callbacks::{accept, check, stop};
use crate::extensible::{extensible, read};
use crate::registry::PhxRegistry;
use crate::sim::PhxSim;
use crate::types::{self, PhxType};

/// It is sent to an object, whose classes hear it.
pub const PHX_ROLE_MESSAGE: u32 = 1;
/// An object announces it, and the modules that have subscribed hear it.
pub const PHX_ROLE_BROADCAST: u32 = 2;
/// It is reported to the game.
pub const PHX_ROLE_EVENT: u32 = 3;
/// It is applied to the whole world, one at a time.
pub const PHX_ROLE_EFFECT: u32 = 4;
/// It is given to objects, whose classes obey it, or to the world.
pub const PHX_ROLE_ORDER: u32 = 5;
/// It is state that the modules of one object share.
pub const PHX_ROLE_PART: u32 = 6;

/// What serial code is called with. All of it lasts until the callback returns.
#[repr(C)]
pub struct PhxCall {
    /// Its sizeof. Later releases may add to its end.
    pub size: u32,
    /// The tick being run.
    pub tick: u32,
    /// The simulation, for this thread. It can be read and changed, but not stepped, hashed, saved, loaded,
    /// captured or asked for its events.
    pub sim: PhxSim,
    /// The `user` that was registered.
    pub user: *mut c_void,
    /// The effect or the order, or null for a world module's function.
    pub value: *const c_void,
    /// The state of the world module, to change, or null without one.
    pub state: *mut c_void,
}

/// Works on the whole simulation, on the thread that steps it. It must not throw. Anything but 0
/// stops the simulation with an error.
pub type PhxAction = Option<unsafe extern "C" fn(call: *const PhxCall) -> i32>;

/// One use of one of the game's structs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxDeclaration {
    /// Its sizeof.
    pub size: u32,
    /// One of the `PHX_ROLE_` numbers.
    pub role: u32,
    /// The struct.
    pub value_type: PhxType,
    /// For `apply`: the struct of a world module, which is created if need be, or 0.
    pub world_module: PhxType,
    /// What an effect does, or an order that is given to no object.
    pub apply: PhxAction,
    /// Passed to `apply`. It must outlast all simulations, and hold no state.
    pub user: *mut c_void,
    /// For an order: whether players cannot give it.
    pub is_for_scripts: bool,
    /// For a part: whether other objects can read it.
    pub is_published: bool,
    /// For a part: whether snapshots have it, as a column with the struct's name.
    pub is_shown: bool,
}

extensible!(PhxDeclaration: role, value_type, world_module, apply, user, is_for_scripts, is_published, is_shown);

/// Adds a type, for content that is loaded from now on. One struct may have several roles.
///
/// # Safety
/// `declaration` is valid, and `apply` can be called for as long as the type is in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_add_type(
    registry: PhxRegistry,
    declaration: *const PhxDeclaration,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let declared = unsafe { read(declaration) }?;
        let PhxDeclaration { role, is_published, is_shown, .. } = declared;
        let of = types::named(declared.value_type)?;
        let module = (declared.world_module != 0)
            .then(|| types::named(declared.world_module))
            .transpose()?;
        let apply = declared.apply.map(|_| effect(declared.apply, User(declared.user), module));
        match (role, apply) {
            (PHX_ROLE_ORDER, apply) => {
                registry.change(|it| _ = it.plain_order(of, !declared.is_for_scripts, apply))
            }
            (PHX_ROLE_EFFECT, Some(apply)) => registry.change(|it| _ = it.plain_effect(of, apply)),
            (PHX_ROLE_EFFECT, None) => Err(Failure::argument("an effect needs `apply`")),
            (_, Some(_)) => Err(Failure::argument("only an effect or an order has `apply`")),
            (PHX_ROLE_MESSAGE, _) => registry.change(|it| _ = it.plain_message(of)),
            (PHX_ROLE_BROADCAST, _) => registry.change(|it| _ = it.plain_broadcast(of)),
            (PHX_ROLE_EVENT, _) => registry.change(|it| _ = it.plain_event(of)),
            (PHX_ROLE_PART, _) => {
                registry.change(|it| _ = it.plain_part(of, PlainPart { is_published, is_shown }))
            }
            _ => Err(Failure::argument(format_args!("{role} is no PHX_ROLE_"))),
        }
    })
}

fn effect(action: PhxAction, user: User, module: Option<PlainType>) -> PlainEffect {
    fn state_of(sim: &mut Simulation, module: PlainType) -> &mut Plain {
        sim.plain_module_mut(module).unwrap_or_else(|error| stop(error))
    }
    Arc::new(move |value, sim| {
        // The action has a copy, since it has the whole simulation too.
        let mut state = module.map(|module| state_of(sim, module).clone());
        act(action, user, Some(value), state.as_mut(), sim);
        if let Some(state) = state {
            let module = state.of();
            *state_of(sim, module) = state;
        }
    })
}

/// Calls an action, and checks what it leaves.
pub(crate) fn act(
    action: PhxAction,
    user: User,
    value: Option<&Plain>,
    mut state: Option<&mut Plain>,
    sim: &mut Simulation,
) {
    let (Some(action), tick) = (action, sim.tick().0) else { return };
    check(PhxSim::lend(sim, |sim| {
        let call = PhxCall {
            size: size_of::<PhxCall>() as u32,
            tick,
            sim,
            user: user.0,
            value: value.map_or(std::ptr::null(), |it| it.bytes().as_ptr().cast()),
            state: state
                .as_mut()
                .map_or(std::ptr::null_mut(), |it| it.bytes_mut().as_mut_ptr().cast()),
        };
        // SAFETY: the game gave it as an action, and all of the call outlasts it.
        unsafe { action(&raw const call) }
    }));
    accept(state.map_or(Ok(()), |state| state.tidy(sim.content().symbols())));
}
