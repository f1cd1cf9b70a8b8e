//! Open sets of names: flags, types and definitions, each held as a small number.

use phalanx_content::{Params, Repeat};
use phalanx_ecs::state::Domain;

/// A kind of name. The implementing type only tells [`Id`]s and [`Flags`] of different kinds apart.
pub trait Name: 'static {
    /// The kind's own name, as in a `Declare` block or at the head of a definition.
    const DOMAIN: Domain;
    /// How content refers to these names.
    const SPELLING: Spelling = Spelling::Keyword;
    /// With [`Spelling::Free`]: whether a name that nothing defines gives a warning, in content that
    /// defines others of this kind.
    const WARNS_ONCE_DEFINED: bool = false;
    /// Whether an object's `Flags` of this kind can be read by other objects.
    const PUBLISHED: bool = false;
    /// Whether these names only choose what is seen and heard. Lines that give them are left out of
    /// the content's [fingerprint](crate::save::Edition), so they must not reach any state.
    const ART: bool = false;
}

/// How a name in content is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Case is ignored. An undeclared name gives a warning, and then works like the others.
    Keyword,
    /// The case must match. A name that nothing defines gives a warning, and means none.
    Defined,
    /// The case must match. Any name is accepted, whether or not something defines it.
    Free,
}

/// Names with fixed numbers, so that code can use them as constants. See
/// [`keywords!`](crate::keywords).
#[derive(Clone, Copy, Debug)]
pub struct Keywords {
    #[doc(hidden)]
    pub domain: Domain,
    #[doc(hidden)]
    pub first: u32,
    #[doc(hidden)]
    pub names: &'static [&'static str],
}

impl Keywords {
    /// The number after the last one.
    pub const fn end(&self) -> u32 {
        self.first + self.names.len() as u32
    }
}

/// Declares a module of constant [`Id`]s, and `KEYWORDS` to give to
/// [`Registry::keywords`](crate::Registry::keywords).
///
/// `after` continues the numbering of an earlier module of the same kind, and re-exports it.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// keywords! {
///     /// What hurts in this game.
///     pub mod damage: DamageType, after phalanx_core::damage { BITE, ACID }
/// }
///
/// # fn main() {
/// Registry::new().keywords(damage::KEYWORDS);
/// assert_ne!(damage::BITE, damage::HEALING);
/// # }
/// ```
#[macro_export]
macro_rules! keywords {
    (
        $(#[$meta:meta])* $vis:vis mod $module:ident: $kind:ty $(, after $($earlier:ident)::+)? {
            $($(#[$doc:meta])* $name:ident),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[allow(unused, unreachable_pub)]
        $vis mod $module {
            use super::*;
            $(pub use $($earlier)::+::*;)?

            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($name),* }

            /// These names, for a registry.
            pub const KEYWORDS: $crate::Keywords = $crate::Keywords {
                domain: <$kind as $crate::Name>::DOMAIN,
                first: 0 $(+ $($earlier)::+::KEYWORDS.end())?,
                names: &[$(stringify!($name)),*],
            };
            $(
                #[doc = concat!("`", stringify!($name), "`.")]
                $(#[$doc])*
                pub const $name: $crate::Id<$kind> =
                    $crate::Id::from_index(KEYWORDS.first + Position::$name as u32);
            )*
        }
    };
}

/// A named top-level block of content, which is read once and shared.
///
/// Its spelling is `Defined`, unless names that no block defines are to be accepted too.
pub trait Definition: Name + Params + Send + Sync {
    /// The keyword of its blocks.
    const KEYWORD: &'static str = Self::DOMAIN.name();
    /// What a second block of the same name does.
    const REPEAT: Repeat = Repeat::Patch;
}
