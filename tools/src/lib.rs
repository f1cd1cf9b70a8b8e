//! The `phalanx` command, as a library.
//!
//! A game gets `run`, `check`, `replay` and the other commands for its own classes by handing over
//! its registry, which must have at least the [standard classes](phalanx_rts::register_standard):
//!
//! ```no_run
//! # mod my_game { pub use phalanx_rts::registry; }
//! fn main() -> std::process::ExitCode {
//!     phalanx_tools::main(&my_game::registry())
//! }
//! ```

mod balance;
mod chart;
mod check;
mod check_map;
mod cli;
mod compare;
mod console;
mod csv_rows;
mod diff;
mod digest;
mod duel;
mod explain;
mod failure;
mod interrupt;
mod json;
mod load;
mod loaded_save;
mod measure;
mod new;
mod origin;
mod output;
mod page;
#[cfg(feature = "lockstep")]
mod peers;
mod recorders;
mod run;
mod start;
#[cfg(feature = "view")]
mod view;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use phalanx_core::Registry;
#[cfg(feature = "view")]
pub use phalanx_render_vk::stage;

use self::cli::{Cli, Command};
use self::console::Console;
use self::load::Registries;

/// Runs the command that the program's arguments ask for.
///
/// The exit status is 0 for success, 1 for bad content, a bad file or a failed verification, 2
/// for bad usage, and 130 after Ctrl-C.
pub fn main(registry: &Registry) -> ExitCode {
    main_with(std::env::args_os(), registry)
}

/// Like [`main`], with other arguments. The first is the program's name.
pub fn main_with(arguments: impl IntoIterator<Item = OsString>, registry: &Registry) -> ExitCode {
    dispatch(Vec::from_iter(arguments), &Registries::standard(registry))
}

/// Like [`main`], with a game's own draw and client-update classes for `view` and `check`.
#[cfg(feature = "view")]
pub fn main_with_view(registry: &Registry, classes: stage::Classes) -> ExitCode {
    let registry = &mut registry.clone();
    for (name, _) in classes.iter() {
        if !registry.dialect().knows_class(name) {
            registry.dialect_mut().class(name, phalanx_content::Interfaces::empty());
        }
    }
    dispatch(std::env::args_os().collect(), &Registries { registry, classes })
}

fn dispatch(arguments: Vec<OsString>, registries: &Registries<'_>) -> ExitCode {
    let registry = registries.registry;
    let Cli { command, json } = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => return Console { json: cli::asks_for_json(&arguments) }.usage(&error),
    };
    let console = Console { json };
    let status = match command {
        Command::Run(options) if options.is_sweep() => {
            console.conclude(run::sweep(&options, registry))
        }
        Command::Run(options) => console.conclude(run::run(&options, registry)),
        #[cfg(feature = "view")]
        Command::View(options) => console.conclude(view::view(&options, registries)),
        Command::New(options) => console.conclude(new::new(&options)),
        Command::Replay(options) => console.conclude(run::replay(&options, registry)),
        Command::Diff(options) => console.conclude(diff::diff(&options, registry)),
        Command::Check(options) => console.conclude(check::check(&options, registries)),
        Command::Balance(options) => console.conclude(balance::balance(&options, registry)),
        Command::Explain(options) => console.conclude(explain::explain(&options, registry)),
        Command::Duel(options) => console.conclude(duel::duel(&options, registry)),
        Command::Compare(options) => console.conclude(compare::compare(&options)),
    };
    phalanx_tracy::flush();
    interrupt::end().unwrap_or(status)
}
