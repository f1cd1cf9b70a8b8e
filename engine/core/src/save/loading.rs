//! Turns a save into a checkpoint, so that a simulation changes only once all of it has been read.

use std::sync::Arc;

use phalanx_ecs::state::Sink;
use phalanx_ecs::{Cells, Image, Modules, State, TableImage};

use super::migration::{Conversion, Migrations};
use super::{Counter, LoadReport, Save, SaveError, Series, StoredTable, Translation};
use crate::base::{Error, ObjectId, Position};
use crate::mail::Waiting;
use crate::object::{Template, columns};
use crate::sim::{
    BETWEEN_TICKS, Basics, Checkpoint, Settings, Simulation, Tally, requested_modules,
};

/// Far more than any match counts to, and far from overflowing.
const HIGHEST_COUNT: u64 = 1 << 62;

impl Simulation {
    /// Replaces the whole state with a save's. On an error, nothing has changed.
    ///
    /// State is matched by name, so code and content may differ from the save's. The seed and the
    /// map's size are the save's, and all other settings stay.
    ///
    /// If anything is dropped, no save of this simulation [replaces](Save::store) the file that
    /// this one came from, until [`accept_losses`](Self::accept_losses) is called.
    pub fn load(&mut self, save: &Save) -> Result<LoadReport, SaveError> {
        let content = Arc::clone(&self.scene.content);
        let translation = &mut Translation::new(&save.symbols, &content);
        let basics: Basics = translation.required(&save.world)?;
        let tally: Tally = translation.required(&save.world)?;
        let counter: Counter = translation.required(&save.world)?;
        let counts = tally.events.values().copied().chain([tally.kills, counter.next]);
        if !is_sound(&basics, save) || counts.max() > Some(HIGHEST_COUNT) {
            return Err(SaveError::damaged("its tick, map, teams or counts are impossible"));
        }
        if save.tables.iter().map(|table| table.ids.len()).sum::<usize>() > self.max_objects {
            return Err(Error::TooMany { what: "objects", limit: self.max_objects }.into());
        }
        let mut waiting = Waiting::resume(content.message_kinds(), counter);
        translation.mail(&save.mail, &mut waiting)?;

        let (mut templates, mut tables, mut free) = (Vec::new(), Vec::new(), save.free.clone());
        let mut conversions = Vec::new();
        for stored in &save.tables {
            if let Some(template) =
                content.find(&stored.template).and_then(|id| content.template(id))
            {
                templates.push(template);
                tables.push(self.load_table(stored, template, translation, &mut conversions)?);
            } else if !stored.ids.is_empty() {
                let (count, name) = (stored.ids.len(), &stored.template);
                translation.report.dropped.push(format!("every {name} ({count})"));
                translation.report.lost_objects += count;
                free.extend(stored.ids.iter().copied().map(ObjectId::successor));
                for &id in &stored.ids {
                    while let Some(order) = waiting.dequeue(id, None) {
                        waiting.discard(order);
                    }
                }
            }
        }
        let checkpoint = Checkpoint {
            modules: self.load_modules(&save.modules, &templates, translation)?,
            image: Image::assemble(tables, &free).map_err(SaveError::damaged)?,
            templates: templates.iter().map(|template| template.id()).collect(),
            content: Arc::clone(&content),
            basics,
            tally,
            waiting,
        };
        self.restore(&checkpoint)?;
        conversions.into_iter().chain(Migrations::due(&content, save)).for_each(|it| it(self));
        let has_lost = !translation.report.dropped.is_empty();
        self.fuller_saves.clone_from(&save.fuller_saves);
        self.fuller_saves.extend(save.source.clone().filter(|_| has_lost));
        Ok(LoadReport {
            rules: save.edition().changed_rules(content.edition()),
            definitions: save.edition().changed_definitions(content.edition()),
            ..std::mem::take(&mut translation.report)
        })
    }

    /// Lets its saves replace the file that it was loaded from, although that holds more.
    pub fn accept_losses(&mut self) {
        self.fuller_saves.clear();
    }

    fn load_table(
        &self,
        stored: &StoredTable,
        template: &Template,
        translation: &mut Translation<'_>,
        conversions: &mut Vec<Conversion>,
    ) -> Result<TableImage, SaveError> {
        let column = |(index, name)| (index, name, translation.fork(), None);
        let mut jobs: Vec<_> = template.columns().enumerate().map(column).collect();
        let lanes = &mut vec![(); self.lanes_for(stored.ids.len())];
        self.executor.share_mut(lanes, &mut jobs, |(), _, (index, name, translation, cells)| {
            *cells = Some(load_column(stored, template, (*index, name), translation));
        });
        let mut columns = Vec::new();
        for (_, _, fork, cells) in jobs {
            columns.extend(cells.transpose()?);
            translation.join(fork);
        }
        let is_gone = |column: &&Series| {
            !column.shape.is_padding() && template.columns().all(|name| name != column.name)
        };
        for column in stored.columns.iter().filter(is_gone).filter(|_| !stored.ids.is_empty()) {
            let place = format!("{}: {}", stored.template, column.name);
            match Migrations::retired(self.content(), &column.name) {
                Some(read) => conversions.push(read(&place, column, &stored.ids, translation)?),
                None => translation.report.dropped.push(place),
            }
        }

        let positions = columns[columns::POSITION.index()].values::<Position>();
        if !positions.unwrap_or_default().iter().all(|position| position.0.is_finite()) {
            return Err(SaveError::Damaged(format!("a {} has no position", stored.template)));
        }
        Ok(TableImage {
            layout: Arc::clone(&template.layout),
            entities: stored.ids.clone(),
            columns,
        })
    }

    fn load_modules(
        &self,
        stored: &[Series],
        templates: &[&Template],
        translation: &mut Translation<'_>,
    ) -> Result<Modules<Self>, SaveError> {
        let find = |name| stored.iter().find(|series| series.name == name);
        let needed = templates.iter().flat_map(|template| requested_modules(template));
        let known = |series: &Series| {
            let own = || self.modules.kinds().find(|kind| kind.name() == series.name);
            self.types.world_modules.find(&series.name, &series.shape).or_else(own)
        };
        let mut modules = Modules::default();
        for kind in needed.chain(stored.iter().filter_map(known)) {
            kind.request(&mut modules).map_err(Error::from)?;
        }

        let kinds: Vec<_> = modules.kinds().collect();
        for (name, shape) in kinds.iter().map(|kind| (kind.name(), kind.shape())) {
            let (place, mut default) = (format!("the world module {name}"), Vec::new());
            modules.write(name, &mut default);
            match find(name) {
                Some(series) => {
                    translation.read(&place, series, &shape, Some(&default), |source| {
                        source.list(|source| modules.read(name, source))
                    })?
                }
                None => translation.report.defaulted.push(place),
            }
        }
        for series in stored.iter().filter(|each| kinds.iter().all(|kind| kind.name() != each.name))
        {
            translation.report.dropped.push(format!("the world module {}", series.name));
        }
        Ok(modules)
    }
}

fn load_column(
    stored: &StoredTable,
    template: &Template,
    (index, name): (usize, &str),
    translation: &mut Translation<'_>,
) -> Result<Cells, SaveError> {
    let state = template.state_types[index];
    let (shape, prototype) = (state.shape(), state.prototype(&template.layout.columns()[index]));
    let place = format!("{}: {name}", stored.template);
    if let Some(series) = stored.columns.iter().find(|series| series.name == name) {
        return translation
            .read(&place, series, &shape, Some(&prototype), |from| state.read_rows(from));
    }
    let mut list = Vec::new();
    list.list(stored.ids.iter(), |_, list| list.extend(&prototype));
    translation.report.defaulted.extend((!stored.ids.is_empty()).then_some(place));
    Ok(state.read_rows(&mut translation.source(&list))?)
}

fn is_sound(basics: &Basics, save: &Save) -> bool {
    let passes = BETWEEN_TICKS..BETWEEN_TICKS + (1 << 30);
    basics.tick == save.tick()
        && passes.contains(&basics.pass)
        && Settings::is_map_size(basics.map_size)
        && basics.teams.is_sound()
}

impl Translation<'_> {
    /// A part of the engine's own state.
    fn required<T: State + Default>(&mut self, all: &[Series]) -> Result<T, SaveError> {
        let missing = || SaveError::Damaged(format!("it lacks its {}", T::NAME));
        let series = all.iter().find(|series| series.name == T::NAME).ok_or_else(missing)?;
        let mut default = Vec::new();
        T::default().write(&mut default);
        let mut values: Vec<T> =
            self.read(T::NAME, series, &T::shape(), Some(&default), State::read)?;
        values.pop().ok_or_else(missing)
    }
}
