//! Fills snapshots, with what the game has registered to be shown.

mod capture;
mod legend;
mod registration;

pub use self::capture::Observer;
pub use self::legend::Looks;
use self::legend::legend;
pub(crate) use self::registration::register;
use self::registration::{Shown, convert};
