//! What can go wrong in a world.

use crate::{Entity, Phase};

/// A misuse of a world, a query or a schedule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entity was despawned, or belongs to another world.
    #[error("entity {0} does not exist")]
    NoSuchEntity(Entity),
    /// The table belongs to another world, or has no prototype row.
    #[error("the table was not added to this world with `add_table`")]
    NoSuchTable,
    /// A component is absent.
    #[error("there is no `{0}` component")]
    MissingComponent(&'static str),
    /// A `With` or `Without` filter does not match a layout.
    #[error("the filter on `{0}` does not match")]
    Filtered(&'static str),
    /// A query could hand out a mutable reference and another one to the same value.
    #[error("`{0}` is borrowed mutably and borrowed again")]
    Aliased(&'static str),
    /// A bundle or a layout names a column twice.
    #[error("`{0}` is given twice")]
    DuplicateColumn(String),
    /// The slices of a batch differ in length.
    #[error("the columns of a batch differ in length")]
    UnevenColumns,
    /// Rows of a table made from a [`Layout`](crate::Layout) never change tables.
    #[error("entity {0} is in a table with fixed columns")]
    FixedColumns(Entity),
    /// A new row order does not name each row once.
    #[error("the order is not a permutation of the table's rows")]
    NotAPermutation,
    /// An [`Image`](crate::Image) contradicts itself, or the world that it is to be restored to.
    #[error("the ids and columns do not fit together")]
    MisfitImage,
    /// The first entity was to become a child of itself or of its descendant.
    #[error("{0} cannot be a child of {1}, since it would be its own ancestor")]
    OwnAncestor(Entity, Entity),
    /// A transform has a position or a scale that is endless or not a number.
    #[error("the transform for {0} is not finite")]
    NotFinite(Entity),
    /// A component would be left out of the hash.
    #[error("`{0}` is not tracked as state")]
    Untracked(&'static str),
    /// A world module was requested from one of its own update functions.
    #[error("world module `{0}` is running")]
    ModuleRunning(&'static str),
    /// Two world modules have the same name.
    #[error("two world modules are named `{0}`")]
    DuplicateModule(&'static str),
    /// Two world modules provide the same interface.
    #[error("`{0}` is provided by both `{1}` and `{2}`")]
    DuplicateProvider(&'static str, &'static str, &'static str),
    /// Two update functions have the same name.
    #[error("two update functions are named `{0}`")]
    DuplicateFunction(&'static str),
    /// An update function depends on a name that no module has registered.
    #[error("update function `{0}` is ordered against `{1}`, which does not exist")]
    UnknownFunction(&'static str, &'static str),
    /// An update function depends on one that runs in a later phase.
    #[error("update function `{0}` cannot run after `{1}`, which is in the later phase {2:?}")]
    LaterPhase(&'static str, &'static str, Phase),
    /// Update functions wait for each other. Each listed one runs after the next.
    #[error("update functions wait for each other: {}", .0.join(" after "))]
    Cycle(Vec<&'static str>),
}
