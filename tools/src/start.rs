//! What `run` and `view` start a match from: a scenario, a save, or both.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use clap::value_parser;
use phalanx_content::{Problem, limits};
use phalanx_core::save::Save;
use phalanx_core::{Content, Registry, Template};
use phalanx_rts::FairMap;
use phalanx_rts::generals::is_map;
use phalanx_rts::players::Strength;
use phalanx_rts::scenario::{
    Map, Scenario, ScenarioFile, Staging, Stress, StressKind, battle, bot_match, generated_battle,
};

use crate::console;
use crate::failure::Failure;
use crate::load::Folders;
use crate::loaded_save::{Loaded, file_failure};
use crate::origin::Origin;
use crate::output::Inputs;

/// The options that say how large a match is, and what the built-in battle is like.
#[derive(clap::Args)]
pub(crate) struct Size {
    /// The size of the built-in battle
    #[arg(long, value_name = "N", default_value_t = 10_000, conflicts_with = "scenario")]
    #[arg(value_parser = value_parser!(u32).range(UNITS))]
    units: u32,
    /// What the built-in battle puts under stress
    #[arg(long, value_enum, value_name = "KIND", default_value_t, conflicts_with_all = ["scenario", "load"])]
    battle: Battle,
    /// Fight it with these templates [default: the content's armed, mobile ones]
    #[arg(long, value_name = "NAME,NAME,...", value_delimiter = ',', conflicts_with_all = ["scenario", "load"])]
    templates: Vec<String>,
    /// Instead of the built-in battle, play a whole match of so many computer players
    #[arg(long, value_name = "N", conflicts_with_all = ["scenario", "load", "units", "battle", "templates"])]
    #[arg(value_parser = value_parser!(u32).range(i64::from(*FairMap::PLAYERS.start())..=i64::from(*FairMap::PLAYERS.end())))]
    pub(crate) bots: Option<u32>,
    /// How well those play
    #[arg(long, value_enum, value_name = "LEVEL", default_value_t, requires = "bots")]
    #[arg(conflicts_with_all = ["scenario", "load", "units", "battle", "templates"])]
    strength: Level,
    /// Fight it on the generated map of this seed
    #[arg(long, value_name = "N", conflicts_with_all = ["scenario", "load", "battle", "templates"])]
    map_seed: Option<u64>,
    /// Play so many copies of the match side by side, on one map
    #[arg(long, value_name = "K", default_value_t = 1, conflicts_with = "load")]
    #[arg(value_parser = value_parser!(u32).range(UNITS))]
    #[cfg_attr(feature = "lockstep", arg(conflicts_with = "listen"))]
    pub(crate) scale: u32,
}

pub(crate) const UNITS: RangeInclusive<i64> = 1..=limits::OBJECTS as i64;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Battle {
    /// Companies fight in pairs, on open ground
    #[default]
    Open,
    /// Each unit crosses rough ground to a goal of its own
    Rough,
    /// Companies storm walled forts
    Siege,
    /// Sixteen players fight in the fog of war
    Fog,
    /// Many bases gather, build and produce
    Economy,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Size {
    /// The built-in battle, with so many units.
    pub(crate) fn battle(&self, units: u32, content: &Content) -> Result<ScenarioFile, Failure> {
        if let Some(players) = self.bots {
            let mut scenario = bot_match(players, self.map_seed.unwrap_or(1), content)?;
            let strength = match self.strength {
                Level::Easy => Strength::Easy,
                Level::Normal => Strength::Normal,
                Level::Hard => Strength::Hard,
            };
            scenario.players.iter_mut().for_each(|it| it.strength = Some(strength));
            return Ok(scenario.into());
        }
        let kind = match self.battle {
            Battle::Open => StressKind::Open,
            Battle::Rough => StressKind::Rough,
            Battle::Siege => StressKind::Siege,
            Battle::Fog => StressKind::Fog,
            Battle::Economy => StressKind::Economy,
        };
        let scenario = match self.map_seed {
            Some(seed) => generated_battle(units, seed).and_then(|it| check_pack(it, content)),
            None => Stress { kind, templates: self.templates.clone() }.scenario(units, content),
        };
        Ok(scenario?.into())
    }

    pub(crate) fn staging<'a>(
        &self,
        file: &'a ScenarioFile,
        content: &Content,
    ) -> Result<Staging<'a>, Failure> {
        let staging = Staging::new(file, content)?;
        console::show_all(staging.warnings());
        Ok(staging.scaled(self.scale, content)?)
    }
}

fn check_pack(scenario: Scenario, content: &Content) -> Result<Scenario, Problem> {
    const ADVICE: &str = "`--map-seed` needs the built-in pack; for other content, write a scenario whose map has `generate`";
    let is_known =
        scenario.objects.iter().all(|it| content.find::<Template>(&it.template).is_some());
    if is_known { Ok(scenario) } else { Err(Problem::error(ADVICE)) }
}

/// The options that say where a match comes from.
pub(crate) struct Request<'a> {
    /// The scenario file, or a map with no players. Without one, the match is the built-in battle.
    pub(crate) scenario: Option<&'a Path>,
    pub(crate) size: &'a Size,
    pub(crate) load: Option<&'a Path>,
    pub(crate) folders: &'a Folders,
    pub(crate) ticks: Option<u32>,
}

pub(crate) struct Start<'a> {
    pub(crate) file: ScenarioFile,
    pub(crate) loaded: Option<Loaded<'a>>,
    pub(crate) origin: Origin,
    pub(crate) content: Arc<Content>,
    pub(crate) inputs: Inputs<'a>,
}

impl<'a> Request<'a> {
    pub(crate) fn open(self, registry: &'a Registry) -> Result<Start<'a>, Failure> {
        let Self { scenario, size, load, folders, ticks } = self;
        let mut file = match scenario {
            Some(path) if is_map(path) => {
                let map = Map { file: Some(path.to_owned()), ..Map::default() };
                Scenario { map, ..Scenario::default() }.into()
            }
            Some(path) => Scenario::open(path)?,
            // It stands in until the content is known.
            None => battle(0).into(),
        };
        file.scenario.content = folders.or(&file.scenario.content);
        let open =
            |path| Save::open(path).map(|save| Loaded { path, save }).map_err(file_failure(path));
        let loaded = load.map(open).transpose()?;
        if let Some((loaded, asked)) = loaded.as_ref().zip(ticks)
            && asked < loaded.save.tick().0
        {
            return Err(Failure::TickHasPassed { asked, saved: loaded.save.tick().0 });
        }
        let (origin, content) = match loaded.as_ref().filter(|_| scenario.is_none()) {
            Some(Loaded { path, save }) => {
                Origin::of_file(path, (save.notes(), save.edition()), folders, registry)?
            }
            None => {
                let paths = file.content_paths();
                let content = folders.load(&paths, registry)?;
                if scenario.is_none() {
                    file = size.battle(size.units, &content)?;
                    file.scenario.content.clone_from(&paths);
                }
                (Origin { content: paths, ticks: Some(file.scenario.ticks) }, content)
            }
        };
        let heightmap = file.scenario.map.heightmap.as_ref().map(|heightmap| &*heightmap.image);
        let map = file.map_path();
        let files = scenario.into_iter().chain(heightmap).chain(map.as_deref());
        let inputs = Inputs::new(files, &origin.content, registry);
        Ok(Start { file, loaded, origin, content, inputs })
    }
}
