//! How [`class!`](crate::class) finds the traits that a type implements.
//!
//! A constant of the type itself wins over one of a trait, but only exists if the bound holds.

use std::marker::PhantomData;

use phalanx_content::Params;
use phalanx_ecs::State;

use crate::features::{
    Body, BodyInterface, Collide, CollideInterface, Create, CreateInterface, Damage,
    DamageInterface, Die, DieInterface, Engine, Upgradable, UpgradeInterface,
};
use crate::object::{Class, Implements, Interface, Module, On, Update, UpdateChunk};
use crate::sim::{Obey, Order, Veto};

/// Builds the [`Class`](crate::Class) of a module type, with an interface for each trait it has.
///
/// Generic traits are listed by hand: `class!(Ant, hears Scent, Spawned; obeys March)`. Leaving one
/// out does not compile:
///
/// ```compile_fail,E0277
/// # use phalanx_core::prelude::*;
/// # struct Ant;
/// # impl Module for Ant {
/// #     type State = ();
/// #     type Own<'a> = ();
/// # }
/// impl On<Death> for Ant {
///     fn on(&self, _: &mut (), _: (), _: &Death, _: &mut Context) {}
/// }
///
/// impl On<Spawned> for Ant {
///     fn on(&self, _: &mut (), _: (), _: &Spawned, _: &mut Context) {}
/// }
///
/// class!(Ant, hears Death);
/// ```
///
/// ```compile_fail,E0277
/// # use phalanx_core::prelude::*;
/// # struct Ant;
/// # impl Module for Ant {
/// #     type State = ();
/// #     type Own<'a> = ();
/// # }
/// # #[derive(State, Clone)]
/// # struct March;
/// # impl Order for March {}
/// impl Obey<March> for Ant {
///     fn obey(&self, _: &mut (), _: (), _: &March, _: &mut Context) -> Reply {
///         Reply::Done
///     }
/// }
///
/// class!(Ant);
/// ```
///
/// One [interface](crate::Interface) of another crate is found too. A class with several lists them
/// last: `class!(Ant, hears Scent; implements Digging, Nursing)`.
///
/// No trait of a type parameter could be seen, so one is refused:
///
/// ```compile_fail,E0401
/// use phalanx_core::{Class, Module, class};
///
/// fn class_of<M: Module>() -> Class {
///     class!(M)
/// }
/// ```
#[macro_export]
macro_rules! class {
    (@ sole $module:ty []) => {
        $crate::detect::Traits::<$module>(::core::marker::PhantomData).list_several_after_implements()
    };
    (@ sole $module:ty [$($interface:ty),+]) => {
        ::core::option::Option::None
    };
    (@ lists $module:ty [$($message:ty),*] [$($order:ty),*] [$($interface:ty),*]) => {{
        #[allow(dead_code)]
        fn lists_are_complete()
        where
            $(for<'a> $module: $crate::listing::Listing<
                'a, $crate::listing::Hears<$message>, Is = $crate::listing::Listed,
            >,)*
            $(for<'a> $module: $crate::listing::Listing<
                'a, $crate::listing::Obeys<$order>, Is = $crate::listing::Listed,
            >,)*
            $(for<'a> $module: $crate::listing::Listing<
                'a, $crate::listing::Has<$interface>, Is = $crate::listing::Listed,
            >,)*
        {
            #[allow(unused_imports)]
            use $crate::listing::prelude::*;
            let probe = || $crate::listing::Probe::<$module>(::core::marker::PhantomData);
            $crate::listing::require::<$module, _>(probe().message());
            $crate::listing::require::<$module, _>(probe().order());
            $(
                let _ = ::core::marker::PhantomData::<$interface>;
                $crate::listing::require::<$module, _>(probe().interface());
            )*
        }

        fn build() -> $crate::Class {
            #[allow(unused_imports)]
            use $crate::detect::prelude::*;
            type Has = $crate::detect::Traits<$module>;
            $crate::detect::class::<$module>(
                stringify!($module),
                &[
                    Has::PARAMS,
                    Has::UPDATE,
                    Has::UPDATE_CHUNK,
                    Has::CREATE,
                    Has::BODY,
                    Has::DAMAGE,
                    Has::DIE,
                    Has::UPGRADE,
                    Has::COLLIDE,
                    Has::VETO,
                    $($crate::detect::hears::<$module, $message>(),)*
                    $($crate::detect::obeys::<$module, $order>(),)*
                    $($crate::detect::implements::<$module, $interface>(),)*
                    $crate::class!(@ sole $module [$($interface),*]),
                ],
            )
        }
        build()
    }};
    ($module:ty, obeys $($order:ty),+ $(; implements $($interface:ty),+)? $(,)?) => {
        $crate::class!(@ lists $module [] [$($order),+] [$($($interface),+)?])
    };
    ($module:ty, hears $($message:ty),* ; obeys $($order:ty),+ $(; implements $($interface:ty),+)? $(,)?) => {
        $crate::class!(@ lists $module [$($message),*] [$($order),+] [$($($interface),+)?])
    };
    ($module:ty $(, hears $($message:ty),*)? $(; implements $($interface:ty),+)? $(,)?) => {
        $crate::class!(@ lists $module [$($($message),*)?] [] [$($($interface),+)?])
    };
}

/// Adds one thing to a class, if its type has it.
pub type Addition = Option<fn(&mut Class)>;

/// The traits of `M`.
pub struct Traits<M>(pub PhantomData<M>);

macro_rules! detectors {
    ($($constant:ident: $bound:ident => $add:expr;)*) => {
        $(impl<M: Module + $bound> Traits<M> {
            pub const $constant: Addition = Some($add);
        })*

        /// What is left for a type that lacks a trait.
        pub trait Lacks {
            $(const $constant: Addition = None;)*

            fn list_several_after_implements(&self) -> Addition {
                None
            }
        }
    };
}

detectors! {
    PARAMS: Params => Class::add_params::<M>;
    UPDATE: Update => Class::add_update::<M>;
    UPDATE_CHUNK: UpdateChunk => Class::add_update_chunk::<M>;
    CREATE: Create => Class::add_interface::<Engine, CreateInterface, M>;
    BODY: Body => Class::add_interface::<Engine, BodyInterface, M>;
    DAMAGE: Damage => Class::add_interface::<Engine, DamageInterface, M>;
    DIE: Die => Class::add_interface::<Engine, DieInterface, M>;
    UPGRADE: Upgradable => Class::add_interface::<Engine, UpgradeInterface, M>;
    COLLIDE: Collide => Class::add_interface::<Engine, CollideInterface, M>;
    VETO: Veto => Class::add_veto::<M>;
}

impl<M> Lacks for Traits<M> {}

/// Finds the one interface of another crate. With several, the compiler cannot choose, and its
/// error shows the method's name.
pub trait HasInterface<I> {
    fn list_several_after_implements(self) -> Addition;
}

impl<M: Module, I: Interface> HasInterface<I> for Traits<M>
where
    Class: Implements<I, M>,
{
    fn list_several_after_implements(self) -> Addition {
        implements::<M, I>()
    }
}

pub mod prelude {
    pub use super::{HasInterface as _, Lacks as _};
}

#[inline(always)]
pub fn hears<M: On<T>, T: State>() -> Addition {
    Some(Class::add_listener::<M, T>)
}

#[inline(always)]
pub fn obeys<M: Obey<O>, O: Order>() -> Addition {
    Some(Class::add_order::<M, O>)
}

#[inline(always)]
pub fn implements<M: Module, I: Interface>() -> Addition
where
    Class: Implements<I, M>,
{
    Some(Class::add_interface::<Class, I, M>)
}

#[inline(always)]
pub fn class<M: Module>(path: &str, additions: &[Addition]) -> Class {
    assemble(Class::bare::<M>, path, additions)
}

fn assemble(bare: fn(&str) -> Class, path: &str, additions: &[Addition]) -> Class {
    let mut class = bare(path.rsplit([':', ' ']).next().unwrap_or_default());
    additions.iter().flatten().for_each(|add| add(&mut class));
    class
}
