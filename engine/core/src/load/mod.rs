//! Turns a registry and layers of text into content.

mod check;
mod compile;
