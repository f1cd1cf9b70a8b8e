//! hecs: batches by column, iteration over columns, and lookups through a view.

use std::time::Duration;

use anyhow::{Context, Result};
use hecs::{ColumnBatchBuilder, ColumnBatchType, Component, Entity, PreparedQuery, World};

use super::{Bodies, Body, Health, Library, Position, Rotation, Stunned, Tag, Velocity};
use crate::harness::timed;

impl Library for World {
    type Id = Entity;

    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn spawn_one(&mut self, body: Body) -> Result<Entity> {
        Ok(self.spawn(body))
    }

    fn spawn_many(&mut self, bodies: &Bodies) -> Result<()> {
        fn write<T: Component + Copy>(batch: &ColumnBatchBuilder, values: &[T]) -> Result<()> {
            let mut writer = batch.writer().context("no such column")?;
            values.iter().for_each(|&value| _ = writer.push(value));
            Ok(())
        }
        let mut columns = ColumnBatchType::new();
        columns.add_bundle::<Body>();
        let batch = columns.into_batch(bodies.0.len() as u32);
        write(&batch, &bodies.0)?;
        write(&batch, &bodies.1)?;
        write(&batch, &bodies.2)?;
        write(&batch, &bodies.3)?;
        self.spawn_column_batch(batch.build()?);
        Ok(())
    }

    fn add_tag<T: Tag>(&mut self, id: Entity, tag: T) -> Result<()> {
        Ok(self.insert_one(id, tag)?)
    }

    /// Columns suit large tables and a prepared query small ones, so each does half the passes.
    fn integrate(&mut self, repeats: usize) -> Result<Duration> {
        let pass = || {
            for table in self.archetypes().filter(|table| !table.is_empty()) {
                if let Some((mut at, by)) =
                    table.get::<&mut Position>().zip(table.get::<&Velocity>())
                {
                    super::advance_all(&mut at, &by);
                }
            }
        };
        let ((), by_column) = timed(|| (0..repeats / 2).for_each(|_| pass()));
        let mut query = PreparedQuery::<(&mut Position, &Velocity)>::new();
        let mut pass = || query.query_mut(self).for_each(|(at, by)| super::advance(at, by));
        let ((), by_row) = timed(|| (0..repeats / 2).for_each(|_| pass()));
        Ok(2 * by_column.min(by_row))
    }

    fn stun(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.insert_one(id, Stunned(1)))?)
    }

    fn release(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.remove_one::<Stunned>(id).map(drop))?)
    }

    fn despawn_each(&mut self, ids: &[Entity]) -> Result<()> {
        Ok(ids.iter().try_for_each(|&id| self.despawn(id))?)
    }

    fn gather(&mut self, ids: &[Entity]) -> Result<(u32, Duration)> {
        let view = self.view_mut::<&Position>();
        Ok(timed(|| {
            ids.iter().filter_map(|&id| view.get(id).map(Position::bits)).fold(0, u32::wrapping_add)
        }))
    }

    fn inspect(&mut self, mut visit: impl FnMut(Body, Option<Stunned>)) {
        for row in self.query_mut::<(&Position, &Velocity, &Rotation, &Health, Option<&Stunned>)>()
        {
            visit((*row.0, *row.1, *row.2, *row.3), row.4.copied());
        }
    }
}
