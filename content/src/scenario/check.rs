//! What the types of a scenario cannot say: that its names exist and its numbers are sane.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::places::Places;
use super::places::Step::{self, Field, Item};
use super::{Map, Order, Placement, Player, Rect, Scenario, Scheduled};
use crate::diagnostics::Source;
use crate::diagnostics::SuggestionLimit;
use crate::limits::{self, AMOUNT, COORDINATE};
use crate::{Diagnostics, Problem};

/// A kind of name that content defines and a scenario uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// The name of a template.
    Template,
    /// The name of an upgrade.
    Upgrade,
    /// The name of a special power.
    Power,
    /// The name of a science.
    Science,
    /// A damage type, in any case.
    DamageType,
    /// A death type, in any case.
    DeathType,
}

const ANYWHERE: RangeInclusive<f32> = -COORDINATE..=COORDINATE;

pub(super) fn check(
    scenario: &Scenario,
    source: Option<&Arc<Source>>,
    known: &dyn Fn(NameKind) -> Vec<String>,
) -> Diagnostics {
    let placed = scenario.objects.iter().filter_map(|placement| placement.label.clone());
    let made = scenario.orders.iter().filter_map(|each| each.order.label().map(str::to_owned));
    let vocabulary = Vocabulary {
        templates: Names::exact("template", known(NameKind::Template)),
        upgrades: Names::exact("upgrade", known(NameKind::Upgrade)),
        powers: Names::exact("power", known(NameKind::Power)),
        sciences: Names::exact("science", known(NameKind::Science)),
        damage_types: Names::any_case("damage type", known(NameKind::DamageType)),
        death_types: Names::any_case("death type", known(NameKind::DeathType)),
        players: Names::exact("player", scenario.players.iter().map(|each| each.name.clone())),
        labels: Names::exact("label", placed.chain(made)),
    };
    let mut checker = Checker {
        known: &vocabulary,
        source,
        map_size: Some(scenario.map.size).filter(|size| size.0 > 0.0 && size.1 > 0.0),
        places: OnceCell::new(),
        path: Vec::new(),
        ration: SuggestionLimit::default(),
        diagnostics: Diagnostics::default(),
    };
    checker.inside(Field("map"), |checker| checker.map(&scenario.map));
    checker.players(&scenario.players);
    checker.objects(&scenario.objects);
    checker.each("orders", &scenario.orders, Checker::scheduled);
    checker.diagnostics
}

struct Vocabulary {
    templates: Names,
    upgrades: Names,
    powers: Names,
    sciences: Names,
    damage_types: Names,
    death_types: Names,
    players: Names,
    labels: Names,
}

struct Names {
    noun: &'static str,
    names: BTreeSet<String>,
    ignores_case: bool,
}

impl Names {
    fn exact(noun: &'static str, names: impl IntoIterator<Item = String>) -> Self {
        Self { noun, names: names.into_iter().collect(), ignores_case: false }
    }

    fn any_case(noun: &'static str, names: Vec<String>) -> Self {
        let names = names.iter().map(|name| name.to_ascii_uppercase()).collect();
        Self { noun, names, ignores_case: true }
    }

    fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
            || (self.ignores_case && self.names.contains(&name.to_ascii_uppercase()))
    }
}

struct Checker<'a> {
    known: &'a Vocabulary,
    source: Option<&'a Arc<Source>>,
    /// None if it makes no sense, which is an error of its own.
    map_size: Option<(f32, f32)>,
    /// Made at the first problem, since a sound file never needs it.
    places: OnceCell<Option<Places>>,
    /// The way to the value being checked.
    path: Vec<Step>,
    ration: SuggestionLimit,
    diagnostics: Diagnostics,
}

impl Checker<'_> {
    fn map(&mut self, map: &Map) {
        if map.size.0 <= 0.0 || map.size.1 <= 0.0 {
            self.report("size", Problem::error("the map's `size` must be positive"));
        } else {
            self.pair("size", map.size, 0.0..=COORDINATE);
        }
        for (field, rects) in
            [("cliffs", &map.cliffs), ("water", &map.water), ("rubble", &map.rubble)]
        {
            self.each(field, rects, |checker, &rect| checker.rectangle(rect));
        }
        if let Some(heightmap) = &map.heightmap {
            self.inside(Field("heightmap"), |checker| {
                checker.number("height", heightmap.height, 0.0..=COORDINATE);
                checker.number("cliff_slope", heightmap.cliff_slope, 0.0..=COORDINATE);
                checker.number("water_level", heightmap.water_level.unwrap_or(0.0), ANYWHERE);
            });
        }
    }

    fn players(&mut self, players: &[Player]) {
        let (mut seen, mut count) = (BTreeSet::new(), 0);
        self.each("players", players, |checker, Player { name, money, sciences, .. }| {
            if !seen.insert(name) {
                checker.report("name", Problem::error(format!("two players are named `{name}`")));
            }
            count += 1;
            if count == limits::PLAYERS + 1 {
                let message = format!("there are more than the limit of {} players", count - 1);
                checker.report("name", Problem::error(message));
            }
            checker.number("money", *money as f32, -AMOUNT..=AMOUNT);
            sciences.iter().for_each(|it| checker.name("sciences", it, &checker.known.sciences));
        });
    }

    fn objects(&mut self, objects: &[Placement]) {
        let known = self.known;
        let mut total = 0;
        self.each("objects", objects, |checker, placement| {
            checker.name("template", &placement.template, &known.templates);
            if let Some(player) = &placement.player {
                checker.name("player", player, &known.players);
            }
            checker.pair("at", placement.at, ANYWHERE);
            checker.number("facing", placement.facing, ANYWHERE);
            checker.pair("area", placement.area, 0.0..=COORDINATE);

            let had_room = total <= limits::OBJECTS;
            total += u64::from(placement.count);
            if had_room && total > limits::OBJECTS {
                let message =
                    format!("there are more than the limit of {} objects", limits::OBJECTS);
                checker.report("count", Problem::error(message));
            }
            if total <= limits::OBJECTS && [placement.at, placement.area].iter().all(is_sane) {
                checker.positions(placement);
            }
        });
    }

    fn positions(&mut self, placement: &Placement) {
        let Some((width, depth)) = self.map_size else { return };
        let Placement { at, area, .. } = placement;
        let corners = [-0.5, 0.5].map(|half| (at.0 + area.0 * half, at.1 + area.1 * half));
        if corners.into_iter().all(|corner| is_within(corner, (width, depth))) {
            return;
        }
        let mut outside = placement.positions().filter(|&at| !is_within(at, (width, depth)));
        let Some((x, y)) = outside.next() else { return };
        let Placement { template, count, .. } = placement;
        let (objects, first) = match outside.count() + 1 {
            _ if *count == 1 => (format!("`{template}` is"), ""),
            1 => (format!("1 of {count} `{template}` is"), ""),
            several => (format!("{several} of {count} `{template}` are"), "the first "),
        };
        let message = format!(
            "{objects} placed off the map, {first}at ({x}, {y}); \
             the map goes from (0, 0) to ({width}, {depth})"
        );
        let field = if is_within(placement.at, (width, depth)) { "area" } else { "at" };
        self.report(field, Problem::warning(message));
    }

    fn point(&mut self, field: &'static str, point @ (x, y): (f32, f32)) {
        self.pair(field, point, ANYWHERE);
        if let Some(size @ (width, depth)) = self.map_size
            && is_sane(&point)
            && !is_within(point, size)
        {
            let message =
                format!("({x}, {y}) is off the map, which goes from (0, 0) to ({width}, {depth})");
            self.report(field, Problem::warning(message));
        }
    }

    /// A rectangle may overhang the map, which is the easy way to reach its edge.
    fn rectangle(&mut self, Rect { from, to }: Rect) {
        self.pair("from", from, ANYWHERE);
        self.pair("to", to, ANYWHERE);
        let misses = |a: f32, b: f32, side: f32| a.max(b) < 0.0 || a.min(b) > side;
        if let Some((width, depth)) = self.map_size
            && [from, to].iter().all(is_sane)
            && (misses(from.0, to.0, width) || misses(from.1, to.1, depth))
        {
            let message = format!(
                "this rectangle is off the map, which goes from (0, 0) to ({width}, {depth})"
            );
            self.report("from", Problem::warning(message));
        }
    }

    fn scheduled(&mut self, scheduled: &Scheduled) {
        match (&scheduled.order, scheduled.who.as_str()) {
            (Order::Terraform { .. }, "") => {}
            (Order::Terraform { .. }, _) => {
                self.report(
                    "who",
                    Problem::error("`Terraform` is for the map, and takes no `who`"),
                );
            }
            (_, "") => self.report("order", Problem::error("missing field `who`")),
            (_, who) => self.name("who", who, &self.known.labels),
        }
        self.inside(Field("order"), |checker| checker.order(&scheduled.order));
    }

    fn order(&mut self, order: &Order) {
        let known = self.known;
        match order {
            Order::Move { to } | Order::AttackMove { to } | Order::SetRally { to } => {
                self.point("to", *to);
            }
            Order::Guard { at } | Order::CombatDrop { at } => self.point("at", *at),
            Order::Cast { power, at } => {
                self.name("power", power, &known.powers);
                self.point("at", *at);
            }
            Order::CastOn { power, target } => {
                self.name("power", power, &known.powers);
                self.name("target", target, &known.labels);
            }
            Order::CastSelf { power } => self.name("power", power, &known.powers),
            Order::Attack { target }
            | Order::Repair { target }
            | Order::Enter { target }
            | Order::CombatDropOn { target } => self.name("target", target, &known.labels),
            Order::Learn { science } => self.name("science", science, &known.sciences),
            Order::Produce { template, .. } => self.name("template", template, &known.templates),
            Order::Research { upgrade } | Order::Grant { upgrade } => {
                self.name("upgrade", upgrade, &known.upgrades);
            }
            Order::Build { template, at, facing, .. } => {
                self.number("facing", *facing, ANYWHERE);
                self.name("template", template, &known.templates);
                self.point("at", *at);
            }
            Order::Damage { amount, damage_type, death_type } => {
                self.number("amount", *amount, 0.0..=AMOUNT);
                self.name("damage_type", damage_type, &known.damage_types);
                self.name("death_type", death_type, &known.death_types);
            }
            Order::Terraform { from, to, ground, height } => {
                self.rectangle(Rect { from: *from, to: *to });
                self.number("height", height.unwrap_or(0.0), ANYWHERE);
                if ground.is_none() && height.is_none() {
                    self.report("to", Problem::error("`Terraform` needs a `ground` or a `height`"));
                }
            }
            Order::Stop | Order::Cancel | Order::Evacuate | Order::Sell | Order::Gather => {}
            Order::Hack | Order::Overcharge { .. } => {}
        }
    }

    fn name(&mut self, field: &'static str, name: &str, known: &Names) {
        if !known.contains(name) {
            let problem = Problem::error(format!("unknown {} `{name}`", known.noun));
            let problem = problem.suggest(name, self.ration.candidates(known.names.iter()));
            self.report(field, problem);
        }
    }

    fn pair(&mut self, field: &'static str, (x, y): (f32, f32), range: RangeInclusive<f32>) {
        self.number(field, if range.contains(&x) { y } else { x }, range);
    }

    fn number(&mut self, field: &'static str, number: f32, range: RangeInclusive<f32>) {
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            let message = format!("`{field}` must be from {least} to {most}, but is {number:?}");
            self.report(field, Problem::error(message));
        }
    }

    fn each<'t, T>(
        &mut self,
        field: &'static str,
        items: &'t [T],
        mut check: impl FnMut(&mut Self, &'t T),
    ) {
        self.inside(Field(field), |checker| {
            for (index, item) in items.iter().enumerate() {
                checker.inside(Item(index), |checker| check(checker, item));
            }
        });
    }

    fn inside(&mut self, step: Step, check: impl FnOnce(&mut Self)) {
        self.path.push(step);
        check(self);
        self.path.pop();
    }

    fn report(&mut self, field: &'static str, problem: Problem) {
        let path = [self.path.as_slice(), &[Field(field)]].concat();
        self.diagnostics.push(match self.places.get_or_init(|| Places::of(self.source?)) {
            Some(places) => problem.at(places.locate(&path)),
            None => problem.into(),
        });
    }
}

fn is_sane((x, y): &(f32, f32)) -> bool {
    ANYWHERE.contains(x) && ANYWHERE.contains(y)
}

fn is_within((x, y): (f32, f32), (width, depth): (f32, f32)) -> bool {
    (0.0..=width).contains(&x) && (0.0..=depth).contains(&y)
}
