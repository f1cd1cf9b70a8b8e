//! Templates, objects, module interfaces and the deterministic tick of Phalanx.
