//! Compiles each entry point in `shaders/` to a SPIR-V file of its name.
//!
//! Each is compiled twice, with the constant `SIMPLE` false and true. A branch would not do, since
//! a driver that draws on the CPU runs both of its sides.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "vulkan")]
    if let Err(error) = shaders::compile_all() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

#[cfg(feature = "vulkan")]
mod shaders {
    use std::error::Error;
    use std::path::Path;
    use std::{env, fs};

    use naga::back::spv;
    use naga::proc::BoundsCheckPolicy;
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    type Result<T> = std::result::Result<T, Box<dyn Error>>;

    pub(super) fn compile_all() -> Result<()> {
        println!("cargo::rerun-if-changed=shaders");
        for entry in fs::read_dir("shaders")? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "wgsl") {
                for is_simple in [false, true] {
                    compile(&path, is_simple)
                        .map_err(|error| format!("{}: {error}", path.display()))?;
                }
            }
        }
        Ok(())
    }

    fn compile(path: &Path, is_simple: bool) -> Result<()> {
        let source = with_shared_files(path)? + &format!("const SIMPLE = {is_simple};\n");
        let module = naga::front::wgsl::parse_str(&source);
        let module = module.map_err(|error| error.emit_to_string(&source))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES)
            .validate(&module)
            .map_err(|error| error.emit_to_string(&source))?;

        let mut options = spv::Options { lang_version: (1, 3), ..Default::default() };
        // The default would flip y, but our matrices are already Vulkan's.
        options.flags = spv::WriterFlags::empty();
        options.force_loop_bounding = false;
        options.bounds_check_policies.index = BoundsCheckPolicy::Restrict;
        options.bounds_check_policies.buffer = BoundsCheckPolicy::Restrict;
        for entry in &module.entry_points {
            let only =
                spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
            let words = spv::write_vec(&module, &info, &options, Some(&only))?;
            let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
            let ending = if is_simple { "simple.spv" } else { "spv" };
            fs::write(format!("{}/{}.{ending}", env::var("OUT_DIR")?, entry.name), bytes)?;
        }
        Ok(())
    }

    /// A file, and after it those that its `// uses:` line names, so its line numbers stay true.
    fn with_shared_files(path: &Path) -> Result<String> {
        let mut source = fs::read_to_string(path)?;
        let names = source.lines().find_map(|line| line.strip_prefix("// uses:"));
        for name in names.unwrap_or_default().to_owned().split_whitespace() {
            source += &fs::read_to_string(format!("shaders/shared/{name}.wgsl"))?;
        }
        Ok(source)
    }
}
