//! The questions that every game can ask.

use phalanx_ecs::State;

use crate::base::math::{Transform, Vec2, Vec3};
use crate::base::{Flags, Id, Kind, Modifier, ObjectId, Relation, Resource, Stat, Team, Upgrade};
use crate::object::{Ground, Registry, Sight, TemplateId, Terrain, Visibility, Wind};

/// Declares the types of questions and answers, which only their names make public.
#[doc(hidden)]
#[macro_export]
macro_rules! records {
    ($($name:ident $(= $stored:literal)? { $($field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(State, Clone)]
        $(#[state(name = $stored)])?
        struct $name { $($field: $type),* }
    )*};
}

records! {
    Land { at: Vec2 }
    Place { height: f32, ground: Ground, water_level: Option<f32> }
    WindAt = "Wind" { at: Vec3 }
    SightOf = "Sight" { team: Team, at: Vec2 }
    Sees { team: Team, object: ObjectId }
    Remembered { team: Team }
    RelationOf = "Relation" { team: Team, other: Team }
    Resources { team: Team }
    Stock { resource: Id<Resource>, amount: i64 }
    Upgrades { team: Team }
    Players {}
    Player { team: Team, name: String, alliance: u32 }
    StatOf = "Stat" { object: ObjectId, stat: Id<Stat>, base: f32 }
    Stacks { object: ObjectId }
    ModifiedStats { modifier: Id<Modifier> }
    WorldTransform { object: ObjectId }
    TemplateOf = "Template" { template: TemplateId }
    Outline { kinds: Flags<Kind>, radius: f32, height: f32 }
    ObjectsOf { template: TemplateId }
    Profile {}
    Cost { kind: String, name: String, template: String, tag: String, nanoseconds: u64, calls: u64 }
}

#[derive(State, Clone)]
enum Known {
    Unexplored,
    Explored,
    Visible,
}

#[derive(State, Clone)]
enum Standing {
    Ally,
    Enemy,
    Neutral,
}

pub(crate) fn register(registry: &mut Registry) {
    about_places(registry);
    about_players(registry);
    about_objects(registry);
    registry.question(
        "Where the time has gone since the start, with one answer for each step, module and named \
         piece of work. Times are 0 unless the settings ask for a profile.",
        |Profile {}, sim, _| {
            let profile = sim.profile();
            let cost = |kind: &str, name: &str, time: std::time::Duration, calls| Cost {
                kind: kind.to_owned(),
                name: name.to_owned(),
                template: String::new(),
                tag: String::new(),
                nanoseconds: time.as_nanos() as u64,
                calls,
            };
            let steps = profile.steps.iter().map(|&(_, name, time)| cost("step", name, time, 0));
            let modules = profile.modules.iter().map(|it| Cost {
                template: it.template.to_owned(),
                tag: it.tag.to_owned(),
                ..cost("module", it.class, it.time + it.hook_time, it.updates + it.hooks)
            });
            let work =
                profile.work.iter().map(|it| cost(it.kind.name(), it.name, it.time, it.calls));
            steps.chain(modules).chain(work).collect::<Vec<_>>()
        },
    );
}

fn about_places(registry: &mut Registry) {
    registry.view_question("The ground at a place.", |Land { at }, world| {
        let terrain = world.find::<dyn Terrain>();
        let (height, ground) = terrain.map(|it| it.land(at)).unwrap_or_default();
        [Place { height, ground, water_level: terrain.and_then(|it| it.water_level(at)) }]
    });
    registry.view_question("The velocity of the air at a point.", |WindAt { at }, world| {
        [world.find::<dyn Wind>().map_or(Vec3::ZERO, |wind| wind.velocity(at))]
    });
    registry.view_question("How much a team knows of a place.", |SightOf { team, at }, world| {
        [match world.find::<dyn Visibility>().map_or(Sight::Visible, |fog| fog.sight(team, at)) {
            Sight::Unexplored => Known::Unexplored,
            Sight::Explored => Known::Explored,
            Sight::Visible => Known::Visible,
        }]
    });
}

fn about_players(registry: &mut Registry) {
    registry.view_question("Each player.", |Players {}, world| {
        let players = world.teams().players();
        Vec::from_iter(players.map(|(team, it)| Player {
            team,
            name: it.name().into(),
            alliance: it.alliance(),
        }))
    });
    registry.view_question("How a team regards another.", |RelationOf { team, other }, world| {
        [match world.teams().relation(team, other) {
            Relation::Ally => Standing::Ally,
            Relation::Enemy => Standing::Enemy,
            Relation::Neutral => Standing::Neutral,
        }]
    });
    registry.view_question("How much a team has of each resource.", |Resources { team }, world| {
        let all = (0..world.content().names::<Resource>().len() as u32).map(Id::from_index);
        Vec::from_iter(
            all.map(|resource| Stock {
                resource,
                amount: world.teams().get(team).amount(resource),
            }),
        )
    });
    registry.view_question("Each player upgrade that a team holds.", |Upgrades { team }, world| {
        world.teams().get(team).upgrades().iter().collect::<Vec<Id<Upgrade>>>()
    });
    registry.view_question("Whether a team can see an object.", |Sees { team, object }, world| {
        [world.object(object).is_some_and(|it| world.sees(team, &it))]
    });
    registry.view_question(
        "Each structure as a team last saw it.",
        |Remembered { team }, world| {
            world.find::<dyn Visibility>().map_or(&[][..], |fog| fog.remembered(team)).to_vec()
        },
    );
}

fn about_objects(registry: &mut Registry) {
    registry.view_question(
        "An object's stat, given what it would be without modifiers.",
        |StatOf { object, stat, base }, world| [world.stats(object).get(stat, base)],
    );
    registry.view_question(
        "Each stack of a modifier that an object has, oldest first.",
        |Stacks { object }, world| world.stats(object).stacks().to_vec(),
    );
    registry.view_question(
        "Each stat that a modifier changes.",
        |ModifiedStats { modifier }, world| {
            Vec::from_iter(
                world.content().definition(modifier).into_iter().flat_map(Modifier::stats),
            )
        },
    );
    registry.view_question(
        "Where an object is in the world, if it is in a hierarchy.",
        |WorldTransform { object }, world| -> Option<Transform> {
            world.hierarchy()?.world(object)
        },
    );
    registry.view_question(
        "The kinds and the size of a template.",
        |TemplateOf { template }, world| {
            world.content().template(template).map(|it| Outline {
                kinds: it.part().cloned().unwrap_or_default(),
                radius: it.radius(),
                height: it.geometry().height,
            })
        },
    );
    registry
        .question("Each object of a template, in id order.", |ObjectsOf { template }, sim, _| {
            sim.objects_of(template)
        });
}
