//! What a module takes from its own row.

use std::any::{TypeId, type_name};

use phalanx_ecs::{ChunkMut, Query};

use super::PartType;
use crate::base::Part;

/// The parts that a module's hooks get: `&P`, `&mut P`, an `Option` of those, a tuple, or a struct
/// that derives this trait.
///
/// The struct has one lifetime, and each of its fields is any of the above. A part that is not in
/// an `Option` is added to the template.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// #[derive(Parts)]
/// struct Flight<'a> {
///     position: &'a mut Position,
///     heading: &'a Heading,
///     health: Option<&'a Health>,
/// }
///
/// struct Glider;
///
/// impl Module for Glider {
///     type State = ();
///     type Own<'a> = Flight<'a>;
/// }
///
/// impl Update for Glider {
///     fn update(&self, _: &mut (), own: Flight, _: &mut Context) -> Sleep {
///         own.position.0 += own.heading.0.extend(0.0) * own.health.map_or(1.0, |it| it.ratio());
///         Sleep::NONE
///     }
/// }
///
/// let mut registry = Registry::new();
/// registry.class(class!(Glider)).template("Kite", |setup| setup.attach("wings", Glider));
/// let mut sim = Simulation::new(registry.load(&[]), Settings::default())?;
/// let kite = sim.spawn(Spawn::new(sim.content().find("Kite").unwrap(), Vec3::ZERO))?;
/// sim.step()?;
/// assert_eq!(sim.get(kite), Some(&Position(Vec3::X)));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub trait Parts {
    /// The columns that it borrows.
    #[doc(hidden)]
    type Query: Query + 'static;
    /// The same type with another lifetime.
    type Item<'a>;
    /// Whether it is made by `from_chunk`, in place of `from_row`.
    #[doc(hidden)]
    const IS_WHOLE_CHUNK: bool = false;

    #[doc(hidden)]
    fn from_chunk(_: ChunkMut<'_>) -> Option<Self::Item<'_>> {
        None
    }

    #[doc(hidden)]
    fn from_row<'a>(row: <Self::Query as Query>::Item<'a>) -> Self::Item<'a>;

    #[doc(hidden)]
    fn list(is_required: bool, uses: &mut Vec<PartUse>);
}

/// One part that a module borrows.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct PartUse {
    pub(crate) id: TypeId,
    pub(crate) name: &'static str,
    pub(crate) is_written: bool,
    /// Whether it is added to a template that lacks it.
    pub(crate) is_required: bool,
    pub(crate) of: &'static PartType,
}

impl PartUse {
    pub(crate) fn of<P: Part>(is_required: bool, is_written: bool) -> Self {
        let (id, name, of) = (TypeId::of::<P>(), type_name::<P>(), PartType::of::<P>());
        Self { id, name, is_written, is_required, of }
    }
}

macro_rules! reference {
    ($is_written:literal $(, $mut:tt)?) => {
        impl<P: Part> Parts for &$($mut)? P {
            type Query = &'static $($mut)? P;
            type Item<'a> = &'a $($mut)? P;

            #[inline(always)]
            fn from_row<'a>(row: <Self::Query as Query>::Item<'a>) -> Self::Item<'a> {
                row
            }

            fn list(is_required: bool, uses: &mut Vec<PartUse>) {
                uses.push(PartUse::of::<P>(is_required, $is_written));
            }
        }
    };
}

reference!(false);
reference!(true, mut);

impl<P: Parts> Parts for Option<P> {
    type Query = Option<P::Query>;
    type Item<'a> = Option<P::Item<'a>>;

    #[inline(always)]
    fn from_row<'a>(row: <Self::Query as Query>::Item<'a>) -> Self::Item<'a> {
        Some(P::from_row(row?))
    }

    fn list(_: bool, uses: &mut Vec<PartUse>) {
        P::list(false, uses);
    }
}

macro_rules! tuple {
    ($($member:ident $position:tt),*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses nothing")]
        impl<$($member: Parts),*> Parts for ($($member,)*) {
            type Query = ($($member::Query,)*);
            type Item<'a> = ($($member::Item<'a>,)*);

            #[inline(always)]
            fn from_row<'a>(row: <Self::Query as Query>::Item<'a>) -> Self::Item<'a> {
                ($($member::from_row(row.$position),)*)
            }

            fn list(is_required: bool, uses: &mut Vec<PartUse>) {
                $($member::list(is_required, uses);)*
            }
        }
    };
}

phalanx_ecs::for_each_tuple!(tuple);
