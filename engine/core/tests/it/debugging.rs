//! What a debugger gets from a simulation, and that asking changes nothing.

use std::time::Duration;

use phalanx_core::debug::{DebugFigure, LogKind};
use phalanx_core::prelude::*;
use phalanx_ecs::state::Value;

use crate::support::{Acts, Hears, Ping, note};

type Act = fn(&mut Position, &mut Context) -> Sleep;

/// Objects of one template at some places along x, which update with a function and note each ping.
fn world(act: Act, places: &[f32]) -> (Simulation, Vec<ObjectId>) {
    let mut registry = Registry::new();
    registry.event::<crate::support::Note>().class(class!(Acts));
    registry.class(class!(Hears<Ping>, hears Ping).named("Listener"));
    registry.template("Ant", move |setup| {
        setup.attach("acts", Acts(act));
        setup.attach("hears", Hears::<Ping>(|ping, cx| note(cx, ping.0)));
    });
    let settings = Settings::default().profile(true).map_size(Vec2::splat(1000.0));
    let mut sim = Simulation::new(registry.load(&[]), settings).unwrap();
    let ant = sim.content().find("Ant").unwrap();
    let ids = sim.spawn_all(places.iter().map(|&x| Spawn::new(ant, Vec3::new(x, 1.0, 0.0))));
    (sim, ids.unwrap())
}

#[test]
fn drawing_runs_only_while_somebody_looks() {
    let act: Act = |_, cx| {
        cx.debug_draw(|_| panic!("nobody looks"));
        Sleep::NONE
    };
    let (mut sim, _) = world(act, &[5.0]);
    sim.step().unwrap();
    sim.set_debug_drawing(true);
    assert!(sim.step().is_err());
}

#[test]
fn shapes_have_their_object_colour_and_end() {
    let act: Act = |at, cx| {
        cx.debug_draw(|pen| {
            pen.line(at.0, Vec3::ZERO).circle(at.0, f32::NAN);
            pen.color([1, 2, 3]).lasting(Ticks(9)).label(at.0, "é".repeat(999));
        });
        Sleep::Forever
    };
    let (mut sim, ids) = world(act, &[5.0]);
    sim.set_debug_drawing(true);
    sim.step().unwrap();
    sim.debug_draw(|pen| _ = pen.circle(Vec3::X, 2.0));
    let shapes = sim.take_debug_shapes().into_iter();
    let at = Vec3::new(5.0, 1.0, 0.0);
    assert_eq!(
        shapes.map(|it| (it.figure, it.object, it.color, it.until.0)).collect::<Vec<_>>(),
        [
            (DebugFigure::Circle(Vec3::X, 2.0), None, [255; 3], 2),
            (DebugFigure::Line(at, Vec3::ZERO), Some(ids[0]), [255; 3], 1),
            (DebugFigure::Label(at, "é".repeat(200)), Some(ids[0]), [1, 2, 3], 9),
        ]
    );
    assert_eq!(sim.take_debug_shapes(), []);
}

#[test]
fn shapes_that_nobody_takes_do_not_pile_up() {
    let act: Act = |at, cx| {
        cx.debug_draw(|pen| (0..50_000).for_each(|_| _ = pen.circle(at.0, 1.0)));
        Sleep::NONE
    };
    let (mut sim, _) = world(act, &[5.0, 6.0]);
    sim.set_debug_drawing(true);
    (0..2).for_each(|_| sim.step().unwrap());
    assert_eq!(sim.take_debug_shapes().len(), 65_536);
}

const WANDER: Act = |at, cx| {
    at.0 += cx.random().direction().extend(0.0);
    cx.send(cx.id(), Ping(cx.tick().0));
    cx.debug_draw(|pen| _ = pen.circle(at.0, 1.0));
    Sleep::NONE
};

#[test]
fn the_log_has_the_messages_orders_and_events_of_just_the_watched() {
    let (mut sim, ids) = world(WANDER, &[5.0, 50.0]);
    sim.watch_objects([ids[1]]);
    sim.step().unwrap();
    let log = sim.take_log();
    let entries: Vec<_> = log.iter().map(|it| (it.object, it.kind, it.name.as_str())).collect();
    assert_eq!(entries, [(ids[1], LogKind::Message, "Ping"), (ids[1], LogKind::Event, "Note")]);
    assert_eq!(sim.events().count(), 0);

    sim.order(Command::new([ids[1]], Hit::kill())).unwrap();
    sim.step().unwrap();
    let order = sim.take_log().into_iter().find(|it| it.kind == LogKind::Order).unwrap();
    assert_eq!((order.tick, order.value.field("fatal")), (Tick(1), Some(&Value::Bool(true))));
}

#[test]
fn time_is_mapped_where_the_slow_object_stands() {
    const NAP: Duration = Duration::from_millis(2);
    #[allow(clippy::disallowed_methods, reason = "it stands for slow code")]
    let act: Act = |at, _| {
        if at.0.x > 500.0 {
            std::thread::sleep(NAP);
        }
        Sleep::NONE
    };
    let (mut sim, _) = world(act, &[5.0, 900.0]);
    assert!(sim.swap_time_map(true).is_none());
    (0..3).for_each(|_| sim.step().unwrap());
    let map = sim.swap_time_map(false).unwrap();
    let (times, slow) = (map.times().collect::<Vec<_>>(), (900.0 / map.side()) as usize);
    assert!(times[slow] >= 2 * NAP, "{:?}", times[slow]);
    assert!(times.iter().enumerate().all(|(at, time)| at == 0 || at == slow || time.is_zero()));
    assert!(sim.swap_time_map(false).is_none());
}

#[test]
fn the_cells_of_the_search_grid_hold_each_object_once() {
    let places: Vec<_> = (0..300).map(|index| (index * index % 997) as f32).collect();
    let (mut sim, _) = world(WANDER, &places);
    let world = sim.view();
    let width = world.search_cell_size().x;
    for column in 0..(1000.0 / width) as u32 {
        let within = places.iter().filter(|&&x| (x * (1.0 / width)) as u32 == column).count();
        assert_eq!(world.search_cell_load(Vec2::new((column as f32 + 0.5) * width, 1.0)), within);
    }
}

#[test]
fn looking_changes_no_hash() {
    let places: Vec<_> = (0..600).map(|index| index as f32).collect();
    let [(mut plain, _), (mut watched, ids)] = [(); 2].map(|()| world(WANDER, &places));
    watched.set_debug_drawing(true);
    watched.watch_objects(ids.into_iter().step_by(7));
    for _ in 0..10 {
        watched.swap_time_map(true);
        plain.step().and_then(|()| watched.step()).unwrap();
        assert_eq!(plain.hash(), watched.hash());
    }
    assert_eq!(watched.take_debug_shapes().len(), 6000);
}
