//! Interfaces: the sorts of hook that a module class can have.
//!
//! Every hook runs in parallel with other objects' hooks. It writes only its own row, reads the
//! rest of the world as it was when the tick began, and affects it by message.

use std::marker::PhantomData;

use phalanx_content::Interfaces;
use phalanx_ecs::State;

use super::{Context, Module, Registry, Setup};

/// A sort of hook that any crate can declare, as the engine declares `Body` and `Die`.
///
/// It takes four things. A trait is what module authors implement. A type with this trait names the
/// interface. An [`Implements`] leads from the one to the other. A [`Dispatcher`] says which hooks
/// a message runs. Those run in the same parallel rounds as every other hook.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::{Class, Dispatcher, Hook, Implements, Interface, Visit};
///
/// /// SHIELD: stops some of a ray, which goes on to the next shield.
/// trait Shield: Module {
///     fn weaken(&self, strength: u32) -> u32;
/// }
///
/// struct Shielding;
///
/// impl Interface for Shielding {
///     type Call = u32;
///     type Answer = u32;
///     type Terms = ();
///
///     fn register(registry: &mut Registry) {
///         registry.dispatcher::<Shields>("shields");
///     }
/// }
///
/// impl<M: Shield> Implements<Shielding, M> for Class {
///     fn terms(_: &M, _: &mut Setup) {}
///
///     fn call(shield: &M, _: &mut M::State, _: M::Own<'_>, ray: &u32, _: &mut Context) -> u32 {
///         shield.weaken(*ray)
///     }
/// }
///
/// #[derive(State, Clone)]
/// struct Ray(u32);
///
/// struct Shields(Vec<Hook<Shielding>>);
///
/// impl Dispatcher for Shields {
///     type Message = Ray;
///     const INSTEAD: &str = "implement `Shield`";
///
///     fn new(template: &Template) -> Option<Self> {
///         Some(Self(template.hooks().map(|(hook, ())| hook).collect()))
///     }
///
///     fn dispatch(&self, ray: &Ray, object: &mut Visit) {
///         if self.0.iter().fold(ray.0, |left, &hook| object.call(hook, &left)) > 0 {
///             object.context().kill();
///         }
///     }
/// }
///
/// struct Mirror;
/// # impl Module for Mirror {
/// #     type State = ();
/// #     type Own<'a> = ();
/// # }
///
/// impl Shield for Mirror {
///     fn weaken(&self, strength: u32) -> u32 {
///         strength / 10
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.class(class!(Mirror)).template("Ship", |setup| setup.attach("hull", Mirror));
/// let mut sim = Simulation::new(registry.load(&[]), Settings::default())?;
/// let ship = sim.spawn(Spawn::new(sim.content().find("Ship").unwrap(), Vec3::ZERO))?;
/// sim.send([ship], Ray(9))?;
/// assert_eq!(sim.object_count(), 1);
/// sim.send([ship], Ray(10))?;
/// assert_eq!(sim.object_count(), 0);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub trait Interface: 'static {
    /// What a hook is given.
    type Call: 'static;
    /// What it returns.
    type Answer: 'static;
    /// What a dispatcher needs to know of a module without calling it, such as a filter.
    type Terms: Send + Sync + 'static;
    /// The flags by which a module with this interface displaces inherited ones in content.
    const FLAGS: Interfaces = Interfaces::empty();

    /// Adds its dispatchers and whatever else it needs. This runs for each class that has it.
    fn register(registry: &mut Registry) {
        let _ = registry;
    }
}

/// How the module type `M` has an [`Interface`]. Implement it for [`Class`], and for every `M` that
/// has your trait.
///
/// [`class!`](crate::class) finds one such interface by itself. A class with several lists them:
/// `class!(Ship; implements Shielding, Cloaking)`. The last parameter is never written.
pub trait Implements<I: Interface, M: Module, Entry = <M as Listing<'static, Has<I>>>::Is> {
    /// Runs once for each template that has the module, after [`Module::install`].
    fn terms(module: &M, setup: &mut Setup<'_>) -> I::Terms;

    /// Runs the hook.
    fn call(
        module: &M,
        state: &mut M::State,
        own: M::Own<'_>,
        call: &I::Call,
        cx: &mut Context<'_>,
    ) -> I::Answer;
}

/// One module's hook for an interface, which only objects of its template can [run](Visit::call).
pub struct Hook<I>(pub(crate) HookId, pub(crate) PhantomData<fn() -> I>);

impl<I> Clone for Hook<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Hook<I> {}

/// A hook by its module's slot in the template, and its position in that module's class.
#[derive(Clone, Copy)]
pub(crate) struct HookId {
    pub(crate) slot: u16,
    pub(crate) index: u16,
}

/// Hears messages of type `M` that are sent to the object. List it: `class!(Hive, hears Spawned)`.
///
/// The second parameter is never written. It lets [`class!`](crate::class) notice a missing entry.
pub trait On<M: State, Entry = <Self as Listing<'static, Hears<M>>>::Is>: Module {
    /// Reacts to one message.
    fn on(&self, state: &mut Self::State, own: Self::Own<'_>, message: &M, cx: &mut Context<'_>);
}

/// A module's answer to an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It took effect at once, and the object goes on with what it was doing.
    Done,
    /// It is now what the object is doing. Queued orders wait for
    /// [`Context::finish_order`](crate::Context::finish_order).
    Begun,
    /// An effect of this tick decides. The object keeps its current and queued orders, unless that
    /// calls [`Simulation::accept_order`].
    Pending,
    /// It cannot be carried out, for this reason. The next module that obeys it is asked.
    Refused(&'static str),
}

/// The default of the last parameter of [`On`], `Obey` and [`Implements`], by which `class!` tells
/// what it was not told of. The lifetime keeps the compiler from deciding its `where` clause, which
/// is false, ahead of a call.
#[doc(hidden)]
pub trait Listing<'a, T> {
    type Is;
}

impl<M: ?Sized, T> Listing<'_, T> for M {
    type Is = Unlisted;
}

#[doc(hidden)]
pub struct Unlisted;

#[doc(hidden)]
pub struct Hears<M>(pub(crate) PhantomData<M>);

#[doc(hidden)]
pub struct Obeys<O>(pub(crate) PhantomData<O>);

#[doc(hidden)]
pub struct Has<I>(pub(crate) PhantomData<I>);
