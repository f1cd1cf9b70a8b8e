//! What a command does on Ctrl-C.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::thread::sleep;
use std::time::Duration;

use crate::{Desk, Done, parse};

const ENDLESS: &str = r#"ticks: 4000000000, players: [], objects: [(template: "Crate")]"#;

/// A shell makes its background jobs ignore Ctrl-C, and their children would inherit that. Children
/// of a process with a handler start with the default.
fn spawn(mut command: Command) -> Child {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts a run, and returns once it has recorded something.
fn start(desk: &Desk, options: &str) -> Child {
    let mut child = spawn(desk.command(&format!("run s.ron --json --record r {options}")));
    while !desk.path("r").metadata().is_ok_and(|file| file.len() > 0) {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
    child
}

fn interrupt(child: &Child) {
    let script = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

#[test]
fn the_first_ends_the_tick_and_finishes_every_file() {
    let desk = Desk::with_scenario(ENDLESS);
    let child = start(&desk, "--save s --dump d --trace t --csv c");
    interrupt(&child);
    let done = Done::from(child.wait_with_output().unwrap());
    let report = parse(&done.out);
    assert!(done.status == 130 && report["interrupted"] == true, "{}", done.err);

    let tick = report["tick"].as_u64().unwrap();
    assert_eq!(desk.json(&format!("run --load s --ticks {tick}"))["hash"], report["hash"]);
    let replayed = desk.run("replay r --json");
    assert!(parse(&replayed.out)["hash"] == report["hash"] && !replayed.err.contains("cut short"));
    assert_eq!(parse(&desk.read("d"))["objects"][0]["template"], "Crate");
    assert!(parse(&desk.read("t"))["traceEvents"].is_array());
    assert_eq!(desk.read("c").lines().count() as u64, tick + 1);
}

#[test]
fn a_second_stops_at_once() {
    let desk = Desk::with_scenario(ENDLESS);
    // Nobody reads this pipe, so the save can never be finished.
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    let mut child = start(&desk, "--save pipe");
    interrupt(&child);
    let mut line = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("Ctrl-C again"), "{line}");
    sleep(Duration::from_millis(100));
    interrupt(&child);
    let done = Done::from(child.wait_with_output().unwrap());
    assert_eq!((done.status, &*done.out), (130, ""));
}

#[cfg(feature = "lockstep")]
#[test]
fn waiting_for_a_peer_ends_too() {
    let desk = Desk::with_scenario(r#"players: [(name: "a"), (name: "b")], objects: []"#);
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let peer = silent.local_addr().unwrap();
    let command =
        desk.command(&format!("run s.ron --json --player a --listen 127.0.0.1:0 --peer b={peer}"));
    let child = spawn(command);
    silent.set_read_timeout(Some(Duration::from_secs(50))).unwrap();
    silent.recv(&mut [0; 1500]).unwrap();
    interrupt(&child);
    let done = Done::from(child.wait_with_output().unwrap());
    assert!(done.status == 130 && parse(&done.out)["tick"] == 0, "{}", done.err);
}
