//! What a class in C can do to a template that is being put together.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use phalanx_content::Diagnostic;
use phalanx_core::Setup;
use phalanx_core::hosted::Given;

use crate::arguments::put;
use crate::boundary::{Outcome, PhxStatus, guard};
use crate::handles::stale;
use crate::lending::{Loan, borrow, lend};
use crate::names::{self, PhxName};
use crate::text::PhxText;
use crate::values::PhxValue;

/// A template that is being put together.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSetup {
    id: u64,
}

/// What a class's `install` is called with. All of it lasts until the callback returns. If that gives
/// anything but 0, the content has an error.
#[repr(C)]
pub struct PhxInstall {
    /// Its sizeof. Later releases may add to its end.
    pub size: u32,
    /// Unless it is left at 0, only one of the object's `die` hooks with a weight runs, drawn by it.
    pub die_weight: u32,
    /// For the `phx_setup_` functions, on this thread.
    pub setup: PhxSetup,
    /// The class's `user`.
    pub user: *mut c_void,
    /// The module's parameters, to change. Members that are not keys can keep what is looked up here.
    pub params: *mut c_void,
    /// The state that each object starts with, to change.
    pub state: *mut c_void,
    /// The template's name.
    pub template_name: PhxText,
    /// How many ticks make a second.
    pub ticks_per_second: u32,
    /// The side of a map cell.
    pub cell_size: f32,
    /// The radius of the template's bounding circle.
    pub radius: f32,
}

thread_local! {
    static LENT: Loan<Setup<'static>> = const { Loan::new() };
}

impl PhxSetup {
    pub(super) fn lend<R>(setup: &mut Setup<'_>, call: impl FnOnce(Self) -> R) -> R {
        lend(&LENT, NonNull::from(setup).cast(), |id| call(Self { id }))
    }

    fn act(self, work: impl FnOnce(&mut Setup<'_>) -> Outcome) -> PhxStatus {
        guard(|| {
            // SAFETY: the work returns nothing of the template, and can name none of its lifetimes.
            unsafe { borrow(&LENT, self.id, |it| work(it)) }
                .unwrap_or_else(|_| Err(stale("PhxSetup")))
        })
    }
}

/// Like `phx_content_find`.
///
/// # Safety
/// `domain`, `name` and `found` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_setup_find(
    setup: PhxSetup,
    domain: PhxText,
    name: PhxText,
    found: Option<&mut MaybeUninit<PhxName>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    setup.act(|setup| put(found, || unsafe { names::find(setup.symbols(), domain, name) }))
}

/// Gives the template's objects a part, starting with this value.
///
/// # Safety
/// `part` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_setup_set_part(setup: PhxSetup, part: Option<&PhxValue>) -> PhxStatus {
    // SAFETY: by the contract.
    setup
        .act(|setup| unsafe { PhxValue::given(part, |part: Given<'_>| Ok(setup.set_given(part)?)) })
}

/// Has one of the game's world modules created along with the template's first object.
///
/// # Safety
/// `world_module` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_setup_request(setup: PhxSetup, world_module: PhxText) -> PhxStatus {
    // SAFETY: by the contract.
    setup.act(|setup| Ok(setup.request_named(unsafe { world_module.required("name") }?)?))
}

/// Has the module woken when another of its object's signals a part. The standard classes signal
/// `Errand` when a mission ends, and `Motion` when the object arrives.
///
/// # Safety
/// `part` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_setup_wake_on_part(setup: PhxSetup, part: PhxText) -> PhxStatus {
    // SAFETY: by the contract.
    setup.act(|setup| Ok(setup.wake_on_named(unsafe { part.required("name") }?)?))
}

/// Has the module woken when its object gains or loses a stack that changes a `Stat`.
#[unsafe(no_mangle)]
pub extern "C" fn phx_setup_wake_on_stat(setup: PhxSetup, stat: PhxName) -> PhxStatus {
    setup.act(|setup| names::id(setup.symbols(), stat).map(|stat| _ = setup.wake_on_stat(stat)))
}

/// Has the module woken when its object gains or loses a stack of a `Modifier`.
#[unsafe(no_mangle)]
pub extern "C" fn phx_setup_wake_on_modifier(setup: PhxSetup, modifier: PhxName) -> PhxStatus {
    setup.act(|setup| names::id(setup.symbols(), modifier).map(|it| setup.wake_on_modifier(it)))
}

/// Reports a mistake in the content, at the head of the template.
///
/// # Safety
/// `message` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_setup_diagnose(
    setup: PhxSetup,
    is_error: bool,
    message: PhxText,
) -> PhxStatus {
    setup.act(|setup| {
        // SAFETY: by the contract.
        let message = unsafe { message.required("message") }?;
        setup.diagnose(if is_error {
            Diagnostic::error(message)
        } else {
            Diagnostic::warning(message)
        });
        Ok(())
    })
}
