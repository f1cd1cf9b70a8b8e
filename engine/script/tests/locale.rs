//! Scripts under a host's locale. A locale is set for the whole process, so this is a program of
//! its own, with one test.
#![cfg(all(target_os = "linux", target_env = "gnu"))]
#![allow(unsafe_code, reason = "this plays a host that calls the C library")]

use std::ffi::CStr;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs, ptr};

use phalanx_core::prelude::*;
use phalanx_jobs::Pool;
use phalanx_script::Printed;

/// It has a decimal comma, an order of its own, letters beyond ASCII, and no `I` for `i`.
const TURKISH: &CStr = c"tr_TEST";

const VALUES: &str = "local list = { 'a', 'B', 'c' } table.sort(list)
    local text = table.concat({
      ('title'):upper(), ('TITLE'):lower(), ('\\xe7'):upper():byte(), tostring('a' < 'B'),
      table.concat(list), math.max('a', 'B'), 1.5, 2.5 .. '', ('%.2f %g %q'):format(0.5, 0.25, 1.5),
      tostring(tonumber('1,5')), tonumber('1.5'), '0.5' + 1, tonumber('i', 36),
    }, ' ')";
const EXPECTED: &str = "TITLE title 231 false Bac a 1.5 2.5 0.50 0.25 0x1.8p+0 nil 1.5 1.5 18";

fn build_locale(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let mut localedef = Command::new("localedef");
    localedef.args(["-i", "tr_TR", "-f", "ISO-8859-9"]).arg(folder.join("tr_TEST"));
    let is_built = localedef.status().is_ok_and(|status| status.success());
    assert!(is_built, "this test needs `localedef` and its sources: Debian's package `locales`");
}

fn has_decimal_comma() -> bool {
    // SAFETY: The answer is a string, which lasts until the locale changes.
    unsafe { CStr::from_ptr(libc::nl_langinfo(libc::RADIXCHAR)) == c"," }
}

/// Loads a descriptor and runs a hook that both work out the values, and gives the hash.
fn play() -> u64 {
    let descriptor = format!(
        "{VALUES} assert(text == '{EXPECTED}', text)
        return {{ Components = {{ {{ Type = 'ScriptObject', Script = 'mind.lua' }} }} }}"
    );
    let script = format!("function update(self) {VALUES} self.text = text print(text) end");
    let mut registry = Registry::new();
    phalanx_script::register(&mut registry);
    let files = [("Thing.desc.lua", descriptor), ("mind.lua", script)];
    let content = registry.load(&[Layer::memory("pack", files)]);
    assert_eq!(content.diagnostics().render(false), "");

    let settings = Settings::default().executor(Arc::new(Pool::new(2).unwrap())).chaos(Some(1));
    let mut sim = Simulation::new(content, settings).unwrap();
    sim.record::<Printed>(true);
    sim.spawn_all([Spawn::new(sim.content().find("Thing").unwrap(), Vec3::ZERO); 600]).unwrap();
    sim.step().unwrap();
    let lines = sim.events().filter_map(|record| Some(record.get::<Printed>()?.text.clone()));
    assert_eq!(lines.collect::<Vec<_>>(), [EXPECTED; 600]);
    sim.hash()
}

#[test]
fn no_locale_changes_a_result_and_the_host_keeps_its_own() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("locales");
    build_locale(&folder);
    // SAFETY: This is the only test of its program, and it has started no thread yet.
    unsafe { env::set_var("LOCPATH", &folder) };
    let hash = play();

    // SAFETY: The name ends in a zero byte, and no other thread is running a script.
    unsafe { libc::setlocale(libc::LC_ALL, TURKISH.as_ptr()) };
    assert!(has_decimal_comma());
    assert_eq!(play(), hash);
    assert!(has_decimal_comma());

    // SAFETY: As above. The thread's locale is never freed.
    unsafe {
        libc::setlocale(libc::LC_ALL, c"C".as_ptr());
        libc::uselocale(libc::newlocale(libc::LC_ALL_MASK, TURKISH.as_ptr(), ptr::null_mut()));
    }
    assert!(has_decimal_comma());
    assert_eq!(play(), hash);
    assert!(has_decimal_comma());
}
