//! One row of a batch.

use glam::{Vec2, Vec3};

use crate::column::{Id, Marks, Scale, Team};
use crate::{Batch, Column, TemplateInfo};

/// An object in a snapshot.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    batch: &'a Batch,
    template: &'a TemplateInfo,
    row: usize,
}

impl<'a> Object<'a> {
    #[inline]
    pub(crate) fn new(batch: &'a Batch, template: &'a TemplateInfo, row: usize) -> Self {
        Self { batch, template, row }
    }

    /// The object's id.
    #[inline]
    pub fn id(&self) -> Id {
        self.batch.ids()[self.row]
    }

    /// The template that the object was made from.
    #[inline]
    pub fn template(&self) -> &'a TemplateInfo {
        self.template
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.batch.positions()[self.row].0.into()
    }

    /// The unit vector that it faces along.
    #[inline]
    pub fn heading(&self) -> Vec2 {
        self.batch.headings()[self.row].0.into()
    }

    /// The team that owns the object.
    #[inline]
    pub fn team(&self) -> Team {
        self.batch.teams()[self.row]
    }

    /// Whether it is dead, disabled and so on.
    #[inline]
    pub fn marks(&self) -> Marks {
        self.batch.marks()[self.row]
    }

    /// Its value in any column that its batch has.
    pub fn get<C: Column>(&self) -> Option<C> {
        Some(self.batch.column::<C>()?[self.row])
    }

    /// The least and the greatest corner of the box around it, in its own frame.
    pub fn bounds(&self) -> [Vec3; 2] {
        let scale = self.get::<Scale>().map_or(1.0, |scale| scale.0);
        self.template.bounds.map(|corner| Vec3::from(corner) * scale)
    }

    /// The middle of its template's box, in the world.
    #[inline]
    pub fn center(&self) -> Vec3 {
        let [low, high] = self.template.bounds;
        self.position() + Vec3::Z * (low[2] + high[2]) / 2.0
    }
}
