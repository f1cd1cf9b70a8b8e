//! The names of the sets of locomotors that a template can have.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::Name;
use phalanx_core::prelude::*;
use phalanx_ecs::state::{Domain, ReadError, Shape, Sink, Source};

/// One of a template's `Locomotor` lines. A game declares sets of its own like any keywords, and
/// gets one from its id: `content.find("SET_SPRINT").map(LocomotorSet::from)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LocomotorSet(u8);

impl Name for LocomotorSet {
    const DOMAIN: Domain = Domain::new("LocomotorSet");
}

macro_rules! standard_sets {
    ($($(#[$doc:meta])* $set:ident = $keyword:ident,)*) => {
        keywords! {
            pub(crate) mod set_names: LocomotorSet { $($keyword),* }
        }

        #[allow(non_upper_case_globals, reason = "they are used like the variants of an enum")]
        impl LocomotorSet {
            $($(#[$doc])* pub const $set: Self = Self(set_names::$keyword.index() as u8);)*
        }

        /// Saves have a set by name, while each object has it in one byte.
        #[derive(State, Clone, Copy)]
        enum Stored {
            $($set,)*
            Declared(Id<LocomotorSet>),
        }

        impl From<LocomotorSet> for Stored {
            #[inline]
            fn from(set: LocomotorSet) -> Self {
                match set {
                    $(LocomotorSet::$set => Self::$set,)*
                    LocomotorSet(index) => Self::Declared(Id::from_index(index.into())),
                }
            }
        }

        impl From<Stored> for LocomotorSet {
            fn from(stored: Stored) -> Self {
                match stored {
                    $(Stored::$set => Self::$set,)*
                    Stored::Declared(id) => id.into(),
                }
            }
        }
    };
}

standard_sets! {
    /// What it uses unless it is told otherwise.
    Normal = SET_NORMAL,
    /// Stands in for that after a `LocomotorSetUpgrade`.
    NormalUpgraded = SET_NORMAL_UPGRADED,
    /// For falling.
    Freefall = SET_FREEFALL,
    /// For wandering.
    Wander = SET_WANDER,
    /// For fleeing.
    Panic = SET_PANIC,
    /// For an aircraft on the ground.
    Taxiing = SET_TAXIING,
    /// For an aircraft's attack run.
    Supersonic = SET_SUPERSONIC,
    /// For its way back.
    Sluggish = SET_SLUGGISH,
}

/// No template can have a set beyond the first 256, so such a one counts as the normal one.
impl From<Id<Self>> for LocomotorSet {
    fn from(id: Id<Self>) -> Self {
        Self(id.index().try_into().unwrap_or_default())
    }
}

impl Field for LocomotorSet {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let id = Id::<Self>::resolve(words.word("a locomotor set")?, reader);
        let too_many = |_| Problem::error("there are more than the limit of 256 locomotor sets");
        self.0 = id.map_or(Ok(self.0), |id| id.index().try_into()).map_err(too_many)?;
        Ok(())
    }
}

impl State for LocomotorSet {
    const NAME: &'static str = "LocomotorSet";

    fn shape() -> Shape {
        Stored::shape()
    }

    #[inline]
    fn write(&self, sink: &mut impl Sink) {
        Stored::from(*self).write(sink);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        Stored::read(source).map(Self::from)
    }
}
