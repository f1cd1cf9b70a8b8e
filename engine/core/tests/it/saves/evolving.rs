//! A save outlasts changes to content and code.

use phalanx_core::save::LoadReport;

use super::*;

fn reopened(original: &Simulation, registry: &Registry, ini: &str) -> (Simulation, LoadReport) {
    let mut sim = empty(&load(registry, ini));
    let report = sim.load(&stored(original)).unwrap();
    (sim, report)
}

fn first_bee(sim: &Simulation) -> ObjectId {
    sim.objects_of(sim.content().find("Bee").unwrap())[0]
}

#[test]
fn a_template_may_gain_lose_and_reorder_modules() {
    let original = hive(10).sim;
    let ini = "
        Upgrade Wings
        End
        Object Ant
        End
        Object Bee
          Behavior = Forager Spare
          End
          Behavior = Forager Mind
          End
          Body = Flesh Body
          End
        End
        Object Stone
        End";
    let (mut sim, report) = reopened(&original, &hive_registry(), ini);
    assert_eq!(report.definitions, ["Object Ant is new", "Object Bee differs"]);
    assert!(report.dropped.contains(&"Bee: Flight/Perk#fired".into()), "{report:?}");
    assert_eq!(report.defaulted, ["Bee: Spare/Forager", "Bee: Spare/Forager#wake"]);

    let bee = first_bee(&sim);
    let [old, new] = [&original, &sim].map(|sim| sim.state::<Forager>(bee, "Mind").unwrap());
    assert!(old.trips > 0 && old.trips == new.trips);
    // `Ant` has given every template another number.
    assert_eq!(sim.content().name(new.dreams[0]), "Stone");
    hashes(&mut sim, 20);
    assert!(sim.state::<Forager>(first_bee(&sim), "Spare").unwrap().trips > 0);
}

#[test]
fn a_class_may_gain_lose_widen_and_rename_fields() {
    #[derive(Params)]
    struct Later;

    #[derive(State, Clone)]
    struct Memory {
        pollen: u8,
        #[state(formerly = "trips")]
        flights: u64,
        rival: Option<ObjectId>,
    }

    impl Default for Memory {
        fn default() -> Self {
            Self { pollen: 7, flights: 0, rival: None }
        }
    }

    impl Module for Later {
        type State = Memory;
        type Own<'a> = ();
    }

    let original = hive(10).sim;
    let (sim, report) = reopened(&original, registry().class(class!(Later).named("Forager")), HIVE);
    let bee = first_bee(&sim);
    let old = original.state::<Forager>(bee, "Mind").unwrap();
    let new = sim.state::<Later>(bee, "Mind").unwrap();
    assert_eq!((new.pollen, new.flights, new.rival), (7, old.trips.into(), old.rival));
    assert_eq!(report.defaulted, ["Bee: Mind/Forager.pollen"]);
    for lost in ["Bee: Mind/Forager.dreams", "the waiting order Fly"] {
        assert!(report.dropped.iter().any(|each| each.starts_with(lost)), "{lost}: {report:?}");
    }
}

#[test]
fn the_objects_of_a_template_that_is_gone_are_dropped() {
    let original = hive(10).sim;
    let (mut sim, report) = reopened(&original, &hive_registry(), &HIVE.replace("Stone", "Rock"));
    assert!(report.dropped.contains(&"every Stone (1)".into()), "{report:?}");
    assert_eq!((sim.object_count(), report.lost_objects), (original.object_count() - 1, 1));
    hashes(&mut sim, 20);
    assert!(sim.template_of(original.objects().next().unwrap()).is_none());
}

#[test]
fn art_comments_and_layout_are_no_change() {
    let mut original = hive(10).sim;
    let draw = "Object Bee ; busy\r\n  Draw = W3DModelDraw Look\n  End\n  DisplayName = Bee";
    let ini = HIVE.replace("Hum = Drone", "Hum = Buzz").replace("Object Bee", draw);
    let (mut sim, report) = reopened(&original, &hive_registry(), &ini);
    assert!(report.is_exact(), "{report:?}");
    assert_eq!(hashes(&mut sim, 20), hashes(&mut original, 20));
}

#[test]
fn a_tuple_of_one_may_gain_fields() {
    #[derive(Params)]
    struct Later;

    #[derive(State, Clone, Default)]
    struct Trips(u32, bool);

    #[derive(State, Clone, Default)]
    struct Memory {
        trips: Trips,
    }

    impl Module for Later {
        type State = Memory;
        type Own<'a> = ();
    }

    let original = hive(10).sim;
    let (sim, _) = reopened(&original, registry().class(class!(Later).named("Forager")), HIVE);
    let old = original.state::<Forager>(first_bee(&sim), "Mind").unwrap().trips;
    let Trips(trips, is_new) = sim.state::<Later>(first_bee(&sim), "Mind").unwrap().trips;
    assert!(old > 0 && trips == old && !is_new);
}
