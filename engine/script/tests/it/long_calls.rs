//! Calls that outlast the short limit, on one object or on thousands.

use phalanx_jobs::Pool;
use phalanx_rts::damage;

use super::*;

const LONG: &str = "for _ = 1, 50000 do end";

fn spawn_many(sim: &mut Simulation, count: usize, x: f32) -> Vec<ObjectId> {
    let thing = Spawn::new(sim.content().find("Thing").unwrap(), Vec3::X * x);
    sim.spawn_all(vec![thing; count]).unwrap()
}

/// The objects that were given all their instructions, and how many were stopped sooner.
fn verdicts(lines: &[String]) -> (Vec<&str>, usize) {
    let full = lines.iter().filter(|line| line.ends_with("the limit of 1000000 instructions"));
    let barred = lines.iter().filter(|line| line.ends_with("have wasted 20000000"));
    (full.filter_map(|line| line.split(' ').next()).collect(), barred.count())
}

#[test]
fn an_endless_loop_on_thousands_of_objects_is_run_in_full_on_twenty() {
    let script = "function update() if position().x < 0 then while true do end end end";
    let play = |settings| {
        let mut sim = world(script, settings);
        spawn_many(&mut sim, 3000, -1.0);
        spawn_many(&mut sim, 5, 1.0);
        let lines = run(&mut sim, 1);
        assert_eq!(run(&mut sim, 2), [""; 0]);
        (lines, sim.hash())
    };
    let (lines, hash) = play(Settings::default());
    let (full, barred) = verdicts(&lines);
    assert_eq!(full, (0..20).map(|index| format!("#{index}")).collect::<Vec<_>>());
    assert_eq!((barred, lines.len()), (2980, 3000));
    let chaos = Settings::default().executor(Arc::new(Pool::new(3).unwrap())).chaos(Some(7));
    assert_eq!(play(chaos), (lines, hash));
}

#[test]
fn what_has_been_wasted_survives_a_save_and_holds_for_every_hook() {
    let script = "function update() if position().x < 0 then while true do end end end
        function die() while true do end end";
    let mut sim = world(script, Settings::default());
    spawn_many(&mut sim, 15, -1.0);
    let mortals = spawn_many(&mut sim, 30, 1.0);
    assert_eq!(verdicts(&run(&mut sim, 1)).0.len(), 15);
    let mut loaded = world(script, Settings::default());
    assert!(loaded.load(&sim.save().unwrap()).unwrap().is_exact());
    for sim in [&mut sim, &mut loaded] {
        sim.send(mortals.clone(), Hit::kill()).unwrap();
        let lines = run(sim, 1);
        assert_eq!(verdicts(&lines), (vec!["#15", "#16", "#17", "#18", "#19"], 25));
    }
    assert_eq!(loaded.hash(), sim.hash());
}

#[test]
fn long_calls_that_end_are_never_held_against_a_script() {
    let script = "function update(self) for _ = 1, 900000 do end print('done') sleep() end";
    let mut sim = world(script, Settings::default());
    spawn_many(&mut sim, 30, 0.0);
    assert_eq!(run(&mut sim, 3), ["done"; 30]);
}

#[test]
fn a_long_call_does_what_a_short_one_does() {
    let script = |work: &str| {
        format!(
            "function create(self) {work} self.log = 'created' end
            function update(self)
              {work} print(self.log, tick())
              if tick() == 3 then hit(me(), 1, 'melee') hit(me(), 2, 'melee') hit(me(), 500, 'melee') end
              sleep(100)
            end
            function damage(self, amount)
              if amount == 1 then {work} end
              self.log = self.log .. ' ' .. amount
            end
            function die(self) {work} print(self.log, tick()) end"
        )
    };
    let expected = ["created 0", "created 3", "created 1.0 2.0 500.0 3"];
    assert_eq!(output(&script(""), 9), expected);
    assert_eq!(output(&script(LONG), 9), expected);
}

#[test]
fn a_long_call_between_ticks_is_over_when_the_change_returns() {
    let script = format!("function damage(self) {LONG} move({{ x = 7, y = 0 }}) end");
    let mut sim = world(&script, Settings::default());
    let thing = spawn(&mut sim, "Drifter", 0.0);
    sim.send([thing], Hit::new(1.0, damage::MELEE)).unwrap();
    assert_eq!(sim.get::<Position>(thing).unwrap().0.x, 7.0);
}
