//! What a hook in C is called with, and how it answers.

use std::ffi::c_void;

use phalanx_core::hosted::intern;
use phalanx_core::{Hit, Impact, Reply};

use crate::callbacks::stop;
use crate::context::PhxContext;
use crate::names::PhxName;
use crate::objects::{PhxId, bits};
use crate::teams::PhxTeam;
use crate::text::PhxText;

/// The order took effect at once, and the object goes on with what it was doing.
pub const PHX_REPLY_DONE: u32 = 0;
/// The order is now the object's task, until `phx_context_finish_order`.
pub const PHX_REPLY_BEGUN: u32 = 1;
/// An effect of this tick decides, with `phx_sim_accept_order` or `phx_sim_refuse`.
pub const PHX_REPLY_PENDING: u32 = 2;

/// The hit had no effect.
pub const PHX_IMPACT_IGNORED: u32 = 0;
/// The object lost health, and lives.
pub const PHX_IMPACT_DAMAGED: u32 = 1;
/// It lives, but goes down as if it had died.
pub const PHX_IMPACT_FELLED: u32 = 2;
/// It gained health.
pub const PHX_IMPACT_HEALED: u32 = 3;
/// It lost its last health.
pub const PHX_IMPACT_KILLED: u32 = 4;

/// Up to 256 objects of one template. Which objects share a chunk is an accident, so a row's result
/// must not depend on the other rows. Only `update` gets more than one row. All of it lasts until the
/// callback returns.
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
    /// Who dealt the hit, was touched, has announced or is cast on, or `PHX_NO_OBJECT`.
    pub source: PhxId,
    /// For `body`, `damaged` and `die`: the amount of the hit, before armor.
    pub amount: f32,
    /// The rows that the hook is called for, in order. It must neither read nor write the others.
    /// Only the `update` of a class that sleeps has any others.
    pub due: *const u8,
    /// How many they are.
    pub due_count: usize,
    /// For the `update` of a class that sleeps: how many ticks each row sleeps, to set. It is 0, which
    /// means until the next tick, and may be `PHX_FOREVER`.
    pub sleeps: *mut u32,
    /// An array for each of the class's `parts`, or null where the template lacks one.
    pub parts: *const *mut c_void,
    /// For a handler with a type: the message or the order. For `cast`: a `PhxCasting`.
    pub message: *const c_void,
    /// For `body`, `damaged` and `die`: the hit.
    pub hit: *const PhxHit,
    /// For `body`, `cast` and the handlers of orders: the answer, to set. It starts as zeros.
    pub answer: *mut PhxAnswer,
    /// For a veto: the name of the order.
    pub order: PhxText,
    /// For a veto: the player who gave the order, or 0.
    pub issuer: PhxTeam,
    /// The hook's own `user`, if it is a handler.
    pub handler_user: *mut c_void,
}

/// A hit, as a hook sees it.
#[repr(C)]
pub struct PhxHit {
    /// The damage or healing, before armor.
    pub amount: f32,
    /// Its `DamageType`.
    pub damage_type: PhxName,
    /// The `DeathType` that it gives, if it kills.
    pub death_type: PhxName,
    /// The source's team.
    pub team: PhxTeam,
    /// Whether it is meant to kill, whatever health the target has.
    pub is_fatal: bool,
    /// The object that gets the credit, or `PHX_NO_OBJECT`.
    pub source: PhxId,
    /// For `damaged`: the body's `PHX_IMPACT_` number.
    pub impact: u32,
    /// For `damaged`: the damage or healing, after armor.
    pub dealt: f32,
}

/// A use of a special power that has passed the checks of timer, target and range.
#[repr(C)]
pub struct PhxCasting {
    /// The `SpecialPower`.
    pub power: PhxName,
    /// The point that it is aimed at.
    pub at: [f32; 3],
    /// The object that it is aimed at, or `PHX_NO_OBJECT`.
    pub target: PhxId,
    /// Which of the power's variants it is, or 0.
    pub option: u8,
}

/// What a hook says of an order or of a hit.
#[repr(C)]
pub struct PhxAnswer {
    /// A `PHX_REPLY_` number, or from `body` a `PHX_IMPACT_` number.
    pub kind: u32,
    /// From `body`: the damage or healing, after armor.
    pub amount: f32,
    /// Unless it is null, the order is refused for this reason. It must outlast the hook, and each
    /// different text is kept for as long as the program runs.
    pub refusal: PhxText,
}

/// Works on a chunk, on any thread and beside other chunks. It must not throw. Anything but 0 stops
/// the simulation with an error that names the class.
pub type PhxHook = Option<unsafe extern "C" fn(chunk: *const PhxChunk) -> i32>;

impl PhxHit {
    pub(super) fn of(hit: &Hit, impact: Impact) -> Self {
        let (impact, dealt) = match impact {
            Impact::Ignored => (PHX_IMPACT_IGNORED, 0.0),
            Impact::Damaged(amount) => (PHX_IMPACT_DAMAGED, amount),
            Impact::Felled(amount) => (PHX_IMPACT_FELLED, amount),
            Impact::Healed(amount) => (PHX_IMPACT_HEALED, amount),
            Impact::Killed(amount) => (PHX_IMPACT_KILLED, amount.unwrap_or(0.0)),
        };
        Self {
            amount: hit.amount,
            damage_type: hit.damage_type.index() as PhxName,
            death_type: hit.death_type.index() as PhxName,
            team: hit.team.index() as PhxTeam,
            is_fatal: hit.fatal,
            source: bits(hit.source),
            impact,
            dealt,
        }
    }
}

impl PhxAnswer {
    pub(super) const NONE: Self = Self { kind: 0, amount: 0.0, refusal: PhxText::NULL };

    #[inline]
    pub(super) fn refusal(&self) -> Option<&'static str> {
        // SAFETY: the header asks the hook for valid text.
        unsafe { self.refusal.optional() }
            .unwrap_or_else(|_| stop("its refusal is not UTF-8"))
            .map(intern)
    }

    #[inline]
    pub(super) fn reply(&self) -> Reply {
        self.refusal().map(Reply::Refused).unwrap_or_else(|| match self.kind {
            PHX_REPLY_DONE => Reply::Done,
            PHX_REPLY_BEGUN => Reply::Begun,
            PHX_REPLY_PENDING => Reply::Pending,
            other => stop(format_args!("its answer {other} is no PHX_REPLY_")),
        })
    }

    pub(super) fn impact(&self) -> Impact {
        match self.kind {
            _ if !self.amount.is_finite() => stop("the amount of its answer is not finite"),
            PHX_IMPACT_IGNORED => Impact::Ignored,
            PHX_IMPACT_DAMAGED => Impact::Damaged(self.amount),
            PHX_IMPACT_FELLED => Impact::Felled(self.amount),
            PHX_IMPACT_HEALED => Impact::Healed(self.amount),
            PHX_IMPACT_KILLED => Impact::Killed(Some(self.amount)),
            other => stop(format_args!("its answer {other} is no PHX_IMPACT_")),
        }
    }
}
