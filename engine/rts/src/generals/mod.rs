//! What only Generals needs.

pub(crate) mod sage;
