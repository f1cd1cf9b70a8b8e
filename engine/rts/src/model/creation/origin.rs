//! What a creation list or a weapon knows of the object that sets it off.

use phalanx_core::prelude::*;
use phalanx_core::{Maker, Rank, Veterancy};

use crate::model::keywords::rank;
use crate::model::movement::Velocity;

/// The parts that an [`Origin`] is made from.
#[derive(Parts, Clone, Copy)]
pub struct OriginParts<'a> {
    pub(crate) heading: &'a Heading,
    pub(crate) velocity: Option<&'a Velocity>,
    pub(crate) veterancy: Option<&'a Veterancy>,
    pub(crate) maker: Option<&'a Maker>,
}

/// The object that runs a creation list or sets off a weapon.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{CreationList, Origin, OriginParts};
///
/// /// Runs a creation list as its object is made.
/// #[derive(Params)]
/// struct Escort {
///     list: Option<Id<CreationList>>,
/// }
///
/// impl Module for Escort {
///     type State = ();
///     type Own<'a> = (&'a Position, OriginParts<'a>);
/// }
///
/// impl Create for Escort {
///     fn create(&self, _: &mut (), (at, parts): Self::Own<'_>, cx: &mut Context) {
///         Origin::new(*at, parts).create(self.list, cx);
///     }
/// }
///
/// let ini = "
///     ObjectCreationList Guards
///       CreateObject
///         ObjectNames = CinderRaider
///         Count = 2
///       End
///     End
///     Object Chief
///       Behavior = Escort Tag
///         List = Guards
///       End
///     End";
/// let mut registry = phalanx_rts::registry();
/// registry.class(class!(Escort));
/// let layers = [Layer::builtin(), Layer::memory("game", [("chief.ini", ini)])];
/// let mut sim = Simulation::new(registry.load(&layers), Settings::default())?;
/// sim.spawn(Spawn::new(sim.content().find("Chief").unwrap(), Vec3::ZERO))?;
/// sim.step()?;
/// assert_eq!(sim.object_count(), 3);
/// # Ok::<(), phalanx_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Origin {
    pub(crate) position: Vec3,
    pub(crate) heading: Vec2,
    pub(crate) velocity: Vec3,
    pub(crate) rank: Id<Rank>,
    pub(crate) maker: Option<ObjectId>,
    /// Whether the modifiers of the context's object count for its shots.
    pub(crate) is_modifiable: bool,
    /// How a clip's scatter pattern is shuffled, and how many shots of it are gone.
    pub(crate) round: Option<(u8, u32)>,
}

impl Origin {
    /// An object with these parts.
    pub fn new(
        position: Position,
        OriginParts { heading, velocity, veterancy: rank, maker }: OriginParts<'_>,
    ) -> Self {
        Self {
            position: position.0,
            heading: heading.0,
            velocity: velocity.map_or(Vec3::ZERO, |velocity| velocity.0),
            rank: rank.map_or(rank::REGULAR, |rank| rank.0),
            maker: maker.and_then(|maker| maker.0),
            is_modifiable: true,
            round: None,
        }
    }

    /// Something at a place that has nothing to pass on.
    pub fn at(position: Vec3, heading: Vec2) -> Self {
        Self {
            position,
            heading,
            velocity: Vec3::ZERO,
            rank: rank::REGULAR,
            maker: None,
            is_modifiable: false,
            round: None,
        }
    }
}

/// What a module adds to the creation list that it runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct CreationOptions {
    /// What weapons and deliveries are aimed at.
    pub(crate) target: Option<Vec3>,
    /// Where the source really is, if the origin is elsewhere.
    pub(crate) source: Option<Vec3>,
    /// Whether the source is the transport of any delivery.
    pub(crate) delivers: bool,
    /// Taken by the first new object.
    pub(crate) damage: Option<f32>,
    /// Whether that takes over the attackers of the source.
    pub(crate) succeeds: bool,
    /// Replaces the lifetime of all new objects.
    pub(crate) lifetime: Option<Ticks>,
}
