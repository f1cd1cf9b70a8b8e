//! Compares two saves by names. It needs neither their content nor their classes.

use std::collections::BTreeMap;
use std::fmt;

use phalanx_ecs::state::{Adapter, Source, Symbols, Value};

use super::{Save, SaveError, Series, StoredTable};
use crate::base::ObjectId;

/// One field that has two values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The object, unless the field belongs to the world.
    pub object: Option<ObjectId>,
    /// The object's template.
    pub template: Option<String>,
    /// The module's tag, unless the field is in a part that all of the object's modules share.
    pub tag: Option<String>,
    /// The module's class, or the name of the world module.
    pub class: Option<String>,
    /// Names and list positions, joined by dots. It is `exists` for an object that one side lacks.
    pub field: String,
    /// The value in the first save.
    pub left: Value,
    /// The value in the second.
    pub right: Value,
}

/// How two saves differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Differences {
    /// The first differences: objects in id order, then world modules, waiting mail and the rest.
    pub first: Vec<Difference>,
    /// How many there are in all.
    pub count: usize,
}

impl Save {
    /// Compares the state in two saves, and lists at most `limit` of the fields that differ.
    pub fn diff(&self, other: &Self, limit: usize) -> Result<Differences, SaveError> {
        let symbols = [&self.symbols, &other.symbols];
        let mut comparison =
            Comparison { last_kept: None, symbols, limit, found: Differences::default() };
        for (template, tables) in by_name([&self.tables, &other.tables], |table| &table.template) {
            comparison.tables(template, tables)?;
        }
        for (name, pair) in by_name([&self.modules, &other.modules], |module| &module.name) {
            let place = Place { class: Some(name), ..Place::default() };
            comparison.wholes(place, pair, |mut one| one.pop().unwrap_or(Value::None))?;
        }
        for (field, pair) in by_name([&self.mail, &other.mail], |kind| &kind.name) {
            comparison.wholes(Place { field, ..Place::default() }, pair, Value::List)?;
        }
        for (field, pair) in by_name([&self.world, &other.world], |part| &part.name) {
            let place = Place { field, ..Place::default() };
            comparison.wholes(place, pair, |mut one| one.pop().unwrap_or(Value::None))?;
        }
        let [left, right] = [self, other]
            .map(|save| Value::List(save.free.iter().copied().map(Value::Entity).collect()));
        comparison.values(Place { field: "free ids", ..Place::default() }, &left, &right);
        comparison.trim();
        Ok(comparison.found)
    }
}

/// What holds a value.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    object: Option<ObjectId>,
    template: Option<&'a str>,
    tag: Option<&'a str>,
    class: Option<&'a str>,
    field: &'a str,
}

impl<'a> Place<'a> {
    /// A column is a part's name, `tag/Class`, or that with a suffix such as `#wake`.
    fn column(self, name: &'a str) -> Self {
        let Some((tag, rest)) = name.rsplit_once('/') else { return Self { field: name, ..self } };
        let (class, field) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
        Self { tag: Some(tag), class: Some(class), field, ..self }
    }
}

struct Comparison<'a> {
    symbols: [&'a Symbols; 2],
    limit: usize,
    found: Differences,
    /// Once the list is full, what is ranked from here on is only counted.
    last_kept: Option<Rank>,
}

impl Comparison<'_> {
    fn tables(&mut self, template: &str, pair: [Option<&StoredTable>; 2]) -> Result<(), SaveError> {
        let place = Place { template: Some(template), ..Place::default() };
        let ids = pair.map(|table| table.map_or(&[][..], |table| &table.ids));
        let is_in = |side: usize, id: &ObjectId| ids[side].binary_search(id).is_ok();
        for id in ids.into_iter().flatten().filter(|id| is_in(0, id) != is_in(1, id)) {
            let [left, right] = [0, 1].map(|side| Value::Bool(is_in(side, id)));
            self.values(Place { object: Some(*id), field: "exists", ..place }, &left, &right);
        }

        let [Some(left), Some(right)] = pair else { return Ok(()) };
        let row_in_right = |id| right.ids.binary_search(id).ok();
        let shared: Vec<_> = left
            .ids
            .iter()
            .enumerate()
            .filter_map(|(row, id)| Some((*id, [row, row_in_right(id)?])))
            .collect();
        for (name, columns) in by_name([&left.columns, &right.columns], |column| &column.name) {
            let are_alike = self.are_alike(columns);
            if are_alike && left.ids == right.ids && are_equal(columns) {
                continue;
            }
            let items = |side: usize| {
                columns[side].map_or(Ok(Vec::new()), |it| it.items(self.symbols[side]))
            };
            let items = [items(0)?, items(1)?];
            for &(id, rows) in &shared {
                let cells = [0, 1].map(|side| items[side].get(rows[side]));
                if are_alike && cells[0] == cells[1] {
                    continue;
                }
                let [left, right] = [0, 1].map(|side| match columns[side].zip(cells[side]) {
                    Some((column, cell)) => {
                        Value::read(&column.shape, &mut Source::new(cell, self.symbols[side]))
                    }
                    None => Ok(Value::None),
                });
                self.values(Place { object: Some(id), ..place }.column(name), &left?, &right?);
            }
        }
        Ok(())
    }

    /// Compares what `gather` makes of all the values of each series.
    fn wholes(
        &mut self,
        place: Place<'_>,
        pair: [Option<&Series>; 2],
        gather: fn(Vec<Value>) -> Value,
    ) -> Result<(), SaveError> {
        if !(self.are_alike(pair) && are_equal(pair)) {
            let [left, right] = [0, 1].map(|side| match pair[side] {
                Some(series) => series.values(self.symbols[side])?.collect(),
                None => Ok(Vec::new()),
            });
            self.values(place, &gather(left?), &gather(right?));
        }
        Ok(())
    }

    /// Whether equal bytes in the two are equal values.
    fn are_alike(&self, pair: [Option<&Series>; 2]) -> bool {
        let adapter = Adapter::new(self.symbols[0], self.symbols[1]);
        matches!(pair, [Some(left), Some(right)] if adapter.is_alike(&left.shape, &right.shape))
    }

    fn values(&mut self, place: Place<'_>, left: &Value, right: &Value) {
        if self.last_kept.is_some_and(|last| rank(place.object, place.tag) >= last) {
            self.found.count += left.count_differences(right);
            return;
        }
        for difference in left.diff(right) {
            let steps = [place.field, &difference.path];
            let steps: Vec<_> = steps.into_iter().filter(|step| !step.is_empty()).collect();
            let [template, tag, class] =
                [place.template, place.tag, place.class].map(|name| name.map(str::to_owned));
            let (field, left, right) = (steps.join("."), difference.left, difference.right);
            let object = place.object;
            self.found.first.push(Difference { object, template, tag, class, field, left, right });
            self.found.count += 1;
        }
        if self.found.first.len() / 2 > self.limit {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let first = &mut self.found.first;
        first.sort_by_key(|each| rank(each.object, each.tag.as_deref()));
        if first.len() > self.limit {
            first.truncate(self.limit);
            self.last_kept =
                Some(first.last().map_or(Rank::default(), |it| rank(it.object, it.tag.as_deref())));
        }
    }
}

/// Differences are listed in this order.
type Rank = (bool, Option<ObjectId>, bool);

fn rank(object: Option<ObjectId>, tag: Option<&str>) -> Rank {
    (object.is_none(), object, tag.is_none())
}

fn are_equal([left, right]: [Option<&Series>; 2]) -> bool {
    left.map(Series::list) == right.map(Series::list)
}

fn by_name<T>(sides: [&[T]; 2], name: impl Fn(&T) -> &String) -> BTreeMap<&str, [Option<&T>; 2]> {
    let mut pairs = BTreeMap::<_, [_; 2]>::new();
    for (side, items) in sides.into_iter().enumerate() {
        for item in items {
            pairs.entry(name(item).as_str()).or_default()[side] = Some(item);
        }
    }
    pairs
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let object = self.template.as_ref().zip(self.object);
        let module = self.class.as_ref().map(|class| match &self.tag {
            Some(tag) => format!("{class} `{tag}`"),
            None => format!("world module {class}"),
        });
        let field = (!self.field.is_empty()).then(|| self.field.clone());
        let steps = [object.map(|(template, id)| format!("{template} #{id}")), module, field];
        let steps: Vec<_> = steps.into_iter().flatten().collect();
        write!(f, "{}: {} against {}", steps.join(", "), brief(&self.left), brief(&self.right))
    }
}

/// Lists of unequal length differ as wholes, and can be of any size.
fn brief(value: &Value) -> String {
    let text = value.to_string();
    match (text.char_indices().nth(160), value) {
        (Some((end, _)), Value::List(all)) => format!("{}... ({} items)", &text[..end], all.len()),
        (Some((end, _)), _) => format!("{}...", &text[..end]),
        (None, _) => text,
    }
}
