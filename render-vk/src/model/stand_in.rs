//! Describes a model for a template whose art is missing.

use glam::Vec3;

/// What a stand-in looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A soldier.
    Infantry,
    /// A vehicle on treads.
    Tank,
    /// A vehicle on wheels.
    Truck,
    /// An aeroplane.
    Jet,
    /// An aircraft with a rotor.
    Helicopter,
    /// A building.
    Structure,
    /// A tree or a bush.
    Tree,
    /// A shell or a bomb.
    Shell,
    /// A missile or a rocket.
    Missile,
    /// What is left of a vehicle.
    Wreck,
    /// What is left of a building.
    Rubble,
    /// A flying fragment.
    Debris,
    /// Anything else: a crate.
    Prop,
}

impl Kind {
    /// The best fit for a template, where `has` tells whether its `KindOf` holds a flag.
    ///
    /// Flags cannot tell wheels from treads, so every vehicle is a `Tank`: make it a `Truck` where
    /// its draw module or locomotor says so.
    pub(crate) fn from_flags(has: impl Fn(&str) -> bool) -> Self {
        const BY_FLAG: [(&str, Kind); 10] = [
            ("SMALL_MISSILE", Kind::Missile),
            ("BALLISTIC_MISSILE", Kind::Missile),
            ("PROJECTILE", Kind::Shell),
            ("HULK", Kind::Wreck),
            ("STRUCTURE", Kind::Structure),
            ("INFANTRY", Kind::Infantry),
            ("PRODUCED_AT_HELIPAD", Kind::Helicopter),
            ("AIRCRAFT", Kind::Jet),
            ("VEHICLE", Kind::Tank),
            ("SHRUBBERY", Kind::Tree),
        ];
        BY_FLAG.iter().find(|(flag, _)| has(flag)).map_or(Self::Prop, |&(_, kind)| kind)
    }
}

/// What [`Models::stand_in`](super::Models::stand_in) builds. Its bones, clips and rig follow the
/// same conventions as the built-in models'.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StandIn {
    /// What it looks like.
    pub kind: Kind,
    /// The whole length, width and height of its geometry.
    pub size: Vec3,
    /// Whether a vehicle or structure has a turret.
    pub armed: bool,
    /// Picks colours and details. Give one side's templates one number, and they look alike.
    pub style: u32,
}

impl StandIn {
    /// An unarmed stand-in in the first style.
    pub fn new(kind: Kind, size: Vec3) -> Self {
        Self { kind, size, armed: false, style: 0 }
    }
}
