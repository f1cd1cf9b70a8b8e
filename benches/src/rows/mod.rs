//! The benchmarks. To add one, write a file here, declare it, and give it a line in [`ALL`].
//!
//! Its function builds [`Rival`](crate::harness::Rival)s, has the [`Bench`] race them, and reports
//! a [`Row`](crate::harness::Row) for each figure. `sleeping.rs` is a short example.

mod battle;
mod calls;
mod cliffs;
#[cfg(feature = "peers")]
mod jobs;
mod late_game;
mod limits;
mod loading;
mod minimal;
mod paths;
mod recorded;
mod saves;
mod scripts;
mod sleeping;
mod small;
#[cfg(feature = "peers")]
mod storage;
#[cfg(feature = "peers")]
mod transforms;
#[cfg(feature = "path-peers")]
mod trips;
mod upgrade;
mod view;

use anyhow::Result;

use crate::harness::Bench;

type Benchmark = fn(&mut Bench) -> Result<()>;

/// Every benchmark with its name, in the order of the table.
pub const ALL: &[(&str, Benchmark)] = &[
    ("battle/speed", battle::speed),
    ("battle/allocations", battle::allocations),
    ("battle/million", battle::million),
    ("battle/templates", battle::templates),
    ("battle/fog", battle::fog),
    ("battle/profile", battle::profile),
    ("battle/threads", battle::threads),
    ("battle/recorded", recorded::run),
    ("cliffs", cliffs::run),
    ("late-game", late_game::run),
    ("calls/objects", calls::objects),
    ("calls/worlds", calls::worlds),
    ("paths/maze", paths::maze),
    ("paths/walled", paths::walled),
    ("paths/gap", paths::gap),
    ("paths/length", paths::length),
    #[cfg(feature = "path-peers")]
    ("paths/trips", trips::run),
    ("minimal/floor", minimal::floor),
    #[cfg(feature = "peers")]
    ("minimal/bevy", minimal::bevy),
    #[cfg(feature = "peers")]
    ("minimal/usual-bevy", minimal::usual_bevy),
    ("minimal/classic", minimal::classic),
    ("minimal/c", minimal::in_c),
    ("minimal/transforms", minimal::transforms),
    #[cfg(feature = "peers")]
    ("storage/spawn", storage::spawn),
    #[cfg(feature = "peers")]
    ("storage/batch", storage::batch),
    #[cfg(feature = "peers")]
    ("storage/iterate", storage::iterate),
    #[cfg(feature = "peers")]
    ("storage/fragmented", storage::fragmented),
    #[cfg(feature = "peers")]
    ("storage/change", storage::change),
    #[cfg(feature = "peers")]
    ("storage/despawn", storage::despawn),
    #[cfg(feature = "peers")]
    ("storage/access", storage::access),
    #[cfg(feature = "peers")]
    ("storage/schedule", storage::schedule),
    #[cfg(feature = "peers")]
    ("jobs/fork", jobs::fork),
    #[cfg(feature = "peers")]
    ("jobs/uneven", jobs::uneven),
    ("small/pool", small::pool),
    ("small/paused", small::paused),
    #[cfg(feature = "peers")]
    ("compose/transforms", transforms::run),
    ("compose/scripts", scripts::run),
    ("sleeping", sleeping::run),
    ("upgrade", upgrade::run),
    ("view/stalled", view::stalled),
    ("view/frame", view::frame),
    ("loading", loading::run),
    ("saves", saves::run),
    ("limits/pile", limits::pile),
    ("limits/soak", limits::soak),
    ("limits/content", limits::content),
];
