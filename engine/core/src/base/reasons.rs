//! The reasons why an order is refused.

/// Declares a module of reasons for refusing an order, and `ALL` to give to
/// [`Registry::refusals`](crate::Registry::refusals).
///
/// A reason is a constant that holds its text, so code can match it. The constant's name is the
/// `code` of the [`Refused`](crate::event::Refused) event, for those who read events as JSON.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// refusals! {
///     /// Why a miller says no.
///     pub mod milling { NO_WIND = "there is no wind" }
/// }
///
/// # fn main() {
/// Registry::new().refusals(milling::ALL);
/// assert!(matches!(Reply::Refused(milling::NO_WIND), Reply::Refused(milling::NO_WIND)));
/// # }
/// ```
#[macro_export]
macro_rules! refusals {
    (
        $(#[$meta:meta])* $vis:vis mod $module:ident $(, after $($earlier:ident)::+)? {
            $($code:ident = $text:literal),* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[allow(unused, unreachable_pub)]
        $vis mod $module {
            $(pub use $($earlier)::+::*;)?

            /// The code and the text of each of these reasons, for a registry.
            pub const ALL: &[(&str, &str)] = &[$((stringify!($code), $text)),*];
            $(
                #[doc = concat!("\"", $text, "\".")]
                pub const $code: &str = $text;
            )*
        }
    };
}

refusals! {
    /// The reasons for which the engine itself refuses an order.
    pub mod refusal {
        NOT_FOR_PLAYERS = "players cannot give this order",
        NOT_OWNER = "it belongs to another player",
        DEAD = "it is dead",
        TEMPLATE_CHANGED = "it has become something else",
        NOT_OBEYED = "none of its modules takes this order",
    }
}
