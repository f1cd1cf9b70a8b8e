//! The `State` derive, and what follows from it.

use std::collections::BTreeMap;

use phalanx_ecs::state::{Domain, ReadError, Shape, Sink, Source, Symbols, Value};
use phalanx_ecs::{Error, State, StateType, World};
use phalanx_jobs::{Pool, Serial};

#[derive(State, Clone, Debug, PartialEq)]
enum Plan<T> {
    Rest,
    Chase(T),
    Patrol { stops: Vec<(i16, i16)> },
}

#[derive(State, Clone, Debug, PartialEq)]
struct Scout {
    #[state(name = "callsign")]
    name: String,
    fuel: f32,
    plans: [Plan<u8>; 3],
    seen: BTreeMap<u32, Option<bool>>,
}

fn scout() -> Scout {
    let plans = [Plan::Rest, Plan::Chase(4), Plan::Patrol { stops: vec![(-1, 2)] }];
    Scout { name: "Kit".into(), fuel: 0.0, plans, seen: [(9, None)].into() }
}

#[test]
fn bytes_round_trip_and_every_truncation_is_an_error() {
    let (mut bytes, symbols) = (Vec::new(), Symbols::default());
    State::write(&scout(), &mut bytes);
    let read = |length| Scout::read(&mut Source::new(&bytes[..length], &symbols));
    assert_eq!(read(bytes.len()), Ok(scout()));
    assert!((0..bytes.len()).all(|length| read(length).is_err()));
    let variant = Plan::<u8>::read(&mut Source::new(&[3], &symbols));
    assert_eq!(variant, Err(ReadError::Invalid("variant")));
}

#[test]
fn values_show_and_compare_by_field_name() {
    let value = |scout: &Scout| Value::of(scout, &Symbols::default());
    let mut other = Scout { fuel: -0.0, ..scout() };
    other.plans[1] = Plan::Chase(5);
    let differences = value(&scout()).diff(&value(&other));
    let differences: Vec<_> = differences.iter().map(ToString::to_string).collect();
    assert_eq!(differences, ["fuel: 0.0 against -0.0", "plans.1.Chase: 4 against 5"]);

    let mut world = World::new();
    let id = world.spawn((scout(),)).unwrap();
    assert!(matches!(world.hash(&Symbols::default(), &Serial), Err(Error::Untracked(_))));
    world.track(StateType::of::<Scout>());
    assert_eq!(
        world.inspect(id, &Symbols::default()).unwrap().to_string(),
        "(Scout: (callsign: \"Kit\", fuel: 0.0, \
         plans: [Rest, Chase(4), Patrol(stops: [(0: -1, 1: 2)])], seen: [(0: 9, 1: none)]))"
    );
}

const COLOURS: Domain = Domain::new("Colour");

#[derive(Clone)]
struct Colour(u32);

impl State for Colour {
    const NAME: &'static str = COLOURS.name();

    fn shape() -> Shape {
        Shape::Symbol(Self::NAME.into())
    }

    fn write(&self, sink: &mut impl Sink) {
        sink.symbol(COLOURS, self.0);
    }

    fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        source.symbol(COLOURS).map(Self)
    }
}

#[test]
fn the_hash_follows_values_but_not_the_order_of_rows_or_symbols() {
    let build = |names: [&str; 2]| {
        let (mut world, mut symbols) = (World::new(), Symbols::default());
        names.into_iter().for_each(|name| _ = symbols.intern(COLOURS, name));
        world.track(StateType::of::<u32>());
        world.track(StateType::of::<Colour>());
        let red = symbols.intern(COLOURS, "red");
        let ids = world.spawn_batch((0..700_u32).map(|n| (n, Colour(red)))).unwrap().to_vec();
        (world, symbols, ids)
    };
    let (world, symbols, _) = build(["red", "blue"]);
    let expected = world.hash(&symbols, &Serial).unwrap();

    let (mut world, symbols, ids) = build(["blue", "red"]);
    let table = world.entities().locate(ids[0]).unwrap().table;
    world.reorder(table, &(0..700).rev().collect::<Vec<_>>(), &Serial).unwrap();
    assert_eq!(world.hash(&symbols, &Pool::new(3).unwrap()), Ok(expected));

    // The same values, on other entities.
    world.insert(ids[0], (1_u32,)).unwrap();
    world.insert(ids[1], (0_u32,)).unwrap();
    assert_ne!(world.hash(&symbols, &Serial), Ok(expected));
}
