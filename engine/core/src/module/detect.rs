//! How [`class!`](crate::class) finds the traits that a type implements.
//!
//! A method that takes the builder by value wins over one that takes a reference to it, but only
//! exists if the trait is implemented.

use super::*;
use crate::content::Params;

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
    ($module:ty, obeys $($order:ty),+ $(,)?) => {
        $crate::class!($module, hears; obeys $($order),+)
    };
    ($module:ty $(, hears $($message:ty),* $(; obeys $($order:ty),+)?)? $(,)?) => {{
        #[allow(dead_code)]
        fn lists_are_complete()
        where
            $($(for<'a> $module: $crate::listing::Listing<
                'a, $crate::listing::Hears<$message>, Is = $crate::listing::Listed,
            >,)*
            $($(for<'a> $module: $crate::listing::Listing<
                'a, $crate::listing::Obeys<$order>, Is = $crate::listing::Listed,
            >,)+)?)?
        {
            #[allow(unused_imports)]
            use $crate::listing::{HasNoneUnlisted as _, HasUnlistedMessage as _, HasUnlistedOrder as _};
            let probe = || $crate::listing::Probe::<$module>(::core::marker::PhantomData);
            $crate::listing::require::<$module, _>(probe().message());
            $crate::listing::require::<$module, _>(probe().order());
        }

        fn build() -> $crate::Class {
            #[allow(unused_imports)]
            use $crate::detect::prelude::*;
            $crate::Class::builder::<$module>(stringify!($module).rsplit([':', ' ']).next().unwrap_or_default())
                .detect_params()
                .detect_update()
                .detect_update_chunk()
                .detect_create()
                .detect_body()
                .detect_damage()
                .detect_die()
                .detect_upgrade()
                .detect_collide()
                .detect_contain()
                .detect_power()
                $($(.hears::<$message>())* $($(.obeys::<$order>())+)?)?
                .build()
        }
        build()
    }};
}

macro_rules! detectors {
    ($($bound:ident: $present:ident, $absent:ident, $detect:ident => $add:ident;)*) => {
        $(
            pub trait $present {
                fn $detect(self) -> Self;
            }

            impl<M: Module + $bound> $present for ClassBuilder<M> {
                fn $detect(self) -> Self {
                    self.$add()
                }
            }

            pub trait $absent {
                fn $detect(&self) -> Self;
            }

            impl<M: Module> $absent for ClassBuilder<M> {
                fn $detect(&self) -> Self {
                    self.clone()
                }
            }
        )*

        pub mod prelude {
            pub use super::{$($present as _, $absent as _),*};
        }
    };
}

detectors! {
    Params: HasParams, LacksParams, detect_params => params;
    Update: HasUpdate, LacksUpdate, detect_update => update;
    UpdateChunk: HasUpdateChunk, LacksUpdateChunk, detect_update_chunk => update_chunk;
    Create: HasCreate, LacksCreate, detect_create => create;
    Body: HasBody, LacksBody, detect_body => body;
    Damage: HasDamage, LacksDamage, detect_damage => damage;
    Die: HasDie, LacksDie, detect_die => die;
    Upgradable: HasUpgrade, LacksUpgrade, detect_upgrade => upgrade;
    Collide: HasCollide, LacksCollide, detect_collide => collide;
    Contain: HasContain, LacksContain, detect_contain => contain;
    Castable: HasPower, LacksPower, detect_power => power;
}
