//! The `phalanx` command, with the standard module classes, and Lua unless that feature is off.

fn main() -> std::process::ExitCode {
    let registry = &mut phalanx_rts::registry();
    #[cfg(feature = "script")]
    phalanx_script::register(registry);
    phalanx_tools::main(registry)
}
