//! Reads SAGE INI content and scenarios for Phalanx.
