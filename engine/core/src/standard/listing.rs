//! How [`class!`](crate::class) refuses an `impl On<M>` or `impl Obey<O>` that it was not told of.
//!
//! Rust cannot list the implementations of a trait, but it can ask whether one exists. So both
//! traits have a second parameter, which nobody writes and which is [`Unlisted`] everywhere. The
//! macro makes a function that is never called, whose `where` clause says that it is [`Listed`]
//! for the types in its lists. Whatever is still `Unlisted` inside that function was forgotten.

use std::marker::PhantomData;

use phalanx_ecs::State;

use crate::object::{Class, Implements, Interface, Module, On};
pub use crate::object::{Has, Hears, Listing, Obeys, Unlisted};
use crate::sim::{Obey, Order};

pub struct Listed;

/// A method that takes it by value wins over one that takes a reference, but only exists if
/// something was forgotten.
pub struct Probe<M>(pub PhantomData<M>);

pub trait HasUnlistedMessage<M> {
    fn message(self) -> Hears<M>;
}

impl<C: On<M, Unlisted>, M: State> HasUnlistedMessage<M> for Probe<C> {
    fn message(self) -> Hears<M> {
        Hears(PhantomData)
    }
}

pub trait HasUnlistedOrder<O> {
    fn order(self) -> Obeys<O>;
}

impl<C: Obey<O, Unlisted>, O: Order> HasUnlistedOrder<O> for Probe<C> {
    fn order(self) -> Obeys<O> {
        Obeys(PhantomData)
    }
}

pub trait HasUnlistedInterface<I> {
    fn interface(self) -> Has<I>;
}

impl<M: Module, I: Interface> HasUnlistedInterface<I> for Probe<M>
where
    Class: Implements<I, M, Unlisted>,
{
    fn interface(self) -> Has<I> {
        Has(PhantomData)
    }
}

pub trait HasNoneUnlisted {
    fn interface(&self) -> Listed {
        Listed
    }

    fn message(&self) -> Listed {
        Listed
    }

    fn order(&self) -> Listed {
        Listed
    }
}

impl<C> HasNoneUnlisted for Probe<C> {}

pub mod prelude {
    pub use super::{
        HasNoneUnlisted as _, HasUnlistedInterface as _, HasUnlistedMessage as _,
        HasUnlistedOrder as _,
    };
}

#[diagnostic::on_unimplemented(
    message = "`{C}` has a hook that would never run, since `class!` does not list it: `{Self}`",
    label = "a message, an order or an interface is missing here",
    note = "list every message and order, as in `class!({C}, hears Scent, Spawned; obeys March)`"
)]
pub trait Complete<C> {}

impl<C> Complete<C> for Listed {}

pub fn require<C, Found: Complete<C>>(_: Found) {}
