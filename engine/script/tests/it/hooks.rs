//! What scripts can do.

use phalanx_core::descriptor::Arguments;
use phalanx_jobs::Pool;
use phalanx_rts::damage;

use super::*;

#[test]
fn hooks_get_parameters_keep_state_and_sleep() {
    let script = "
        function create(self) self.wounds = {}; print(params.size, params.motto); sleep(100) end
        function update(self) print('awake at', tick()); sleep() end
        function damage(self, amount, kind, source)
          table.insert(self.wounds, amount)
          print(amount, kind, source, health())
          sleep(0)
        end
        function die(self, killer, how) print(killer, how, table.concat(self.wounds, '+')) end";
    let mut sim = world(script, Settings::default());
    let thing = spawn(&mut sim, "Thing", 0.0);
    assert_eq!(run(&mut sim, 9), ["3 one two", "awake at 3"]);
    sim.send([thing], Hit::new(30.0, damage::FLAME)).unwrap();
    assert_eq!(run(&mut sim, 2), ["30.0 FLAME nil 70.0", "awake at 9"]);
    sim.send([thing], Hit::new(80.0, damage::MELEE).by(Some(thing), Team::NEUTRAL)).unwrap();
    assert_eq!(run(&mut sim, 1), ["80.0 MELEE #0 0.0", "#0 NORMAL 30.0+80.0"]);
    assert_eq!(sim.object_count(), 0);
}

#[test]
fn scripts_instance_subscribe_search_and_hit() {
    let script = "
        function create(self)
          if params.parent then subscribe('Call', params.parent) end
          if params.size == 7 then
            for x = 30, 10, -10 do instance('Thing', { x = x, y = 0 }, { parent = me(), size = x }) end
          end
        end
        function update(self)
          if params.size == 7 and tick() == 1 then
            for _, other in ipairs(near(position(), 25)) do print('near', position(other).x) end
            announce('Other')
            announce('Call', { strength = 2 })
          end
        end
        function event(self, name, details, sender)
          if sender ~= me() then hit(sender, params.size // details.strength, 'melee') end
        end";
    let mut sim = world(script, Settings::default());
    let first = Spawn::new(sim.content().find("Thing").unwrap(), Vec3::ZERO);
    let first = sim.instance(first, &Arguments::default().with("size", 7.0)).unwrap();
    assert_eq!(run(&mut sim, 2), ["near 10.0", "near 20.0"]);
    assert_eq!(sim.get::<Health>(first).unwrap().current, 70.0);
}

#[test]
fn state_is_hashed_and_no_worker_matters() {
    let script = |start: u32| {
        format!(
            "local calls = 0
            function update(self)
              calls = calls + 1
              self.seen = self.seen or {{}}
              self.seen['k' .. math.random(9)] = calls + math.sin(tick()) ^ 3
              self.sum = self.sum or {start}
              for _, value in pairs(self.seen) do self.sum = self.sum / 3 + value end
            end"
        )
    };
    let hash = |start, settings| {
        let mut sim = world(&script(start), settings);
        let thing = Spawn::new(sim.content().find("Thing").unwrap(), Vec3::ZERO);
        sim.spawn_all([thing; 600]).unwrap();
        assert_eq!(run(&mut sim, 5), [""; 0]);
        sim.hash()
    };
    let chaos = Settings::default().executor(Arc::new(Pool::new(3).unwrap())).chaos(Some(7));
    let plain = hash(0, Settings::default());
    assert_eq!(plain, hash(0, chaos));
    assert_ne!(plain, hash(1, Settings::default()));
}

#[test]
fn an_error_names_its_place_undoes_its_call_and_stops_only_its_module() {
    let script = "function update(self)
          if position().x < 50 then
            hit(me(), 10, 'melee')
            self.missing.field = 1
          end
          print('well')
        end";
    let mut sim = world(script, Settings::default());
    let [_, ill] = [100.0, 0.0].map(|x| spawn(&mut sim, "Drifter", x));
    let error = "#1 pack/scripts/mind.lua:4: attempt to index a nil value (field 'missing')";
    assert_eq!(run(&mut sim, 2), ["well", error, "well"]);
    assert_eq!(sim.get::<Health>(ill).unwrap().current, 100.0);
    assert_eq!(sim.get::<Position>(ill).unwrap().0.x, 2.0);
}

#[test]
fn a_script_that_cannot_load_is_a_problem_of_the_content() {
    for (script, expected) in [
        ("\nfunction update(\nend", "3: <name> or '...' expected near 'end'"),
        ("\nlocal size = params.size", "2: only a hook can reach the world or `params`"),
        ("\nwhile true do end", "2: the call has run more than the limit of 1000000 instructions"),
        ("function Update() end", "1: this script has no hook"),
        ("\x1bLua", "1: attempt to load a binary chunk (mode is 't')"),
    ] {
        assert_eq!(problems(&load(script)), [format!("pack/scripts/mind.lua:{expected}")]);
    }
    let ini = "Object A\n Behavior = ScriptObject B\n  Script = bal.lua\n End\nEnd";
    let content = registry().load(&[Layer::memory("pack", [("a.ini", ini), ("ball.lua", "")])]);
    assert_eq!(
        problems(&content),
        ["pack/a.ini:2: there is no script `bal.lua`; did you mean `ball.lua`?"]
    );
}

#[test]
fn a_script_gives_modifiers_reads_stats_and_changes_template() {
    let script = r#"
        function create() modify(me(), "Haste", 100); modify(me(), "Haste") end
        function update()
          print(stacks(me(), "Haste"), stat(me(), "SPEED", 5))
          if tick() == 4 then unmodify(me(), "Haste") end
          if tick() == 5 then become("Rock") end
        end"#;
    let more = "Modifier Haste\n Times = SPEED 2\n MaxStacks = 2\n End\n Object Rock\n End";
    let files = [
        ("objects.ini", crate::OBJECTS),
        ("more.ini", more),
        ("scripts/mind.lua", script),
        ("scripts/legs.lua", ""),
    ];
    let content = crate::registry().load(&[Layer::memory("pack", files)]);
    let mut sim = Simulation::new(content, Settings::default()).unwrap();
    sim.record_all(true);
    let thing = crate::spawn(&mut sim, "Thing", 0.0);
    let lines = crate::run(&mut sim, 9).join(", ").replace('\t', " ");
    assert_eq!(lines, "2 20.0, 2 20.0, 2 20.0, 1 10.0, 1 10.0, 0 5.0");
    assert_eq!(sim.template_of(thing).unwrap().name(), "Rock");
}

#[test]
fn a_script_draws_for_whoever_looks_and_that_changes_no_hash() {
    use phalanx_core::debug::DebugFigure::{Label, Line};
    let script = r#"
        function update()
          debug_line(position(), { x = 3, y = 4 })
          debug_label(position(), "tick " .. tick(), 1000)
        end"#;
    let run = |is_drawn| {
        let mut sim = Simulation::new(load(script), Settings::default()).unwrap();
        crate::spawn(&mut sim, "Thing", 0.0);
        sim.set_debug_drawing(is_drawn);
        sim.step().unwrap();
        (sim.take_debug_shapes(), sim.hash())
    };
    let ((shapes, hash), (none, same)) = (run(true), run(false));
    assert!(none.is_empty() && hash == same);
    let [line, label] = &shapes[..] else { panic!("{shapes:?}") };
    assert!(matches!(line.figure, Line(_, to) if to == Vec3::new(3.0, 4.0, 0.0)));
    assert!(matches!(&label.figure, Label(_, text) if text == "tick 0"));
    assert_eq!(label.until, line.until + Ticks(29));
}
