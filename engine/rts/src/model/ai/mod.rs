//! How other classes work with an object's AI.

mod data;
mod errand;
mod params;
mod signals;

pub use self::data::{AiData, SideHints};
pub use self::errand::{Errand, Mission, MissionId, Progress};
pub(crate) use self::params::{AiKeys, AiParams, AutoAcquire};
pub(crate) use self::signals::{
    EnterAccepted, EnterNearest, EnterRefused, HasAi, LookNow, PASS_ON, ResetAi,
};
pub use self::signals::{Reached, Stranded};
