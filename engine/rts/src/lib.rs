//! Module classes and rules for real-time strategy games on Phalanx.
