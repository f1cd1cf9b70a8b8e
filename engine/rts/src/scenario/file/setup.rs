//! How a scenario starts.

use std::collections::BTreeMap;
use std::path::PathBuf;

use phalanx_core::{Content, Id};
use serde::{Deserialize, Serialize};

use super::scheduled::Scheduled;
use crate::generator::FairMap;
use crate::model::{Faction, GameData};
use crate::players::Strength;

/// Everything but the content that decides a simulation.
///
/// ```
/// use phalanx_core::NamedOrder;
/// use phalanx_core::math::Vec2;
/// use phalanx_rts::scenario::Scenario;
///
/// let text = r#"(
///     players: [(name: "north")],
///     objects: [(label: "cart", template: "Cart", player: "north", at: (40, 60))],
///     orders: [(tick: 15, who: "cart", order: Move(to: (400.0, 60.5)))],
/// )"#;
/// let scenario = Scenario::parse("trip.ron", text.as_bytes())?.scenario;
/// assert_eq!(scenario.ticks, 900);
/// assert_eq!(scenario.orders[0].order, NamedOrder::new("Move").with("to", Vec2::new(400.0, 60.5)));
/// # Ok::<(), phalanx_content::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// Folders and archives of content, lowest layer first. None means the built-in pack.
    #[serde(default)]
    pub content: Vec<PathBuf>,
    /// Seeds every random number. The default is 1.
    #[serde(default = "default_seed")]
    pub seed: u64,
    /// How many ticks to run. The default is 900.
    #[serde(default = "default_ticks")]
    pub ticks: u32,
    /// What ends the run early.
    #[serde(default)]
    pub victory: Victory,
    /// The ground.
    #[serde(default)]
    pub map: Map,
    /// Whether players see only what is near their own and their allies' objects.
    #[serde(default)]
    pub fog: bool,
    /// Who takes part.
    pub players: Vec<Player>,
    /// What is there at the start.
    pub objects: Vec<Placement>,
    /// What is ordered, and when.
    #[serde(default)]
    pub orders: Vec<Scheduled>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            content: Vec::new(),
            seed: default_seed(),
            ticks: default_ticks(),
            victory: Victory::default(),
            map: Map::default(),
            fog: false,
            players: Vec::new(),
            objects: Vec::new(),
            orders: Vec::new(),
        }
    }
}

fn default_seed() -> u64 {
    1
}

fn default_ticks() -> u32 {
    900
}

/// How a player is defeated. The last alliance left wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Victory {
    /// Nobody is.
    #[default]
    Never,
    /// By losing the whole army.
    LastArmy,
    /// By losing every `MP_COUNT_FOR_VICTORY` object.
    KeyObjects,
}

/// The ground from the origin to `size`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Map {
    /// The extent in x and y. The default is 2000 by 2000.
    pub size: (f32, f32),
    /// Where the surface is cliff.
    pub cliffs: Vec<Rect>,
    /// Where the surface is water.
    pub water: Vec<Rect>,
    /// Where the surface is rubble.
    pub rubble: Vec<Rect>,
    /// Where the surface is one of the game's own, by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub ground: BTreeMap<String, Vec<Rect>>,
    /// Hills. Without one the ground is level.
    pub heightmap: Option<Heightmap>,
    /// A [map of Generals](crate::generals::MapFile), instead of `size` and `heightmap`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    /// A generated map, instead of `size` and `heightmap`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generate: Option<FairMap>,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            size: (2000.0, 2000.0),
            cliffs: Vec::new(),
            water: Vec::new(),
            rubble: Vec::new(),
            ground: BTreeMap::new(),
            heightmap: None,
            file: None,
            generate: None,
        }
    }
}

/// Heights from an image, which is stretched over the map with its top at the highest y.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heightmap {
    /// A PNG file.
    pub image: PathBuf,
    /// The height of white. Black is at 0.
    pub height: f32,
    /// A cell that rises by more than this many times its side is cliff. The default is 1.
    #[serde(default = "default_cliff_slope")]
    pub cliff_slope: f32,
    /// Cells below this height are water.
    #[serde(default)]
    pub water_level: Option<f32>,
}

fn default_cliff_slope() -> f32 {
    1.0
}

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    /// One corner.
    pub from: (f32, f32),
    /// The opposite corner.
    pub to: (f32, f32),
}

/// An owner of objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    /// What placements call it.
    pub name: String,
    /// Players with the same number are allies. Without one, a player stands alone.
    #[serde(default)]
    pub alliance: Option<u32>,
    /// Its money at the start. A file that leaves it out gets [`USUAL_MONEY`](Self::USUAL_MONEY).
    #[serde(default = "usual_money", skip_serializing_if = "is_usual_money")]
    pub money: i64,
    /// The `PlayerTemplate` that gives it a building, units and sciences at its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<String>,
    /// Whether the [computer](crate::players) plays it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub computer: bool,
    /// How well the computer does that. The default is `Normal`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strength: Option<Strength>,
    /// The name of a game's own [strategy](crate::players::add_strategy) to do it with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy: Option<String>,
    /// The power that it has from no object.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub power: u32,
    /// Its other resources at the start, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub resources: BTreeMap<String, i64>,
    /// The sciences that it knows from the start, such as that of its faction.
    #[serde(default)]
    pub sciences: Vec<String>,
    /// Which of the map's starts is its own. The first is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<u32>,
}

impl Player {
    /// Stands for the `StartMoney` of its faction, or else the `DefaultStartingCash` of the content.
    pub const USUAL_MONEY: i64 = i64::MIN;

    pub(crate) fn faction<'a>(&self, content: &'a Content) -> Option<(Id<Faction>, &'a Faction)> {
        let id = content.find(self.faction.as_ref()?)?;
        Some((id, content.definition(id)?))
    }

    /// What it has besides money, by name.
    pub(crate) fn starting_resources(&self, content: &Content) -> BTreeMap<String, i64> {
        let usual = self.faction(content).into_iter().flat_map(|it| it.1.start_resources.iter());
        usual
            .map(|(id, amount)| (content.name(id).to_owned(), amount))
            .chain(self.resources.clone())
            .collect()
    }

    pub(crate) fn starting_money(&self, content: &Content) -> i64 {
        match self.money {
            Self::USUAL_MONEY => {
                let own = self.faction(content).map(|it| it.1.start_money).filter(|&it| it > 0);
                own.map_or(GameData::of(content).default_starting_cash.into(), i64::from)
            }
            money => money,
        }
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

fn usual_money() -> i64 {
    Player::USUAL_MONEY
}

fn is_usual_money(money: &i64) -> bool {
    *money == Player::USUAL_MONEY
}

/// One object, or a block of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// What orders call these objects. Several placements may share a label.
    #[serde(default)]
    pub label: Option<String>,
    /// The name of their template.
    pub template: String,
    /// The name of their owner. Without one they are neutral.
    #[serde(default)]
    pub player: Option<String>,
    /// The centre of `area`.
    #[serde(default)]
    pub at: (f32, f32),
    /// Whether `at` is measured from their owner's start.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_start: bool,
    /// Degrees counter-clockwise from +x.
    #[serde(default)]
    pub facing: f32,
    /// Their rank.
    #[serde(default)]
    pub veterancy: Veterancy,
    /// The name of their rank, in place of `veterancy`, for a game with ranks of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rank: Option<String>,
    /// How many there are. The default is 1.
    #[serde(default = "default_count")]
    pub count: u32,
    /// The size of the rectangle that they are spread over.
    #[serde(default)]
    pub area: (f32, f32),
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            label: None,
            template: String::new(),
            player: None,
            at: (0.0, 0.0),
            from_start: false,
            facing: 0.0,
            veterancy: Veterancy::default(),
            rank: None,
            count: default_count(),
            area: (0.0, 0.0),
        }
    }
}

fn default_count() -> u32 {
    1
}

/// A rank, written in capitals in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Veterancy {
    /// Not promoted.
    #[default]
    Regular,
    /// Promoted once.
    Veteran,
    /// Promoted twice.
    Elite,
    /// The highest rank.
    Heroic,
}
