//! Gives the shared library the name that it is installed under.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => {}
        Ok("macos") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libphalanx.1.dylib");
        }
        _ => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libphalanx.so.1"),
    }
}
