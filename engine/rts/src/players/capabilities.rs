//! What a template is good for, as far as its content tells.

use std::sync::{Arc, OnceLock};

use phalanx_core::prelude::*;
use phalanx_core::{Content, Resource};

use crate::model::{
    Armor, ArmorTable, Arsenal, Cargo, Detects, Drive, Earns, Firepower, Hatch, IsBuilder,
    IsHarvester, IsSupplyCenter, Item, PowerInterface, Price, SpawnCount, Stock, Traits, kind,
    listed_items, needs_space, serial, status,
};

/// What a price is taken to be for each point of health, where there is none.
const WORTH_OF_HEALTH: f32 = 1.5;

/// The facts about a template that a player plans with.
#[derive(Debug)]
#[non_exhaustive]
pub struct Capabilities {
    /// The template.
    pub template: TemplateId,
    /// Its price with all resources added up, or a guess if it has none.
    pub worth: f32,
    /// The radius of its bounding circle.
    pub radius: f32,
    /// How far it moves in a tick.
    pub speed: f32,
    /// The range of its longest weapon.
    pub range: f32,
    /// The power that it gives, or draws if negative.
    pub power: i32,
    /// Whether it is a structure.
    pub is_structure: bool,
    /// Whether it is a structure, or a unit that a player can command. Shots and debris are neither.
    pub is_piece: bool,
    /// Whether it moves in the air.
    pub flies: bool,
    /// Whether it goes back to an airfield between its attacks.
    pub is_jet: bool,
    /// Whether it puts up structures.
    pub builds: bool,
    /// Whether others can get into it.
    pub carries: bool,
    /// Whether it shows hidden enemies.
    pub detects: bool,
    /// Whether it has special powers.
    pub casts: bool,
    /// Whether it brings in resources with no supplies. If it can move, it must be told to
    /// [`Hack`](crate::Hack).
    pub earns: bool,
    /// The resources that it gathers, if it is a harvester.
    pub gathers: Option<Filter<Resource>>,
    /// The resources that it takes from harvesters, if it is a supply centre.
    pub receives: Option<Filter<Resource>>,
    /// The resource that it holds, if it is a source of supplies.
    pub holds: Option<Id<Resource>>,
    /// How much of that it starts with.
    pub supplies: f32,
    /// What its buttons make.
    pub makes: Vec<Item>,
    /// Its prerequisites. Each line needs an object of one of its templates.
    pub needs: Vec<Vec<TemplateId>>,
    health: f32,
    is_infantry: bool,
    is_attackable: bool,
    armor: Option<Arc<Armor>>,
    guns: Vec<Firepower>,
}

/// A facet that is filled when a player first asks, since that takes other templates.
#[derive(Default)]
struct Lazily(OnceLock<Box<Capabilities>>);

pub(super) fn register(registry: &mut Registry) {
    // Facets are searched in the order they were set, and this one is seldom wanted.
    registry
        .template_rule("rts.players", |setup| setup.set_facet(Lazily::default()))
        .after("rts.weapons.barrage");
}

impl Capabilities {
    /// Those of a template.
    pub fn of(content: &Content, template: TemplateId) -> Option<&Self> {
        let template = content.template(template)?;
        Some(template.facet::<Lazily>()?.0.get_or_init(|| Box::new(Self::new(content, template))))
    }

    fn new(content: &Content, listed: &Template) -> Self {
        // What is bought as one template may appear as another.
        let template = listed.variations().iter().find_map(|&it| content.template(it));
        let template = template.unwrap_or(listed);
        let (price, drive) = (listed.facet::<Price>(), template.facet::<Drive>());
        let is = |kind| serial::is_kind(template, kind);
        let health = template.part::<Health>().map_or(0.0, |it| it.max);
        let cost: i64 =
            price.iter().flat_map(|it| it.listed().iter().map(|it| it.1).collect::<Vec<_>>()).sum();
        let is_commanded = drive.is_some()
            && (cost > 0 || (is(kind::SELECTABLE) && !is(kind::AIRCRAFT)))
            && !(is(kind::PROJECTILE) || is(kind::DRONE))
            && template.part::<Flags<Status>>().is_none_or(|it| !it.has(status::UNSELECTABLE));
        let is_structure = is(kind::STRUCTURE) && drive.is_none();
        let guns = guns_of(template, is_structure, content);
        let armor = template.facet::<ArmorTable>();
        Self {
            template: listed.id(),
            worth: if cost > 0 { cost as f32 } else { (WORTH_OF_HEALTH * health).max(1.0) },
            radius: template.radius(),
            speed: drive.map_or(0.0, |it| it.healthy.speed),
            range: guns.iter().fold(0.0, |most, it| it.range.max(most)),
            power: template.facet::<Traits>().map_or(0, |it| it.energy_production),
            is_structure,
            is_piece: is_structure || is_commanded,
            flies: drive.is_some_and(|it| it.cruise_height > 0.0) && is(kind::AIRCRAFT),
            is_jet: needs_space(template),
            builds: template.facet::<IsBuilder>().is_some(),
            carries: template.facet::<Hatch>().is_some(),
            detects: template.facet::<Detects>().is_some(),
            casts: template.hooks::<PowerInterface>().any(|it| !it.1.scripted_special_power_only),
            earns: template.facet::<Earns>().is_some(),
            gathers: template.facet::<IsHarvester>().map(|it| it.0.clone()),
            receives: template.facet::<IsSupplyCenter>().map(|it| it.0.clone()),
            holds: template.facet::<Cargo>().map(|it| it.resource),
            supplies: template
                .facet::<Cargo>()
                .zip(template.part::<Stock>())
                .map_or(0.0, |(cargo, stock)| cargo.amount as f32 * stock.0 as f32),
            makes: listed_items(content, template),
            needs: price.map(Price::needed_objects).unwrap_or_default(),
            health,
            is_infantry: is(kind::INFANTRY),
            is_attackable: armor.is_some() && health > 0.0 && !is(kind::UNATTACKABLE),
            armor: armor.and_then(ArmorTable::plain),
            guns,
        }
    }

    /// Whether it has a weapon that wounds, and that it survives.
    pub fn is_armed(&self) -> bool {
        !self.guns.is_empty()
    }

    /// Whether it is an armed unit with no other job.
    pub fn is_fighter(&self) -> bool {
        self.is_piece
            && self.is_armed()
            && self.speed > 0.0
            && !self.builds
            && self.gathers.is_none()
    }

    /// Whether weapons can hurt it at all.
    pub fn is_attackable(&self) -> bool {
        self.is_attackable
    }

    /// The share of another's health that its best weapon takes in a tick.
    pub fn harm_to(&self, target: &Self) -> f32 {
        let harm = |gun: &Firepower| {
            let share = target.armor.as_ref().map_or(1.0, |it| it.coefficient(gun.damage_type));
            let hits = if target.is_infantry { gun.hits_on_infantry } else { 1.0 };
            // A blast takes in the neighbours of what is small.
            let crowd = 1.0 + (gun.blast / (4.0 * target.radius.max(1e-3))).min(0.8);
            (gun.damage * share / target.health).min(1.0) * gun.shots * hits * crowd
        };
        let reaches = |gun: &&Firepower| if target.flies { gun.hits_air } else { gun.hits_ground };
        let guns = self.guns.iter().filter(reaches).filter(|_| target.is_attackable);
        guns.map(harm).fold(0.0, f32::max)
    }
}

/// A structure's guns include those of the crew that it keeps.
fn guns_of(template: &Template, is_structure: bool, content: &Content) -> Vec<Firepower> {
    let own = |template: &Template| {
        template.facet::<Arc<Arsenal>>().map(|it| it.firepower(content.scale())).unwrap_or_default()
    };
    let mut guns = own(template);
    if let Some(spawns) = template.facet::<SpawnCount>().filter(|it| is_structure && it.is_kept) {
        let crew = spawns.first.and_then(|it| content.template(it));
        let crew = crew.filter(|it| it.facet::<IsBuilder>().is_none()).map(own).unwrap_or_default();
        let count = f32::from(spawns.count);
        guns.extend(crew.into_iter().map(|gun| Firepower { shots: gun.shots * count, ..gun }));
    }
    guns
}
