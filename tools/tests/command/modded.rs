//! The commands as a game has them, with a class of its own that keeps state in a static.

use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicU32, Ordering};

use phalanx_core::prelude::*;
use serde_json::json;

use crate::{Desk, Done, parse};

static TICKETS: AtomicU32 = AtomicU32::new(0);

/// From tick 20 on, it takes a ticket.
#[derive(Params)]
struct Cheat;

#[derive(State, Clone, Default)]
struct Stub {
    number: u32,
}

impl Module for Cheat {
    type State = Stub;
    type Own<'a> = ();
}

impl Update for Cheat {
    fn update(&self, stub: &mut Stub, (): (), cx: &mut Context) -> Sleep {
        if cx.tick() >= Tick(20) {
            stub.number = TICKETS.fetch_add(1, Ordering::Relaxed);
        }
        Sleep::NONE
    }
}

/// A scenario of two players with one `Kiosk`, which cheats.
pub(crate) fn desk() -> Desk {
    let desk = Desk::with_scenario(
        r#"ticks: 60, players: [(name: "p0"), (name: "p1")], objects: [(template: "Kiosk")]"#,
    );
    desk.write("pack/kiosk.ini", "Object Kiosk\n Behavior = Cheat Queue\n End\nEnd");
    desk
}

/// Runs the game, which is this program again, with its first ticket and its rules' version.
pub(crate) fn game(desk: &Desk, ticket: u32, version: u32, arguments: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["modded::verify_catches_a_static", "--exact", "--nocapture", "--quiet"]);
    command.env("GAME", format!("{ticket} {version} game {arguments}")).env("NO_COLOR", "1");
    command.current_dir(&desk.0);
    command
}

fn be_the_game(words: &str) -> ! {
    let mut words = words.split_whitespace();
    let [ticket, version] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
    TICKETS.store(ticket, Ordering::Relaxed);
    let mut registry = phalanx_rts::registry();
    registry.class(class!(Cheat)).rules("game", version);
    let status = phalanx_tools::main_with(words.map(Into::into), &registry);
    std::process::exit((status != ExitCode::SUCCESS).into())
}

fn run(desk: &Desk, ticket: u32, version: u32, arguments: &str) -> Done {
    game(desk, ticket, version, arguments).output().unwrap().into()
}

#[test]
fn verify_catches_a_static() {
    if let Ok(words) = std::env::var("GAME") {
        be_the_game(&words);
    }
    let done = run(&desk(), 0, 1, "run s.ron --verify --json");
    let expected = "tick 20, from `update` on: Kiosk #0, Cheat `Queue`, number: 0 against 1";
    assert!(done.status == 1 && done.err.contains(expected), "{}", done.err);
    let found = &parse(done.out.lines().last().unwrap())["divergence"];
    assert_eq!([&found["tick"], &found["differences"][0]["tag"]], [&json!(20), &json!("Queue")]);
}

#[test]
fn replay_tells_a_desync_from_other_rules() {
    let desk = desk();
    assert_eq!(run(&desk, 0, 1, "run s.ron --record r").status, 0);
    assert_eq!(run(&desk, 0, 1, "replay r").status, 0);
    let strayed = run(&desk, 5, 1, "replay r");
    assert!(strayed.status == 1 && strayed.err.contains("before tick 21"), "{}", strayed.err);

    let newer = run(&desk, 5, 2, "replay r");
    assert!(newer.out.contains("before tick 60, not verified"), "{}", newer.out);
    assert!(newer.err.contains("cannot be verified") && newer.err.contains("game was 1 and is 2"));
    assert_eq!([newer.status, run(&desk, 5, 2, "replay r --unverified").status], [1, 0]);
}
