//! Every template under random orders of every kind keeps its hash through saves, checkpoints and
//! a recording. Every order that is refused has a code for its reason.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::Arc;

use phalanx_core::save::{Notes, Recorder, Recording, Replay, Save};
use phalanx_core::{Content, NamedOrder, Random};
use phalanx_ecs::state::{Domain, Shape, Value};

use crate::menagerie::EXHIBITS;
use crate::support::*;

const SIDE: f32 = 900.0;
const ORDERS_A_TICK: usize = 12;

struct Zoo<'a> {
    content: &'a Arc<Content>,
    templates: &'a [Template],
    seed: u64,
    has_fog: bool,
    ticks: u32,
}

impl Zoo<'_> {
    fn empty(&self) -> Simulation {
        let settings = Settings::default().seed(self.seed).map_size(Vec2::splat(SIDE));
        Simulation::new(self.content.clone(), settings.on_warning(|_| {})).unwrap()
    }

    /// Two rich enemies each get one of every template, and half of the sciences.
    fn stocked(&self) -> Simulation {
        let (mut sim, mut random) = (self.empty(), Random::keyed(&[self.seed]));
        for (name, alliance) in [("blue", 1), ("red", 2)] {
            let team = sim.add_team(name, alliance).unwrap();
            sim.deposit(team, resource::MONEY, 1_000_000);
            for name in self.content.names::<Science>().filter(|_| random.below(2) == 0) {
                GrantScience { team, science: self.content.find(name).unwrap() }.apply(&mut sim);
            }
            let spawn = |template: &Template| {
                let at = Vec2::new(random.between(0.0, SIDE), random.between(0.0, SIDE));
                Spawn::new(template.id(), at.extend(cruise_height(template))).team(team)
            };
            sim.spawn_all(self.templates.iter().map(spawn)).unwrap();
        }
        if self.has_fog {
            Fog::switch_on(&mut sim).unwrap();
        }
        sim.record::<Refused>(true);
        sim
    }

    /// Returns the kinds of order that were accepted.
    fn check(&self) -> BTreeSet<String> {
        let [mut steady, mut resumed, mut rolled] = [(); 3].map(|()| self.stocked());
        let mut recorder = Recorder::new(Vec::new(), &steady, Notes::new()).unwrap();
        let (mut random, mut given) = (Random::keyed(&[self.seed, 1]), BTreeSet::new());
        let mut refusals = 0;
        for tick in 0..self.ticks {
            for command in random_orders(&steady, &mut random) {
                let outcomes = [&mut steady, &mut resumed, &mut rolled]
                    .map(|sim| sim.order_named(command.clone()));
                assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
                given.extend(outcomes[0].is_ok().then(|| command.order().name.clone()));
            }
            if tick % 11 == 0 {
                let save = Save::read(&resumed.save().unwrap().to_bytes()[..]).unwrap();
                resumed = self.empty();
                let report = resumed.load(&save).unwrap();
                assert!(report.is_exact(), "{report:?}");

                let checkpoint = rolled.checkpoint().unwrap();
                (0..2).for_each(|_| rolled.step().unwrap());
                rolled.restore(&checkpoint).unwrap();
            }
            recorder.step(&mut steady).unwrap();
            for record in steady.events() {
                if let Some(Refused { code, reason, .. }) = record.get() {
                    assert_ne!(code, "OTHER", "`{reason}` is not in `refusal`");
                    refusals += 1;
                }
            }
            resumed.step().and(rolled.step()).unwrap();
            if tick % 11 == 10 || tick + 1 == self.ticks {
                self.assert_alike("a save", &steady, &resumed);
                self.assert_alike("a checkpoint", &steady, &rolled);
            }
        }

        assert!(refusals > 0, "no refusal was looked at");

        let recording = Recording::read(Cursor::new(recorder.finish(&steady).unwrap())).unwrap();
        let mut replayed = self.empty();
        let mut replay = Replay::new(recording, &mut replayed).unwrap();
        while replay.step(&mut replayed).unwrap() {}
        self.assert_alike("a recording", &steady, &replayed);
        given
    }

    fn assert_alike(&self, way: &str, steady: &Simulation, other: &Simulation) {
        if steady.hash() != other.hash() {
            let found = steady.save().unwrap().diff(&other.save().unwrap(), 5).unwrap().first;
            let found: Vec<_> = found.iter().map(ToString::to_string).collect();
            let (seed, tick) = (self.seed, steady.tick().0);
            panic!("zoo {seed} differs through {way}, before tick {tick}: {found:#?}");
        }
    }
}

fn random_orders(sim: &Simulation, random: &mut Random) -> Vec<Command<NamedOrder>> {
    let (objects, kinds) = (Vec::from_iter(sim.objects()), Vec::from_iter(sim.content().orders()));
    let order = |_| {
        let (&subject, (name, shape)) = random.pick(&objects).zip(random.pick(&kinds))?;
        let mut maker =
            Maker { sim, objects: &objects, likely: likely_names(sim, subject), random };
        let order = NamedOrder { name: (*name).to_owned(), fields: maker.value(shape) };
        // Some orders act on the world when they are given to nobody.
        let others = (0..random.below(3)).filter_map(|_| random.pick(&objects).copied());
        let mut group: Vec<_> = others.chain([subject]).collect();
        group.truncate(if random.below(10) == 0 { 0 } else { 3 });
        let command = Command::new(group, order).queued(random.below(4) == 0);
        let command = command.at(sim.tick() + Ticks(random.below(4) as u32));
        Some(if random.below(2) == 0 { command.by(*sim.get(subject)?) } else { command })
    };
    (0..ORDERS_A_TICK).filter_map(order).collect()
}

/// What an object's buttons make and its modules mention, so that orders are often carried out.
fn likely_names(sim: &Simulation, subject: ObjectId) -> Vec<&str> {
    let content = sim.content();
    let offered = offers(sim, subject).into_iter().map(|offer| match offer.item {
        Item::Unit(template) | Item::Structure(template) => content.name(template),
        Item::Upgrade(upgrade) => content.name(upgrade),
    });
    let modules = sim.template_of(subject).into_iter().flat_map(Template::modules);
    let entries = modules.filter_map(|module| module.source()).flat_map(|source| source.entries());
    entries.flat_map(|entry| entry.words()).chain(offered).collect()
}

/// Makes up the fields of an order from their shape.
struct Maker<'a> {
    sim: &'a Simulation,
    objects: &'a [ObjectId],
    likely: Vec<&'a str>,
    random: &'a mut Random,
}

impl Maker<'_> {
    fn value(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Bool => Value::Bool(self.random.below(4) == 0),
            Shape::Unsigned(_) | Shape::Signed(_) => Value::Integer(self.random.below(3).into()),
            Shape::F32 => Value::F32(self.random.between(0.0, SIDE)),
            Shape::Text => Value::Text("made".to_owned()),
            Shape::Entity => Value::Entity(*self.random.pick(self.objects).unwrap()),
            Shape::Symbol(domain) => self.name(Domain::new(domain.clone().leak())),
            Shape::Optional(_) if self.random.below(2) == 0 => Value::None,
            Shape::Optional(inner) => self.value(inner),
            Shape::Array(count, item) => {
                Value::List((0..*count).map(|_| self.value(item)).collect())
            }
            Shape::Record(fields) => Value::Record(
                fields.iter().map(|field| (field.name.clone(), self.value(&field.shape))).collect(),
            ),
            Shape::Choice(variants) => {
                let variant = self.random.pick(variants).unwrap();
                Value::Variant(variant.name.clone(), Box::new(self.value(&variant.shape)))
            }
            other => panic!("the zoo cannot make up a {other:?} yet"),
        }
    }

    fn name(&mut self, domain: Domain) -> Value {
        let symbols = self.sim.content().symbols();
        let mut names = self.likely.clone();
        names.retain(|name| symbols.find(domain, name).is_some());
        if names.is_empty() {
            names.extend(symbols.names(domain));
        }
        Value::Text(self.random.pick(&names).copied().unwrap_or_default().to_owned())
    }
}

/// Puts each template in a zoo of about `size`, with and without fog. Returns the kinds of order
/// that no zoo accepted.
fn check_all(content: &Arc<Content>, size: usize, ticks: u32) -> BTreeSet<&'static str> {
    let mut unused: BTreeSet<_> = content.orders().map(|(name, _)| name).collect();
    for (number, templates) in (0..).zip(content.templates().chunks(size)) {
        for has_fog in [false, true] {
            let seed = 2 * number + u64::from(has_fog);
            let given = Zoo { content, templates, seed, has_fog, ticks }.check();
            unused.retain(|&name| !given.contains(name));
        }
    }
    unused
}

#[test]
fn the_built_in_pack_and_the_exhibits_lose_nothing() {
    let mut unused = check_all(&registry().load(&[Layer::builtin()]), 100, 150);
    for exhibit in &*EXHIBITS {
        unused = &unused & &check_all(&exhibit.content, 100, 45);
    }
    assert!(unused.is_empty(), "no zoo took these orders: {unused:?}");
}

#[test]
#[ignore = "needs the INI folder of Zero Hour in PHALANX_GENERALS_INI"]
fn retail_content_loses_nothing() {
    let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("PHALANX_GENERALS_INI is set");
    let unused = check_all(&registry().load(&[Layer::folder(folder)]), 100, 120);
    assert!(unused.is_empty(), "no zoo took these orders: {unused:?}");
}
