//! Finds the table for a set of types, and remembers the way from one table to the next.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::storage::TypeInfo;
use crate::{Bundle, Error, Layout, Table, TableId, TypeMap};

/// What adding or removing a bundle does to a row.
pub(super) struct Edge {
    pub(super) target: TableId,
    /// The column of each member of the bundle: in the target when adding, else in the source.
    pub(super) members: [u32; 12],
    /// Source and target columns of the values that stay with the entity.
    pub(super) kept: Box<[(u32, u32)]>,
    /// Members that replace a value which the entity already has.
    pub(super) replaced: Box<[u32]>,
}

/// Edges by bundle type, for one source table. The last one used is found without hashing.
#[derive(Default)]
struct Edges {
    recent: Option<(TypeId, usize)>,
    all: TypeMap<usize>,
}

impl Edges {
    #[inline]
    fn get(&mut self, bundle: TypeId) -> Option<usize> {
        match self.recent {
            Some((recent, edge)) if recent == bundle => Some(edge),
            _ => {
                let edge = *self.all.get(bundle)?;
                self.recent = Some((bundle, edge));
                Some(edge)
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Spawn,
    Insert(TableId),
    Remove(TableId),
}

#[derive(Default)]
pub(super) struct Archetypes {
    by_types: BTreeMap<Vec<TypeId>, TableId>,
    edges: Vec<Edge>,
    /// First for spawning, then for inserting into and removing from each table.
    known: Vec<Edges>,
}

impl Archetypes {
    #[inline]
    pub(super) fn edge<B: Bundle>(
        &mut self,
        tables: &mut Vec<Table>,
        change: Change,
    ) -> Result<&Edge, Error> {
        let slot = match change {
            Change::Spawn => 0,
            Change::Insert(table) => 1 + 2 * table.index(),
            Change::Remove(table) => 2 + 2 * table.index(),
        };
        let bundle = TypeId::of::<B>();
        let edge = match self.known.get_mut(slot).and_then(|edges| edges.get(bundle)) {
            Some(edge) => edge,
            None => self.learn(tables, change, slot, bundle, B::types)?,
        };
        Ok(&self.edges[edge])
    }

    #[cold]
    fn learn(
        &mut self,
        tables: &mut Vec<Table>,
        change: Change,
        slot: usize,
        bundle: TypeId,
        members: fn() -> Vec<TypeInfo>,
    ) -> Result<usize, Error> {
        let members = members();
        let source: Vec<TypeInfo> = match change {
            Change::Spawn => Vec::new(),
            Change::Insert(table) | Change::Remove(table) => {
                tables[table.index()].columns.iter().map(|column| column.info).collect()
            }
        };
        let removing = matches!(change, Change::Remove(_));
        for (index, member) in members.iter().enumerate() {
            if position(&members[..index], member).is_some() {
                return Err(Error::DuplicateColumn((member.name)().to_owned()));
            }
            if removing && position(&source, member).is_none() {
                return Err(Error::MissingComponent((member.name)()));
            }
        }

        let mut types = source.clone();
        types.retain(|info| position(&members, info).is_none());
        if !removing {
            types.extend(&members);
        }
        types.sort_by_key(|info| info.id);
        let target =
            *self.by_types.entry(types.iter().map(|info| info.id).collect()).or_insert_with(|| {
                tables.push(Table::new(Arc::new(Layout::of_types(&types)), false));
                TableId(tables.len() as u32 - 1)
            });

        let mut columns = [0; 12];
        for (column, member) in columns.iter_mut().zip(&members) {
            *column = position(if removing { &source } else { &types }, member).unwrap_or_default();
        }
        let kept =
            (0..).zip(&source).filter_map(|(from, info)| Some((from, position(&types, info)?)));
        let replaced = (0..).zip(&members).filter(|(_, info)| position(&source, info).is_some());
        let (kept, replaced) = (kept.collect(), replaced.map(|(member, _)| member).collect());
        self.edges.push(Edge { target, members: columns, kept, replaced });

        self.known.resize_with(self.known.len().max(slot + 1), Edges::default);
        self.known[slot].all.insert(bundle, self.edges.len() - 1);
        Ok(self.edges.len() - 1)
    }
}

fn position(types: &[TypeInfo], wanted: &TypeInfo) -> Option<u32> {
    types.iter().position(|info| info.id == wanted.id).map(|index| index as u32)
}
