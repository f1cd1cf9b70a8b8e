//! A deterministic, data-oriented simulation engine for strategy games.
