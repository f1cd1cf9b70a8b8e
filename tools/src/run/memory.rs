//! Where the memory of a run went, as it was at the end.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use phalanx_core::Simulation;
use serde::Serialize;

use crate::measure::peak_memory;
use crate::page::Align::{Left, Right};
use crate::page::{Page, bytes, grouped};

/// Each list has the largest first.
#[derive(Serialize)]
pub(super) struct Memory {
    pub(super) row_bytes: u64,
    pub(super) peak_bytes: Option<u64>,
    templates: Vec<TemplateRows>,
    /// Summed over templates, with a module's state under its class.
    columns: Vec<Size>,
    world_modules: Vec<Size>,
}

#[derive(Serialize)]
struct TemplateRows {
    name: String,
    objects: usize,
    row_bytes: usize,
    bytes: u64,
    /// What each takes of one row.
    columns: Vec<Size>,
}

#[derive(Serialize)]
struct Size {
    name: String,
    bytes: u64,
}

fn largest_first<'a>(sizes: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<Size> {
    let mut all: Vec<_> = sizes
        .into_iter()
        .map(|(name, bytes)| Size { name: name.to_owned(), bytes: bytes as u64 })
        .collect();
    all.sort_by_key(|it| Reverse(it.bytes));
    all
}

impl Memory {
    pub(super) fn of(simulation: &Simulation) -> Self {
        // This comes first, since measuring world modules takes memory too.
        let (peak_bytes, memory) = (peak_memory(), simulation.memory());
        let (mut templates, mut columns) = (Vec::new(), BTreeMap::<_, usize>::new());
        for it in memory.templates {
            for &(name, size) in &it.columns {
                *columns.entry(name.rsplit('/').next().unwrap_or(name)).or_default() +=
                    size * it.objects;
            }
            templates.push(TemplateRows {
                name: it.template.to_owned(),
                objects: it.objects,
                row_bytes: it.row_bytes,
                bytes: (it.objects * it.row_bytes) as u64,
                columns: largest_first(it.columns),
            });
        }
        templates.sort_by_key(|it| Reverse(it.bytes));
        let row_bytes = templates.iter().map(|it| it.bytes).sum();
        Self {
            row_bytes,
            peak_bytes,
            templates,
            columns: largest_first(columns),
            world_modules: largest_first(memory.world_modules),
        }
    }

    pub(super) fn describe(&self, page: &mut Page) {
        let most = page.most_rows();
        let row = |it: &TemplateRows| {
            [it.name.clone(), bytes(it.bytes), grouped(it.objects), grouped(it.row_bytes)]
        };
        page.heading("Memory at the end, largest first");
        page.table(
            [("template", Left), ("in all", Right), ("objects", Right), ("bytes a row", Right)],
            self.templates.iter().take(most).map(row),
        );
        for (title, sizes) in [("column", &self.columns), ("world module", &self.world_modules)] {
            page.gap();
            page.table(
                [(title, Left), ("in all", Right)],
                sizes.iter().take(most).map(|it| [it.name.clone(), bytes(it.bytes)]),
            );
        }
    }
}
