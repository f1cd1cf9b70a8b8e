//! How [`class!`](crate::class) refuses an `impl On<M>` or `impl Obey<O>` that it was not told of.
//!
//! Rust cannot list the implementations of a trait, but it can ask whether one exists. So both
//! traits have a second parameter, which nobody writes and which is [`Unlisted`] everywhere. The
//! macro makes a function that is never called, whose `where` clause says that it is [`Listed`]
//! for the types in its lists. Whatever is still `Unlisted` inside that function was forgotten.

use std::marker::PhantomData;

use phalanx_ecs::State;

use super::{Obey, On};
use crate::Order;

pub struct Listed;

pub struct Unlisted;

/// `T` is `Hears<M>` or `Obeys<O>`. The lifetime keeps the compiler from deciding the `where`
/// clause, which is false, ahead of a call.
pub trait Listing<'a, T> {
    type Is;
}

impl<M: ?Sized, T> Listing<'_, T> for M {
    type Is = Unlisted;
}

pub struct Hears<M>(PhantomData<M>);

pub struct Obeys<O>(PhantomData<O>);

/// A method that takes it by value wins over one that takes a reference, but only exists if
/// something was forgotten.
pub struct Probe<M>(pub PhantomData<M>);

pub trait HasUnlistedMessage<M> {
    fn message(self) -> Hears<M>;
}

impl<Class: On<M, Unlisted>, M: State> HasUnlistedMessage<M> for Probe<Class> {
    fn message(self) -> Hears<M> {
        Hears(PhantomData)
    }
}

pub trait HasUnlistedOrder<O> {
    fn order(self) -> Obeys<O>;
}

impl<Class: Obey<O, Unlisted>, O: Order> HasUnlistedOrder<O> for Probe<Class> {
    fn order(self) -> Obeys<O> {
        Obeys(PhantomData)
    }
}

pub trait HasNoneUnlisted {
    fn message(&self) -> Listed {
        Listed
    }

    fn order(&self) -> Listed {
        Listed
    }
}

impl<Class> HasNoneUnlisted for Probe<Class> {}

#[diagnostic::on_unimplemented(
    message = "`{Class}` has a hook that would never run, since `class!` does not list it: `{Self}`",
    label = "an `impl On<..>` or `impl Obey<..>` is missing here",
    note = "list every message and order, as in `class!({Class}, hears Scent, Spawned; obeys March)`"
)]
pub trait Complete<Class> {}

impl<Class> Complete<Class> for Listed {}

pub fn require<Class, Found: Complete<Class>>(_: Found) {}
