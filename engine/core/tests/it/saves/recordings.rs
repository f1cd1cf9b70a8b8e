//! Recordings replay, seek, and say why they cannot.

use phalanx_core::save::{Replay, SaveError};

use super::*;

fn played(bytes: &[u8], content: &Arc<Content>) -> Result<Simulation, SaveError> {
    let mut sim = empty(content);
    let mut replay = Replay::new(opened(bytes), &mut sim)?;
    while replay.step(&mut sim)? {}
    Ok(sim)
}

#[test]
fn a_replay_repeats_orders_and_other_changes_and_seeks_anywhere() {
    let (mut sim, mut before) = (hive(20).sim, Vec::new());
    let bytes = record(&mut sim, |sim| {
        before.push(sim.hash());
        command(sim);
        // Tick 18 also has a checkpoint.
        if [13, 18].contains(&sim.tick().0) {
            sim.send(sim.objects().collect::<Vec<_>>(), blow(1.0)).unwrap();
        }
    });
    assert_eq!(played(&bytes, sim.content()).unwrap().hash(), sim.hash());

    let mut viewer = empty(sim.content());
    let mut replay = Replay::new(opened(&bytes), &mut viewer).unwrap();
    for tick in [29, 10, 18, 19, 13, 14, 27, 12] {
        replay.seek(&mut viewer, Tick(tick)).unwrap();
        assert_eq!(viewer.hash(), before[tick as usize - 10], "tick {tick}");
    }
    for tick in [9, 31].map(Tick) {
        assert!(matches!(replay.seek(&mut viewer, tick), Err(SaveError::OutOfStep(_))));
    }
}

#[test]
fn a_recording_that_is_cut_anywhere_plays_up_to_the_cut() {
    let mut sim = hive(4).sim;
    let bytes = record(&mut sim, command);
    let mut reached = std::collections::BTreeSet::new();
    for cut in (0..bytes.len()).step_by(23) {
        match Recording::read(Cursor::new(bytes[..cut].to_vec())) {
            Ok(recording) => {
                assert!(!recording.is_whole());
                if reached.insert(recording.ticks().end) {
                    let end = played(&bytes[..cut], sim.content()).unwrap().tick();
                    assert_eq!(end, recording.ticks().end);
                }
            }
            Err(error) => assert!(reached.is_empty() && matches!(error, SaveError::Truncated)),
        }
    }
    assert!(reached.len() >= 20 && opened(&bytes).is_whole());
}

#[test]
fn other_content_and_other_rules_are_named_but_other_art_plays() {
    let bytes = record(&mut hive(8).sim, command);
    let verdict = |registry: &Registry, ini: &str| {
        played(&bytes, &load(registry, ini)).err().map(|error| error.to_string())
    };
    assert_eq!(verdict(&hive_registry(), &HIVE.replace("Drone", "Buzz")), None);
    assert_eq!(
        verdict(&hive_registry(), &HIVE.replace("Stride = 4", "Stride = 5")).unwrap(),
        "it was recorded with other content: Object Bee differs"
    );
    let mut newer = hive_registry();
    let text = verdict(newer.rules("hive", 2), HIVE).unwrap();
    assert!(text.contains("cannot be verified") && text.contains("hive was absent and is 2"));

    let mut sim = empty(&load(&newer, HIVE));
    Replay::unverified(opened(&bytes), &mut sim).unwrap().seek(&mut sim, Tick(30)).unwrap();
    assert_eq!(sim.tick(), Tick(30));
}

#[test]
fn a_replay_that_strays_names_the_tick() {
    let mut original = hive(8).sim;
    let bytes = record(&mut original, command);
    let mut sim = empty(original.content());
    let mut replay = Replay::new(opened(&bytes), &mut sim).unwrap();
    replay.seek(&mut sim, Tick(14)).unwrap();
    sim.add_team("gatecrasher", 9).unwrap();
    assert!(matches!(replay.step(&mut sim), Err(SaveError::Desync { before: Tick(15), .. })));
}

#[test]
fn two_recordings_part_at_a_tick() {
    let [plain, same, other] = [99, 99, 21].map(|stray| {
        let play = |sim: &mut Simulation| (sim.tick().0 != stray).then(|| command(sim));
        opened(&record(&mut hive(8).sim, |sim| _ = play(sim)))
    });
    assert_eq!(plain.first_difference(&same), None);
    assert_eq!(plain.first_difference(&other), Some(Tick(22)));
}

#[test]
fn other_classes_and_other_state_are_named_with_no_version_stated() {
    #[derive(Params)]
    struct Drone;
    stateless!(Drone => (););
    #[derive(State, Clone, Default)]
    #[state(name = "Season")]
    struct Calendar(u64);
    impl WorldModule<Simulation> for Calendar {}

    let edition = |registry: &Registry| load(registry, "").edition().clone();
    let usual = edition(hive_registry().world_module::<Season>());
    let changes = |registry: &Registry| usual.changed_rules(&edition(registry));
    assert_eq!(changes(&hive_registry()), [""; 0]);
    assert_eq!(changes(hive_registry().class(class!(Drone))), ["the class Drone is new"]);
    assert_eq!(changes(hive_registry().class(class!(Drone).optional(2))), [""; 0]);
    let mut using = hive_registry();
    using.class(class!(Drone).optional(2)).template("Nest", |setup| setup.attach("guest", Drone));
    assert_eq!(changes(&using), ["Drone was absent and is 2"]);
    assert_eq!(changes(&registry()), ["the class Forager is gone", "the order Fly is gone"]);
    assert_eq!(
        changes(hive_registry().world_module::<Calendar>()),
        ["the world module Season differs"]
    );

    let bytes = record(&mut hive(8).sim, command);
    let replaced = load(hive_registry().class(class!(Drone).named("Flesh")), HIVE);
    let refusal = played(&bytes, &replaced).err().unwrap().to_string();
    assert!(refusal.ends_with("other rules: the class Flesh differs"), "{refusal}");
}

#[test]
fn a_replay_has_the_events_of_changes_between_ticks() {
    let told = |sim: &Simulation| -> Vec<_> {
        sim.events().map(|it| (it.tick, it.name(), it.object, it.position, it.value())).collect()
    };
    let content = load(&hive_registry(), HIVE);
    let play = |keeps_events| {
        let (mut sim, mut events) = (empty(&content), Vec::new());
        sim.record_all(keeps_events);
        Recorder::prepare(&mut sim);
        let bee = Spawn::new(content.find("Bee").unwrap(), Vec3::X);
        let bees = sim.spawn_all([bee; 3]).unwrap();
        let mut recorder = Recorder::new(Vec::new(), &sim, Notes::new()).unwrap();
        for tick in 0..6 {
            match tick {
                2 => sim.send([bees[0]], blow(20.0)).and(sim.spawn(bee).map(drop)).unwrap(),
                4 => sim.get_mut::<Position>(bees[1]).unwrap().0.x += 1.0,
                _ => {}
            }
            recorder.step(&mut sim).unwrap();
            events.extend(told(&sim));
        }
        (recorder.finish(&sim).unwrap(), events)
    };
    let ((_, expected), (bytes, unasked)) = (play(true), play(false));
    assert!(unasked.is_empty() && expected.iter().any(|event| event.1 == "died"));

    let (mut sim, mut events) = (empty(&content), Vec::new());
    sim.record_all(true);
    let mut replay = Replay::new(opened(&bytes), &mut sim).unwrap();
    while replay.step(&mut sim).unwrap() {
        events.extend(told(&sim));
    }
    assert_eq!(events, expected);
}

#[test]
fn a_large_world_is_checked_up_to_its_last_tick() {
    let content = load(&hive_registry(), HIVE);
    let mut sim = empty(&content);
    let bee = content.find("Bee").unwrap();
    sim.spawn_all((0..5000).map(|it| Spawn::new(bee, Vec3::X * it as f32 * 50.0))).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &sim, Notes::new()).unwrap();
    (0..3).for_each(|_| recorder.step(&mut sim).unwrap());
    let recording = opened(&recorder.finish(&sim).unwrap());
    assert_eq!(recording.hash_before(Tick(2)), None);
    assert_eq!(recording.hash_before(Tick(3)), Some(sim.hash()));
}
