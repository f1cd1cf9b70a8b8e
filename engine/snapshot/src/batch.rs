//! The objects of one template.

use std::borrow::Cow;

use crate::Column;
use crate::column::{Heading, Id, Marks, Position, Team};

/// The name and the size of a column's values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "recording", derive(serde::Serialize, serde::Deserialize))]
pub struct ColumnLayout {
    name: Cow<'static, str>,
    width: u32,
}

impl ColumnLayout {
    /// The columns that every batch starts with.
    pub const BASE: [Self; 5] = [
        Self::of::<Id>(),
        Self::of::<Position>(),
        Self::of::<Heading>(),
        Self::of::<Team>(),
        Self::of::<Marks>(),
    ];

    /// That of a column whose type is only known at run time.
    pub const fn new(name: &'static str, width: u32) -> Self {
        Self { name: Cow::Borrowed(name), width }
    }

    /// That of a type.
    pub const fn of<C: Column>() -> Self {
        const { assert!(align_of::<C>() <= 8 && size_of::<C>() > 0, "unfit for a column") };
        Self { name: Cow::Borrowed(C::NAME), width: size_of::<C>() as u32 }
    }

    /// The column's [`Column::NAME`].
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of one value.
    pub fn width(&self) -> usize {
        self.width as usize
    }
}

/// The objects of one template, as columns of equal length. The order of rows changes over time.
///
/// # Example
///
/// ```
/// use phalanx_snapshot::Batch;
/// use phalanx_snapshot::column::{Health, Id, Scale};
///
/// let batch = Batch::new(0, &[Id(1), Id(2)]).with(&[Health(1.0), Health(0.5)]);
/// assert_eq!(batch.column::<Health>().map(|health| health[1].0), Some(0.5));
/// assert!(batch.column::<Scale>().is_none());
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    template: u32,
    len: usize,
    /// Words keep every column aligned.
    columns: Vec<(ColumnLayout, Vec<u64>)>,
}

impl Default for Batch {
    fn default() -> Self {
        let columns = ColumnLayout::BASE.map(|layout| (layout, Vec::new()));
        Self { template: 0, len: 0, columns: columns.into() }
    }
}

impl Batch {
    /// Neutral objects at the origin that face +x.
    pub fn new(template: u32, ids: &[Id]) -> Self {
        let mut batch = Self::default();
        batch.reshape(template, ids.len(), []);
        batch.with(ids).with(&vec![Heading([1.0, 0.0]); ids.len()])
    }

    /// Sets a column from its first row on, and adds it if it is new.
    #[must_use]
    pub fn with<C: Column>(mut self, values: &[C]) -> Self {
        if self.column::<C>().is_none() {
            let words = vec![0; (self.len * size_of::<C>()).div_ceil(8)];
            self.columns.push((ColumnLayout::of::<C>(), words));
        }
        let column = self.column_mut::<C>().unwrap_or_default();
        column.iter_mut().zip(values).for_each(|(slot, &value)| *slot = value);
        self
    }

    /// Makes room for `len` rows of the [base](ColumnLayout::BASE) columns and some more, reusing
    /// its memory. The values are then stale until they are written.
    pub fn reshape<'a>(
        &mut self,
        template: u32,
        len: usize,
        more: impl IntoIterator<Item = &'a ColumnLayout>,
    ) {
        let mut count = ColumnLayout::BASE.len();
        for layout in more {
            match self.columns.get_mut(count) {
                Some((old, _)) => old.clone_from(layout),
                None => self.columns.push((layout.clone(), Vec::new())),
            }
            count += 1;
        }
        self.columns.truncate(count);
        for (layout, words) in &mut self.columns {
            words.resize((len * layout.width()).div_ceil(8), 0);
        }
        (self.template, self.len) = (template, len);
    }

    /// Its template's place in [`Legend::templates`](crate::Legend::templates).
    #[inline]
    pub fn template(&self) -> u32 {
        self.template
    }

    /// The number of objects.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no objects.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The id of each object.
    #[inline]
    pub fn ids(&self) -> &[Id] {
        self.at(0)
    }

    /// Where they are.
    #[inline]
    pub fn positions(&self) -> &[Position] {
        self.at(1)
    }

    /// Where they face.
    #[inline]
    pub fn headings(&self) -> &[Heading] {
        self.at(2)
    }

    /// Whose they are.
    #[inline]
    pub fn teams(&self) -> &[Team] {
        self.at(3)
    }

    /// Whether each object is hidden, dead and so on.
    #[inline]
    pub fn marks(&self) -> &[Marks] {
        self.at(4)
    }

    /// Any column, if this batch has it. It is found by name, so ask once for all rows.
    pub fn column<C: Column>(&self) -> Option<&[C]> {
        self.position::<C>().map(|index| self.at(index))
    }

    /// Like [`column`](Self::column), to change.
    pub fn column_mut<C: Column>(&mut self) -> Option<&mut [C]> {
        let index = self.position::<C>()?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.columns[index].1);
        Some(bytemuck::cast_slice_mut(&mut bytes[..self.len * size_of::<C>()]))
    }

    /// Every column as bytes, with the base ones first.
    pub fn bytes(&self) -> impl Iterator<Item = (&ColumnLayout, &[u8])> {
        self.columns.iter().map(|(layout, words)| {
            (layout, &bytemuck::cast_slice(words)[..self.len * layout.width()])
        })
    }

    /// Like [`bytes`](Self::bytes), to change.
    pub fn bytes_mut(&mut self) -> impl Iterator<Item = (&ColumnLayout, &mut [u8])> {
        self.columns.iter_mut().map(|(layout, words)| {
            (&*layout, &mut bytemuck::cast_slice_mut(words)[..self.len * layout.width()])
        })
    }

    fn position<C: Column>(&self) -> Option<usize> {
        let wanted = ColumnLayout::of::<C>();
        self.columns.iter().position(|(layout, _)| *layout == wanted)
    }

    #[inline]
    fn at<C: Column>(&self, index: usize) -> &[C] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.columns[index].1);
        bytemuck::cast_slice(&bytes[..self.len * size_of::<C>()])
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        self.template == other.template && self.bytes().eq(other.bytes())
    }
}
