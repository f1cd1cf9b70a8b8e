//! What an observer sees.

use std::sync::Arc;

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Observer, Sight, Terrain, Visibility, status};
use phalanx_jobs::Pool;
use phalanx_snapshot::column;
use phalanx_snapshot::{Cover, Snapshot};

use crate::support::*;

fn look(observer: &mut Observer, sim: &Simulation) -> Snapshot {
    let mut snapshot = Snapshot::default();
    observer.capture(sim, &mut snapshot);
    snapshot
}

#[derive(State, Clone, Default)]
struct Girth(f32);

impl Part for Girth {}

#[test]
fn a_parallel_fill_shows_every_object_and_a_games_column_where_its_part_is() {
    let mut registry = registry();
    registry.template("Ox", |setup| setup.set_part(Girth(3.0))).template("Post", |_| {});
    registry.show(|girth: &Girth| column::Scale(girth.0));
    let settings = Settings::default().executor(Arc::new(Pool::new(3).unwrap()));
    let mut sim = Simulation::new(registry.load(&[]), settings).unwrap();
    let kinds = ["Ox", "Post"].map(|name| sim.content().find(name).unwrap());
    let herd = (0..20_000).map(|n| Spawn::new(kinds[n % 2], Vec3::new(n as f32 / 16.0, 2.0, 0.0)));
    sim.spawn_all(herd).unwrap();

    let snapshot = look(&mut Observer::new(&mut sim), &sim);
    assert_eq!(snapshot.objects().count(), 20_000);
    for object in snapshot.objects() {
        let id = ObjectId::from_bits(object.id().0).unwrap();
        assert_eq!(object.position(), sim.get::<Position>(id).unwrap().0);
        assert_eq!(object.template().name, sim.template_of(id).unwrap().name());
        assert_eq!(object.get(), (object.template().name == "Ox").then_some(column::Scale(3.0)));
    }
}

/// A lake beyond y = 1,000, and fog beyond x = 5.
#[derive(State, Clone, Default)]
struct Shore;

impl Terrain for Shore {
    fn height(&self, at: Vec2) -> f32 {
        at.x / 2.0
    }

    fn ground(&self, at: Vec2) -> Ground {
        if at.y > 1000.0 { Ground::Water } else { Ground::Clear }
    }
}

impl Visibility for Shore {
    fn sees(&self, team: Team, object: &Seen<'_>) -> bool {
        self.sight(team, object.position().truncate()) == Sight::Visible
    }

    fn sight(&self, _: Team, at: Vec2) -> Sight {
        if at.x < 5.0 { Sight::Visible } else { Sight::Unexplored }
    }
}

impl WorldModule<Simulation> for Shore {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.provides::<dyn Terrain>(|shore| shore);
        setup.provides::<dyn Visibility>(|shore| shore);
    }
}

#[test]
fn a_team_sees_the_land_its_own_objects_and_what_neither_fog_nor_cloak_hides() {
    let mut registry = registry();
    registry.template("Scout", |setup| setup.request::<Shore>());
    let mut game = Game::new(&registry, "");
    let ids = [(9.0, game.blue), (2.0, game.red), (9.0, game.red), (2.0, game.red)]
        .map(|(x, team)| game.spawn("Scout", x, team));
    game.sim.get_mut::<Flags<Status>>(ids[3]).unwrap().insert(status::STEALTHED);

    let mut observer = Observer::new(&mut game.sim);
    for (team, expected) in [(None, [true; 4]), (Some(game.blue), [true, true, false, false])] {
        observer.look_as(team);
        let snapshot = look(&mut observer, &game.sim);
        assert_eq!(ids.map(|id| snapshot.find(column::Id(id.to_bits())).is_some()), expected);
    }
    let ground = look(&mut observer, &game.sim).ground.unwrap();
    let at = Vec2::new(30.0, 1500.0);
    assert_eq!((ground.height(at), ground.cover(at)), (15.0, Cover::Water));
}

#[test]
fn a_ticks_cues_come_once_and_by_name() {
    let mut registry = registry();
    registry.declare::<Cue>("Chime").template("Bell", |setup| {
        let ring = |_: &mut Position, cx: &mut Context| {
            cx.play(cx.content().find("Chime"));
            Sleep::NONE
        };
        setup.attach("ring", Acts(ring));
    });
    let mut game = Game::new(&registry, "");
    game.spawn("Bell", 4.0, game.blue);
    let mut observer = Observer::new(&mut game.sim);
    game.run(1);
    let snapshot = look(&mut observer, &game.sim);
    let cues = snapshot.cues.iter().map(|cue| (snapshot.legend.cue_name(cue), cue.position[0]));
    assert_eq!(cues.collect::<Vec<_>>(), [("Chime", 4.0)]);
    assert!(look(&mut observer, &game.sim).cues.is_empty());
}
