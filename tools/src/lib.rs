//! The phalanx command, as a library.
