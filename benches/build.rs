//! Compiles the C program whose calls `calls` times.

fn main() {
    println!("cargo::rerun-if-changed=src/calls/calls.c");
    println!("cargo::rerun-if-changed=../engine/capi/include/phalanx.h");
    cc::Build::new()
        .file("src/calls/calls.c")
        .include("../engine/capi/include")
        .std("c11")
        .compile("calls");
}
