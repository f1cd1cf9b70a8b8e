//! A worker pool, parallel loops and background jobs.
