//! An archetype ECS with run-time columns, world modules and hashable state.
