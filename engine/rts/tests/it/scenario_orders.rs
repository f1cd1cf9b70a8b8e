//! Any registered order can be written in a scenario.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Content, Random, Upgrade};
use phalanx_ecs::state::Value;
use phalanx_rts::scenario::{Labels, Scenario, Staging};

use crate::scenario_files::summary;

#[derive(State, Clone)]
enum Pace {
    Walk,
    Run { seconds: u8 },
}

#[derive(State, Clone)]
struct Haul {
    load: ObjectId,
    stops: Vec<Vec2>,
    tool: Option<Id<Upgrade>>,
    pace: Pace,
}

impl Order for Haul {}

#[derive(State, Clone)]
struct Rain(f32);

impl Order for Rain {
    const FORMS: &[OrderForm] = &[OrderForm::new("Hail", &[OrderArgument::new("size")])];
}

fn content() -> Arc<Content> {
    let pack = "Object Cart\nEnd\nUpgrade Axles\nEnd\nSpecialPower Gallop\nEnd";
    let layers = [Layer::memory("pack", [("a.ini", pack)])];
    phalanx_rts::registry().order::<Haul>().order::<Rain>().load(&layers)
}

/// The orders start on line 2.
fn text(orders: &str) -> String {
    let objects = r#"[(label: "a", template: "Cart"), (label: "b", template: "Cart")]"#;
    format!("(players: [], objects: {objects}, orders: [\n{orders}])")
}

fn stage(text: &[u8], content: &Arc<Content>) -> Result<Simulation, Vec<String>> {
    let file = Scenario::parse("s.ron", text).map_err(|errors| summary(&errors))?;
    let staging = Staging::new(&file, content).map_err(|errors| summary(&errors))?;
    let mut simulation = Simulation::new(Arc::clone(content), staging.settings()).unwrap();
    staging.apply(&mut simulation).unwrap();
    Ok(simulation)
}

const HAUL: &str = r#"(tick: 3, who: "a", order: Haul(pace: Run(seconds: 0x10), load: "b",
    stops: [(1, 2.5)] /* no tool */)), (tick: 4, order: Rain(0.5))"#;

#[test]
fn an_order_of_a_games_own_is_written_by_its_fields() {
    let simulation = stage(text(HAUL).as_bytes(), &content()).unwrap();
    let load = Value::Entity(Labels::objects(&simulation, "b")[0]);
    let show = |it: Command<phalanx_core::NamedOrder>| {
        format!("{} {}", it.order().name, it.order().fields)
    };
    let haul =
        format!("Haul (load: {load}, stops: [[1.0, 2.5]], tool: none, pace: Run(seconds: 16))");
    assert_eq!(Vec::from_iter(simulation.pending_orders().map(show)), [&haul, "Rain 0.5"]);
}

#[test]
fn a_mistake_in_an_order_is_explained_at_its_line() {
    let content = content();
    let haul = |fields| format!("Haul(load: \"b\", stops: [],\n{fields})");
    let cases = [
        ("Hual".to_owned(), "2 Error: unknown order `Hual`; did you mean `Haul`?"),
        (haul(""), "2 Error: missing field `pace`"),
        (haul("pase: Walk"), "3 Error: unknown field `pase`; did you mean `pace`?"),
        (haul("pace: Wlak"), "3 Error: unknown pace `Wlak`; did you mean `Walk`?"),
        (haul("pace: 3"), "3 Error: `pace` must be one of Walk, Run, but is `3`"),
        (
            haul("pace: Run(seconds: 300)"),
            "3 Error: `pace` must be a whole number from 0 to 255, but is `300`",
        ),
        (
            haul("pace: Walk, tool: \"Axle\""),
            "3 Error: unknown upgrade `Axle`; did you mean `Axles`?",
        ),
        ("Attack(target: b)".into(), "2 Error: `target` must be a label in quotes, but is `b`"),
        ("Attack(target: \"cart\")".into(), "2 Error: unknown label `cart`"),
        ("Move(to: 5)".into(), "2 Error: `to` must be a point, such as `(10, 20)`, but is `5`"),
        (
            "CastSelf(power: \"Galop\")".into(),
            "2 Error: unknown power `Galop`; did you mean `Gallop`?",
        ),
        (
            "Hail(size: 1)".into(),
            "2 Error: the order `Hail` cannot be used: its type has no place for `size`",
        ),
        ("\"Stop\"".into(), "2 Error: expected an order, such as `Stop` or `Move(to: (10, 20))`"),
    ];
    for (order, expected) in cases {
        let text = text(&format!("(who: \"a\", order: {order})"));
        assert_eq!(stage(text.as_bytes(), &content).err().unwrap(), [expected]);
    }
}

#[test]
fn a_waiting_order_is_saved_in_the_text_that_saves_already_hold() {
    let orders = r#"(tick: 9, who: "a", order: Build(label: "None", facing: 90, at: (1, 2.5), template: "Cart")),
        (tick: 9, who: "None", order: Damage(damage_type: "flame", amount: 1e3)),
        (tick: 9, order: Terraform(from: (0, 0), to: (9, 9), ground: Water)),
        (tick: 9, who: "a", queued: true, order: Stop)"#;
    let simulation = stage(text(orders).as_bytes(), &content()).unwrap();
    let state = simulation.save().unwrap().to_bytes();
    for line in [
        r#"(tick:9,who:"a",queued:false,order:Build(template:"Cart",at:(1.0,2.5),facing:90.0,label:Some("None")))"#,
        r#"order:Damage(amount:1000.0,damage_type:"flame",death_type:"NORMAL"))"#,
        r#"who:"",queued:false,order:Terraform(from:(0.0,0.0),to:(9.0,9.0),ground:Some(Water),height:None))"#,
        r#"(tick:9,who:"a",queued:true,order:Stop)"#,
    ] {
        assert!(state.windows(line.len()).any(|bytes| bytes == line.as_bytes()), "{line}");
    }
}

#[test]
fn a_scenario_that_is_written_out_reads_back() {
    let scenario = Scenario::parse("s.ron", text(HAUL).as_bytes()).unwrap().scenario;
    let written = ron::to_string(&scenario).unwrap();
    assert_eq!(Scenario::parse("s.ron", written.as_bytes()).unwrap().scenario, scenario);
}

#[test]
fn damaged_orders_are_refused_or_given() {
    const SPLINTERS: [&str; 12] =
        ["", "(", ")", "[", "\"", ",", ":", "r#", "é", "None", "1e99", "Some("];
    let (content, original, mut random) = (content(), text(HAUL), Random::keyed(&[1]));
    let start = original.find('\n').unwrap();
    let outcomes = (0..2000).map(|_| {
        let mut bytes = original.clone().into_bytes();
        let at = start + random.below((bytes.len() - start - 3) as u64) as usize;
        bytes.splice(at..at + random.below(4) as usize, random.pick(&SPLINTERS).unwrap().bytes());
        stage(&bytes, &content).is_ok()
    });
    assert!((1..2000).contains(&outcomes.filter(|&is_given| is_given).count()));
}
