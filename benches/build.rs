//! Compiles the parts of the benchmarks that are in C.

const SOURCES: [&str; 2] = ["src/calls/calls.c", "src/minimal/classes.c"];

fn main() {
    for path in SOURCES.into_iter().chain(["../engine/capi/include/phalanx.h"]) {
        println!("cargo::rerun-if-changed={path}");
    }
    cc::Build::new()
        .files(SOURCES)
        .include("../engine/capi/include")
        .std("c11")
        // With these two, C's arithmetic is Rust's.
        .flags(["-ffp-contract=off", "-fno-math-errno"])
        .compile("in_c");
}
