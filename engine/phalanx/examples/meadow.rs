//! A small game with no INI and no standard classes, in metres and at 20 ticks a second.
//!
//! A bee is told to forage. It drains the flowers in reach, nearest first, until one is a sundew.
//!
//! ```text
//! 9 honey; the bee was eaten after 4.45 seconds
//! ```

use phalanx::prelude::*;
use phalanx::{Deposit, Error, Resource, Scale};

const SCALE: Scale = Scale::new(20, 0.5);

keywords! { mod kind: Kind, after phalanx::kind { FLOWER, CARNIVORE } }
keywords! { mod damage: DamageType, after phalanx::damage { GLUE } }
keywords! { mod resource: Resource { HONEY } }

/// A published part, so that bees can tell which flowers are worth the trip.
#[derive(State, Clone, Default)]
struct Nectar(u32);

impl Part for Nectar {
    const PUBLISHED: bool = true;
}

/// The order to visit flowers, each within so many metres of the last.
#[derive(State, Clone)]
struct Forage {
    radius: f32,
}

impl Order for Forage {}

/// A bee's message to a flower. The flower pays, so no drop is counted twice.
#[derive(State, Clone)]
struct Sip {
    bee: ObjectId,
    hive: Team,
}

struct Flower;

impl Module for Flower {
    type State = ();
    type Own<'a> = (&'a mut Nectar, &'a Flags<Kind>);
}

impl On<Sip> for Flower {
    fn on(&self, _: &mut (), (nectar, kinds): Self::Own<'_>, sip: &Sip, cx: &mut Context) {
        if kinds.has(kind::CARNIVORE) {
            cx.send(sip.bee, cx.hit(1.0, damage::GLUE));
        } else if nectar.0 > 0 {
            nectar.0 -= 1;
            cx.defer(Deposit { team: sip.hive, resource: resource::HONEY, amount: 1 });
        }
    }
}

struct Bee {
    metres_per_tick: f32,
    sip_time: Ticks,
}

impl Module for Bee {
    type State = Option<Forage>;
    type Own<'a> = &'a mut Position;
}

impl Obey<Forage> for Bee {
    fn obey(
        &self,
        job: &mut Self::State,
        _: &mut Position,
        order: &Forage,
        cx: &mut Context,
    ) -> Reply {
        *job = Some(order.clone());
        cx.sleep(Sleep::NONE);
        Reply::Begun
    }
}

impl Update for Bee {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, job: &mut Self::State, at: &mut Position, cx: &mut Context) -> Sleep {
        let sweet = |flower: &Seen| flower.get::<Nectar>().is_some_and(|nectar| nectar.0 > 0);
        let flowers = |job: &Forage| cx.world().near(at.xy(), job.radius).kind(kind::FLOWER, true);
        let Some(flower) = job.as_ref().and_then(|job| flowers(job).nearest(sweet)) else {
            *job = None;
            cx.finish_order();
            return Sleep::Forever;
        };
        if at.0 != flower.position() {
            at.0 = at.0.move_towards(flower.position(), self.metres_per_tick);
            return Sleep::NONE;
        }
        cx.send(flower.id(), Sip { bee: cx.id(), hive: cx.team() });
        Sleep::For(self.sip_time)
    }
}

impl Body for Bee {
    fn take_hit(
        &self,
        _: &mut Self::State,
        _: &mut Position,
        hit: &Hit,
        _: &mut Context,
    ) -> Impact {
        if hit.damage_type == damage::GLUE { Impact::Killed(None) } else { Impact::Ignored }
    }
}

fn plant(setup: &mut Setup<'_>) {
    setup.add_flag(kind::FLOWER);
    setup.set_part(Nectar(3));
    setup.attach("bloom", Flower);
}

fn rules() -> Registry {
    let mut registry = Registry::new();
    registry.scale(SCALE);
    registry.keywords(kind::KEYWORDS).keywords(damage::KEYWORDS).keywords(resource::KEYWORDS);
    registry.class(class!(Flower, hears Sip)).class(class!(Bee, obeys Forage));
    registry.template("Clover", plant).template("Sundew", |setup| {
        plant(setup);
        setup.add_flag(kind::CARNIVORE);
    });
    registry.template("Bee", |setup| {
        let (metres_per_tick, sip_time) = (SCALE.per_second(5.0), SCALE.milliseconds(300));
        setup.attach("wings", Bee { metres_per_tick, sip_time });
    });
    registry
}

/// The honey that was gathered, and how many ticks the bee lived.
fn play() -> Result<(i64, u32), Error> {
    let settings = Settings::default().map_size(Vec2::splat(20.0));
    let mut sim = Simulation::new(rules().load(&[]), settings)?;
    let hive = sim.add_team("hive", 1)?;
    let mut place = |name, x, team| {
        let template = sim.content().find(name).ok_or(Error::Invalid("template"))?;
        sim.spawn(Spawn::new(template, Vec3::new(x, 10.0, 0.0)).team(team))
    };
    let bee = place("Bee", 0.0, hive)?;
    for (name, x) in [("Clover", 2.0), ("Clover", 4.0), ("Clover", 6.0), ("Sundew", 8.5)] {
        place(name, x, Team::NEUTRAL)?;
    }

    sim.order(Command::new([bee], Forage { radius: 3.0 }).by(hive))?;
    while sim.template_of(bee).is_some() && sim.tick() < Tick(1000) {
        sim.step()?;
    }
    Ok((sim.teams().get(hive).amount(resource::HONEY), sim.tick().0))
}

fn main() -> Result<(), Error> {
    let (honey, ticks) = play()?;
    println!("{honey} honey; the bee was eaten after {} seconds", SCALE.per_second(ticks as f32));
    Ok(())
}

#[test]
fn the_bee_drains_three_clovers_before_it_meets_the_sundew() {
    assert_eq!(play().unwrap(), (9, 89));
}
