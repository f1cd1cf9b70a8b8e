//! The node that scripts use.

use std::collections::BTreeSet;
use std::path::PathBuf;

use godot::classes::Engine;
use godot::prelude::*;
use phalanx::hosted::Given;
use phalanx::math::{Vec2, Vec3};
use phalanx::rts::scenario::{self, Outcome as Ending};
use phalanx::save::Save;
use phalanx::snapshot::column::{Id, Marks};
use phalanx::{Command, NamedOrder, ObjectId, Spawn};

use crate::game::{Game, Outcome, Start};
use crate::multimesh::{self, Paint};
use crate::space::{from_godot, to_godot};
use crate::variants;

/// So many ticks in a frame at most. A machine that cannot keep up plays more slowly.
const MOST_TICKS_A_FRAME: f64 = 4.0;

/// A Phalanx simulation. It steps at the content's tick rate, takes orders, emits signals, and fills
/// MultiMeshes. A method that fails emits `failed`, and gives false, -1 or something empty.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct PhalanxSimulation {
    base: Base<Node>,
    /// Folders of content, lowest first. With none, it is the scenario's or the built-in pack.
    #[export]
    content: PackedStringArray,
    /// A scenario file to start from.
    #[export(file = "*.ron")]
    scenario: GString,
    /// The size of a built-in battle to start from, in place of a scenario.
    #[export]
    battle_units: u32,
    /// How many threads a tick uses. With 0, it is one for each core.
    #[export]
    threads: u32,
    /// Whether it starts when it enters the tree.
    #[export]
    #[init(val = true)]
    autostart: bool,
    /// Seconds of the game in a real second. With 0, only `step` runs a tick.
    #[export]
    #[init(val = 1.0)]
    speed: f64,
    /// The team whose fog hides objects, or 0 to see all.
    #[export]
    viewpoint: i64,
    /// The events that `event_reported` is emitted for, such as `died`. It is read at the start.
    #[export]
    events: PackedStringArray,
    /// The colour of each team's instances, from the neutral one on.
    #[export]
    #[init(val = [Color::GRAY, Color::DODGER_BLUE, Color::ORANGE_RED, Color::GREEN, Color::GOLD].into())]
    team_colors: PackedColorArray,
    game: Option<Game>,
    selected: BTreeSet<Id>,
    /// The share of the next tick that has passed.
    owed: f64,
    is_over: bool,
}

#[godot_api]
impl INode for PhalanxSimulation {
    fn ready(&mut self) {
        if self.autostart {
            self.start();
        }
    }

    fn process(&mut self, seconds: f64) {
        let Some(game) = &self.game else { return };
        let rate = f64::from(game.sim.content().scale().ticks_per_second) * self.speed.max(0.0);
        self.owed = (self.owed + seconds * rate).min(MOST_TICKS_A_FRAME);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            if !self.step() {
                (self.speed, self.owed) = (0.0, 0.0);
            }
        }
    }
}

#[godot_api]
impl PhalanxSimulation {
    /// A tick has run. `tick` is the one that comes next.
    #[signal]
    fn ticked(tick: i64);

    /// One of `events` has happened. The dictionary has the `event`'s name, its `object`, `template`,
    /// `team`, `position` and `tick`, and its `fields`.
    #[signal]
    fn event_reported(event: Variant);

    /// A victory rule has ended the match. `winner` is an alliance, or -1 for a draw.
    #[signal]
    fn match_ended(winner: i64);

    /// A method has failed. With nothing connected, the message is an error in the log.
    #[signal]
    fn failed(message: GString);

    /// Loads the content and sets the simulation up, in place of any earlier one.
    #[func]
    fn start(&mut self) -> bool {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let start = Start {
            content: self.content.as_slice().iter().map(path_on_disk).collect(),
            scenario: (!self.scenario.is_empty()).then(|| path_on_disk(&self.scenario)),
            battle_units: self.battle_units,
            threads: if self.threads == 0 { cores() } else { self.threads as usize },
        };
        let started = Game::new(&start, |warning| godot_warn!("{warning}")).and_then(|mut game| {
            self.events
                .as_slice()
                .iter()
                .try_for_each(|name| game.sim.record_named(&name.to_string(), true))?;
            game.look(self.viewpoint).map(|()| game)
        });
        (self.owed, self.is_over) = (0.0, false);
        self.game = self.told(started);
        self.game.is_some()
    }

    /// Runs one tick, and emits its signals.
    #[func]
    fn step(&mut self) -> bool {
        let (viewpoint, wanted) =
            (self.viewpoint, Vec::from_iter(self.events.as_slice().iter().map(GString::to_string)));
        let stepped = self.attempt(|game| {
            game.sim.step()?;
            game.look(viewpoint)?;
            let events = game.sim.events().filter(|it| wanted.iter().any(|name| name == it.name()));
            let events =
                Vec::from_iter(events.map(|it| variants::of(&it.described(game.sim.content()))));
            Ok((game.sim.tick().0, events, scenario::outcome(&game.sim)))
        });
        let Some((tick, events, ending)) = stepped else { return false };
        events.iter().for_each(|event| self.signals().event_reported().emit(event));
        self.signals().ticked().emit(i64::from(tick));
        if let Some(ending) = ending.filter(|_| !std::mem::replace(&mut self.is_over, true)) {
            self.signals().match_ended().emit(if let Ending::Won(alliance) = ending {
                alliance.into()
            } else {
                -1
            });
        }
        true
    }

    /// The tick that comes next.
    #[func]
    fn get_tick(&mut self) -> i64 {
        self.attempt(|game| Ok(game.sim.tick().0.into())).unwrap_or(-1)
    }

    /// The tick that the scenario stops before, or 0. The node itself goes on.
    #[func]
    fn get_end(&mut self) -> i64 {
        self.attempt(|game| Ok(game.end.into())).unwrap_or(-1)
    }

    /// A hash of all that affects later ticks, as the command prints it.
    #[func]
    fn get_hash(&mut self) -> String {
        self.attempt(|game| Ok(format!("{:016x}", game.sim.hash()))).unwrap_or_default()
    }

    /// The far corner of the map.
    #[func]
    fn get_map_size(&mut self) -> Vector2 {
        self.attempt(|game| Ok(Vector2::from_array(game.sim.map_size().into()))).unwrap_or_default()
    }

    /// Where a point of the map is in the scene, on the ground.
    #[func]
    #[allow(clippy::wrong_self_convention, reason = "it may emit `failed`")]
    fn to_scene(&mut self, at: Vector2) -> Vector3 {
        let at = Vec2::from(at.to_array());
        self.attempt(|game| Ok(to_godot(at.extend(game.sim.view().height(at))))).unwrap_or_default()
    }

    /// The point of the map under a point of the scene.
    #[func]
    fn to_map(point: Vector3) -> Vector2 {
        Vector2::from_array(from_godot(point).truncate().into())
    }

    /// Adds a player, and gives its team.
    #[func]
    fn add_player(&mut self, name: String, alliance: u32) -> i64 {
        self.attempt(|game| Ok(game.sim.add_team(&name, alliance)?.index() as i64)).unwrap_or(-1)
    }

    /// Makes an object at each of some points of the map, and gives their ids.
    #[func]
    fn spawn(
        &mut self,
        template: String,
        team: i64,
        points: PackedVector2Array,
    ) -> PackedInt64Array {
        let viewpoint = self.viewpoint;
        let spawned = self.attempt(|game| {
            let template = game
                .sim
                .content()
                .find(&template)
                .ok_or_else(|| format!("there is no template `{template}`"))?;
            let (team, world) = (game.team(team)?, game.sim.view());
            let points = points.as_slice().iter().map(|at| Vec2::from(at.to_array()));
            let spawns: Vec<_> = points
                .map(|at| Spawn::new(template, at.extend(world.height(at))).team(team))
                .collect();
            let ids = game.sim.spawn_all(spawns)?;
            game.look(viewpoint).map(|()| ids.iter().map(|id| id.to_bits().cast_signed()).collect())
        });
        spawned.unwrap_or_default()
    }

    /// Gives an order, such as `order("Move", {"to": Vector2(5, 5)}, ids, 1, false)`. Other players'
    /// objects refuse it, unless `player` is 0.
    #[func]
    fn order(
        &mut self,
        name: String,
        fields: Variant,
        objects: PackedInt64Array,
        player: i64,
        queued: bool,
    ) -> bool {
        let given = self.attempt(|game| {
            let ids =
                objects.as_slice().iter().filter_map(|id| ObjectId::from_bits(id.cast_unsigned()));
            let command =
                Command::new(ids, NamedOrder { name, fields: variants::to_value(&fields)? })
                    .queued(queued);
            let command = if player == 0 { command } else { command.by(game.team(player)?) };
            Ok(game.sim.order_named(command)?)
        });
        given.is_some()
    }

    /// Asks a question, such as `ask("Offers", {"maker": id})`, and gives all its answers.
    #[func]
    fn ask(&mut self, name: String, fields: Variant) -> VarArray {
        let asked = self.attempt(|game| {
            let (question, mut all) = (variants::to_value(&fields)?, VarArray::new());
            game.sim.ask(Given::Named(&name, &question), &mut |it, symbols| {
                all.push(&variants::of(&it.value(symbols)))
            })?;
            Ok(all)
        });
        asked.unwrap_or_default()
    }

    /// All the parts and module states of an object, or null if it is gone.
    #[func]
    fn inspect(&mut self, object: i64) -> Variant {
        let state = self.attempt(|game| {
            Ok(ObjectId::from_bits(object.cast_unsigned()).and_then(|id| game.sim.inspect(id)))
        });
        state.flatten().as_ref().map(variants::of).unwrap_or_default()
    }

    /// The whole state, as the bytes of a save.
    #[func]
    fn save_state(&mut self) -> PackedByteArray {
        self.attempt(|game| Ok(game.sim.save()?.to_bytes().as_slice().into())).unwrap_or_default()
    }

    /// Replaces the whole state with a save's, or changes nothing. What it drops is a warning in the log.
    #[func]
    fn load_state(&mut self, save: PackedByteArray) -> bool {
        let viewpoint = self.viewpoint;
        let loaded = self.attempt(|game| {
            let report = game.sim.load(&Save::read(save.as_slice())?)?;
            report.dropped.iter().for_each(|what| godot_warn!("loading has dropped {what}"));
            game.look(viewpoint)
        });
        self.is_over &= loaded.is_none();
        loaded.is_some()
    }

    /// For each template that has had objects, the box around one in the scene's axes. It faces +x.
    #[func]
    fn get_templates(&mut self) -> VarDictionary {
        let mut all = VarDictionary::new();
        self.attempt(|Game { now, .. }| {
            for template in
                now.batches.iter().map(|it| &now.legend.templates[it.template() as usize])
            {
                let [least, most] = template.bounds.map(|corner| to_godot(corner.into()));
                all.set(
                    &template.name.to_variant(),
                    &Aabb::new(least, most - least).abs().to_variant(),
                );
            }
            Ok(())
        });
        all
    }

    /// Has a MultiMesh show the objects of a template, between the last two ticks, and tells how many
    /// they are. An instance has its team's colour. Its custom data is its share of health, 1 if it is
    /// selected, and its marks.
    #[func]
    fn fill_multimesh(&mut self, template: String, mut multimesh: Gd<Resource>) -> i64 {
        let share = if self.speed > 0.0 { self.owed as f32 } else { 1.0 };
        let paint =
            Paint { team_colors: self.team_colors.as_slice(), selected: &self.selected, share };
        let filled = started(&mut self.game).and_then(|game| {
            let id = game.sim.content().find::<phalanx::Template>(&template);
            let id = id.ok_or_else(|| format!("there is no template `{template}`"))?;
            if !multimesh.is_class("MultiMesh") {
                return Err("the resource is not a MultiMesh".into());
            }
            Ok(multimesh::fill(&mut multimesh, game, id.index(), &paint) as i64)
        });
        self.told(filled).unwrap_or(-1)
    }

    /// Sets the objects that `fill_multimesh` marks as selected.
    #[func]
    fn select(&mut self, objects: PackedInt64Array) {
        self.selected = objects.as_slice().iter().map(|id| Id(id.cast_unsigned())).collect();
    }

    /// A team's living, selectable objects that a camera sees in a rectangle. `view` is the camera's
    /// projection times its inverse transform, and the rectangle runs from -1 to 1 with y up.
    #[func]
    fn pick_box(&mut self, view: Projection, area: Rect2, team: i64) -> PackedInt64Array {
        let picked = self.attempt(|game| {
            let [x, y, z, w] = view.cols.map(|it| it.to_array());
            let columns = [x, z.map(|it| -it), y, w];
            let corners = [area.position, area.end()].map(|it| Vec2::from(it.to_array()));
            #[allow(clippy::disallowed_types, reason = "picking is no part of the simulation")]
            let seen = game.now.pick_box(glam::Mat4::from_cols_array_2d(&columns), corners);
            let ours =
                seen.filter(|it| i64::from(it.team().0) == team && !it.marks().has(Marks::DEAD));
            Ok(ours
                .filter(|it| it.template().is("SELECTABLE"))
                .map(|it| it.id().0.cast_signed())
                .collect())
        });
        picked.unwrap_or_default()
    }

    /// The nearest living object that a ray in the scene meets, or -1.
    #[func]
    fn pick_ray(&mut self, origin: Vector3, direction: Vector3) -> i64 {
        let picked = self.attempt(|game| {
            let [origin, direction]: [Vec3; 2] = [origin, direction].map(from_godot);
            let mut met = game.now.pick_ray(origin, direction).into_iter().map(|it| it.0);
            Ok(met.find(|it| !it.marks().has(Marks::DEAD)).map(|it| it.id().0.cast_signed()))
        });
        picked.flatten().unwrap_or(-1)
    }
}

/// Turns `res://` and `user://` into paths of the system's.
fn path_on_disk(path: &GString) -> PathBuf {
    let settings = Engine::singleton().get_singleton("ProjectSettings");
    let global = settings.map(|mut it| it.call("globalize_path", &[path.to_variant()]).stringify());
    global.as_ref().unwrap_or(path).to_string().into()
}

fn started(game: &mut Option<Game>) -> Outcome<&mut Game> {
    Ok(game.as_mut().ok_or("the simulation has not been started")?)
}

impl PhalanxSimulation {
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Game) -> Outcome<T>) -> Option<T> {
        let outcome = started(&mut self.game).and_then(work);
        self.told(outcome)
    }

    fn told<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        let tell = |error: Box<dyn std::error::Error>| match self.base().has_connections("failed") {
            true => self.signals().failed().emit(&GString::from(&error.to_string())),
            false => godot_error!("{error}"),
        };
        outcome.map_err(tell).ok()
    }
}
