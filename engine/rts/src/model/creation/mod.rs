//! Object creation lists, and how a class runs one.

mod force;
mod list;
mod origin;

pub(crate) use self::force::RandomForce;
pub use self::list::CreationList;
pub(crate) use self::list::{CreationStep, RestartInterval};
pub(crate) use self::origin::CreationOptions;
pub use self::origin::{Origin, OriginParts};
