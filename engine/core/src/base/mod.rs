//! The plain types that everything else is made of: math, units, names, parts and teams.

mod amounts;
mod edition;
mod error;
mod extensions;
mod filter;
mod flags;
mod geometry;
mod id;
mod keywords;
pub mod lanes;
pub mod math;
mod modifier;
mod name;
mod name_table;
mod parts;
mod random;
mod reasons;
mod reflected;
mod team;
pub mod units;
mod upgrade;
pub(crate) mod vector;

pub use self::amounts::Amounts;
pub use self::edition::Edition;
pub(crate) use self::edition::{Code, abridged};
pub use self::error::Error;
pub(crate) use self::extensions::Extensions;
pub use self::filter::Filter;
pub use self::flags::Flags;
pub use self::geometry::{Geometry, Solid};
pub use self::id::Id;
pub use self::keywords::{
    Condition, Cue, DamageType, DeathType, Kind, Rank, Resource, Stat, Status, Surface, condition,
    damage, death, kind, rank, stat, status,
};
pub use self::modifier::{Adjustment, Modifier};
pub use self::name::{Definition, Keywords, Name, Spelling};
pub(crate) use self::name_table::{NameTable, find_name, resolve_name};
pub use self::parts::{Heading, Health, Maker, ObjectId, Part, Position, Veterancy};
pub use self::random::Random;
pub use self::reasons::refusal;
pub use self::reflected::{ByNameError, Given, Reflected};
pub use self::team::{Player, Relation, Team, Teams};
pub use self::units::{Scale, Tick, Ticks};
pub use self::upgrade::{Scope, Upgrade};
