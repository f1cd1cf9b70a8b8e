//! World modules that are written in C.

use std::ffi::c_void;
use std::sync::Arc;

use phalanx_core::hosted::{Plain, intern};
use phalanx_core::math::{Vec2, Vec3};
use phalanx_core::{Ground, Id, Seen, Sight, Simulation, Team, Terrain, Visibility, Wind};
use phalanx_ecs::{ModuleKind, ModuleSetup, Phase, PlainModule};

use crate::arguments::{User, array};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::callbacks::stop;
use crate::declarations::{PhxAction, act};
use crate::extensible::{extensible, read};
use crate::registry::PhxRegistry;
use crate::teams::PhxTeam;
use crate::text::PhxText;
use crate::types::{self, PhxType};

/// The frozen view is up to date, and due orders are released.
pub const PHX_PHASE_PRE_ASYNC: u32 = 0;
/// Objects have updated.
pub const PHX_PHASE_ASYNC: u32 = 1;
/// Effects are applied, and new objects exist.
pub const PHX_PHASE_POST_ASYNC: u32 = 2;
/// Removed objects are gone.
pub const PHX_PHASE_DELETION: u32 = 3;
/// World transforms are computed.
pub const PHX_PHASE_TRANSFORM: u32 = 4;
/// Everything is in its final place.
pub const PHX_PHASE_POST_TRANSFORM: u32 = 5;

/// Ground that all can cross.
pub const PHX_GROUND_CLEAR: u32 = 0;
/// A cliff.
pub const PHX_GROUND_CLIFF: u32 = 1;
/// Water.
pub const PHX_GROUND_WATER: u32 = 2;
/// Rubble.
pub const PHX_GROUND_RUBBLE: u32 = 3;
/// Add the `PhxName` of a `Surface` to it for ground of the game's own.
pub const PHX_GROUND_CUSTOM: u32 = 4;

/// A team has never seen the place.
pub const PHX_SIGHT_UNEXPLORED: u8 = 0;
/// It has, but does not now.
pub const PHX_SIGHT_EXPLORED: u8 = 1;
/// It sees the place.
pub const PHX_SIGHT_VISIBLE: u8 = 2;

/// A function of a world module, which runs once in every tick.
#[repr(C)]
pub struct PhxFunction {
    /// Its name in profiles. It is unique, and functions of one phase run in the order of their names.
    pub name: PhxText,
    /// One of the `PHX_PHASE_` numbers.
    pub phase: u32,
    /// What it does.
    pub run: PhxAction,
    /// The name of a function that must run first, or null.
    pub after: PhxText,
    /// The name of one that must run later, or null.
    pub before: PhxText,
}

/// A system that belongs to the whole world. Its providers may be null. They run on any thread, and
/// must answer by their arguments alone.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxWorldModule {
    /// Its sizeof.
    pub size: u32,
    /// The struct of its state, after which it is named. Ids start as `PHX_NO_OBJECT`, and the rest
    /// as zero.
    pub state_type: PhxType,
    /// Passed to the callbacks. It must outlast all simulations, and never change.
    pub user: *mut c_void,
    /// Its functions.
    pub functions: *const PhxFunction,
    /// How many there are.
    pub function_count: usize,
    /// Provides the terrain: the height of a place.
    pub height: Option<
        unsafe extern "C" fn(user: *mut c_void, state: *const c_void, x: f32, y: f32) -> f32,
    >,
    /// Provides the terrain: the `PHX_GROUND_` number of a place.
    pub ground: Option<
        unsafe extern "C" fn(user: *mut c_void, state: *const c_void, x: f32, y: f32) -> u32,
    >,
    /// Provides the fog: the `PHX_SIGHT_` number of a place, for a team.
    pub sight: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            state: *const c_void,
            team: PhxTeam,
            x: f32,
            y: f32,
        ) -> u8,
    >,
    /// Provides the wind: it writes three floats for the three at `point`.
    pub wind: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            state: *const c_void,
            point: *const f32,
            velocity: *mut f32,
        ),
    >,
    /// A number that changes whenever the terrain or the fog does, so that snapshots look again.
    pub revision: Option<unsafe extern "C" fn(user: *mut c_void, state: *const c_void) -> u32>,
}

extensible!(PhxWorldModule: state_type, user, functions, function_count, height, ground, sight, wind, revision);

/// Adds a world module. A simulation creates it when something first asks for it: an effect, a
/// class's `install`, or `phx_sim_set_module`.
///
/// # Safety
/// `module` is valid, and its callbacks can be called for as long as it is in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_registry_add_world_module(
    registry: PhxRegistry,
    module: *const PhxWorldModule,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let callbacks = unsafe { read(module) }?;
        // SAFETY: the contract covers the pointers in the struct, and the names in its functions.
        let functions = unsafe {
            array(callbacks.functions, callbacks.function_count)?
                .iter()
                .map(|it| it.checked())
                .collect::<Outcome<_>>()
        }?;
        let state = Plain::blank(types::named(callbacks.state_type)?);
        let start = ForeignModule { state, plan: Arc::new(Plan { callbacks, functions }) };
        registry.change(|it| {
            _ = it.plain_world_module(ModuleKind::plain(start, ForeignModule::install))
        })
    })
}

#[derive(Clone, Copy)]
struct Function {
    name: &'static str,
    phase: Phase,
    run: PhxAction,
    after: Option<&'static str>,
    before: Option<&'static str>,
}

impl PhxFunction {
    /// # Safety
    /// Its texts are valid.
    unsafe fn checked(&self) -> Outcome<Function> {
        let phase = match (self.phase, self.run) {
            (PHX_PHASE_PRE_ASYNC, Some(_)) => Phase::PreAsync,
            (PHX_PHASE_ASYNC, Some(_)) => Phase::Async,
            (PHX_PHASE_POST_ASYNC, Some(_)) => Phase::PostAsync,
            (PHX_PHASE_DELETION, Some(_)) => Phase::Deletion,
            (PHX_PHASE_TRANSFORM, Some(_)) => Phase::Transform,
            (PHX_PHASE_POST_TRANSFORM, Some(_)) => Phase::PostTransform,
            _ => return Err(Failure::argument("a function needs a PHX_PHASE_ and `run`")),
        };
        // SAFETY: by the contract.
        let (name, after, before) = unsafe {
            (
                self.name.required("function's name")?,
                self.after.optional()?,
                self.before.optional()?,
            )
        };
        let (after, before) = (after.map(intern), before.map(intern));
        Ok(Function { name: intern(name), phase, run: self.run, after, before })
    }
}

struct Plan {
    callbacks: PhxWorldModule,
    functions: Vec<Function>,
}

// SAFETY: `user` is only handed back, on any thread as the header says, and `functions` is not read.
unsafe impl Send for Plan {}
// SAFETY: as above.
unsafe impl Sync for Plan {}

#[derive(Clone)]
struct ForeignModule {
    state: Plain,
    plan: Arc<Plan>,
}

impl AsRef<Plain> for ForeignModule {
    fn as_ref(&self) -> &Plain {
        &self.state
    }
}

impl AsMut<Plain> for ForeignModule {
    fn as_mut(&mut self) -> &mut Plain {
        &mut self.state
    }
}

impl ForeignModule {
    fn install(&self, setup: &mut ModuleSetup<'_, PlainModule<Self>, Simulation>) {
        let Plan { callbacks, functions } = &*self.plan;
        for &Function { name, phase, run, after, before } in functions {
            let function = setup.function(name, phase, move |PlainModule(module), sim| {
                act(run, User(module.plan.callbacks.user), None, Some(&mut module.state), sim);
            });
            after.map(|name| function.after(name));
            before.map(|name| function.before(name));
        }
        if callbacks.height.is_some() || callbacks.ground.is_some() {
            setup.provides::<dyn Terrain>(|it| &it.0);
        }
        if callbacks.sight.is_some() {
            setup.provides::<dyn Visibility>(|it| &it.0);
        }
        if callbacks.wind.is_some() {
            setup.provides::<dyn Wind>(|it| &it.0);
        }
    }

    /// Calls a provider, if there is one, with `user` and the state.
    fn provide<F, R: Default>(
        &self,
        provider: Option<F>,
        call: impl FnOnce(F, *mut c_void, *const c_void) -> R,
    ) -> R {
        let (user, state) = (self.plan.callbacks.user, self.state.bytes().as_ptr().cast());
        provider.map(|provider| call(provider, user, state)).unwrap_or_default()
    }

    fn revision(&self) -> u32 {
        // SAFETY: here and below, the game gave it as this provider, and the state is of its type.
        self.provide(self.plan.callbacks.revision, |it, user, state| unsafe { it(user, state) })
    }
}

pub(crate) fn ground(code: u32) -> Ground {
    match code {
        PHX_GROUND_CLEAR => Ground::Clear,
        PHX_GROUND_CLIFF => Ground::Cliff,
        PHX_GROUND_WATER => Ground::Water,
        PHX_GROUND_RUBBLE => Ground::Rubble,
        PHX_GROUND_CUSTOM.. => Ground::Custom(Id::from_index(code - PHX_GROUND_CUSTOM)),
    }
}

impl Terrain for ForeignModule {
    fn height(&self, at: Vec2) -> f32 {
        // SAFETY: as in `revision`.
        let height = self.provide(self.plan.callbacks.height, |it, user, state| unsafe {
            it(user, state, at.x, at.y)
        });
        if height.is_finite() { height } else { stop("the terrain's height is not finite") }
    }

    fn ground(&self, at: Vec2) -> Ground {
        // SAFETY: as in `revision`.
        ground(self.provide(self.plan.callbacks.ground, |it, user, state| unsafe {
            it(user, state, at.x, at.y)
        }))
    }

    fn revision(&self) -> u32 {
        self.revision()
    }
}

impl Visibility for ForeignModule {
    fn sees(&self, team: Team, object: &Seen<'_>) -> bool {
        self.sight(team, object.position().truncate()) == Sight::Visible
    }

    fn sight(&self, team: Team, at: Vec2) -> Sight {
        let (team, sight) = (team.index() as PhxTeam, self.plan.callbacks.sight);
        // SAFETY: as in `revision`.
        match self.provide(sight, |it, user, state| unsafe { it(user, state, team, at.x, at.y) }) {
            PHX_SIGHT_UNEXPLORED => Sight::Unexplored,
            PHX_SIGHT_EXPLORED => Sight::Explored,
            _ => Sight::Visible,
        }
    }

    fn revision(&self) -> u32 {
        self.revision()
    }
}

impl Wind for ForeignModule {
    fn velocity(&self, at: Vec3) -> Vec3 {
        let (point, mut velocity) = (at.to_array(), [0.0; 3]);
        // SAFETY: as in `revision`, and both arrays have three floats.
        self.provide(self.plan.callbacks.wind, |it, user, state| unsafe {
            it(user, state, point.as_ptr(), velocity.as_mut_ptr());
        });
        Some(Vec3::from(velocity))
            .filter(|it| it.is_finite())
            .unwrap_or_else(|| stop("the wind is not finite"))
    }
}
