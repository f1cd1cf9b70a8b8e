//! The `phalanx` command, with the standard module classes and Lua.

fn main() -> std::process::ExitCode {
    let mut registry = phalanx_rts::registry();
    phalanx_script::register(&mut registry);
    phalanx_tools::main(&registry)
}
