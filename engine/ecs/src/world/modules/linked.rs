//! Finds the types of world module in the whole program, so that nobody has to register them.
//!
//! The `State` derive leaves an entry for each type, which the linker gathers. It cannot see
//! whether the type is a world module, so the entry asks: a method that takes the probe by value
//! wins over one that takes a reference, but only exists for a world module.

use std::any::Any;
use std::marker::PhantomData;

pub use inventory::submit;

use super::{Host, ModuleKind};

/// Gives the [`ModuleKind`] of one type, if it is a world module.
pub struct Entry(pub fn() -> Option<Box<dyn Any>>);

inventory::collect!(Entry);

/// Leaves the [`Entry`] of a type.
#[doc(hidden)]
#[macro_export]
macro_rules! link_state {
    ($state:ty) => {
        $crate::linked::submit! {
            $crate::linked::Entry(|| {
                #[allow(unused_imports)]
                use $crate::linked::{IsModule as _, IsNoModule as _};
                $crate::linked::Probe::<$state>(::core::marker::PhantomData).kind()
            })
        }
    };
}

/// The crate whose host `W` is saved implements this for [`Hosts`] and all of its modules `M`.
/// That is how an entry learns a type that this crate cannot name.
pub trait Saves<W, M> {
    fn kind() -> ModuleKind<W>;
}

pub struct Hosts;

pub struct Probe<M>(pub PhantomData<M>);

pub trait IsModule<W> {
    fn kind(self) -> Option<Box<dyn Any>>;
}

impl<W: Host, M> IsModule<W> for Probe<M>
where
    Hosts: Saves<W, M>,
{
    fn kind(self) -> Option<Box<dyn Any>> {
        Some(Box::new(Hosts::kind()))
    }
}

pub trait IsNoModule {
    fn kind(&self) -> Option<Box<dyn Any>> {
        None
    }
}

impl<M> IsNoModule for Probe<M> {}

/// The modules of a host that derive `State` and have no type parameters, in no fixed order.
pub fn kinds<W: Host>() -> impl Iterator<Item = ModuleKind<W>> {
    inventory::iter::<Entry>().filter_map(|entry| entry.0()?.downcast().ok().map(|kind| *kind))
}
