//! The trait of every module class.

use phalanx_ecs::{Query, State};

use super::{Parts, Setup};

/// A module class. The type holds its parameters, so `&self` is shared by a template's objects.
///
/// Implement the traits for the interfaces it has, such as [`Update`] and [`Die`], and give
/// [`class!`](crate::class) of it to a [`Registry`](crate::Registry). Derive `Params` to let INI
/// declare it.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// /// Climbs a step now and then.
/// #[derive(Params)]
/// struct Balloon {
///     step: f32,
///     delay: Ticks,
/// }
///
/// impl Module for Balloon {
///     type State = ();
///     type Own<'a> = &'a mut Position;
/// }
///
/// impl Update for Balloon {
///     fn update(&self, _: &mut (), position: &mut Position, _: &mut Context) -> Sleep {
///         position.0.z += self.step;
///         Sleep::For(self.delay)
///     }
/// }
///
/// Registry::new().class(class!(Balloon));
/// ```
///
/// State must derive [`State`], so a module has nowhere to hide any:
///
/// ```compile_fail,E0277
/// # use phalanx_core::prelude::*;
/// struct Counter;
///
/// impl Module for Counter {
///     type State = std::sync::Arc<std::sync::atomic::AtomicU32>;
///     type Own<'a> = ();
/// }
/// ```
pub trait Module: Sized + Send + Sync + 'static {
    /// What each occurrence on each object remembers. `()` takes no column.
    type State: State + Default;

    /// The parts of its own row that its hooks get. Naming one twice is an error at registration.
    type Own<'a>: for<'b> Parts<Item<'b> = Self::Own<'b>>;

    /// Runs once for each template that has the module, to set up parts and look things up.
    fn install(&mut self, setup: &mut Setup<'_>) {
        let _ = setup;
    }
}

/// A module's own parts for a whole chunk, as slices.
pub type Slices<'a, M> = <OwnQuery<M> as Query>::Slices<'a>;

/// The columns behind a module's own parts.
pub(crate) type OwnQuery<M> = <<M as Module>::Own<'static> as Parts>::Query;
