//! Saves that earlier versions wrote.

use std::path::Path;

use phalanx_core::save::Save;

use super::*;

/// The file is never rewritten.
#[test]
fn a_save_from_before_the_rules_had_a_version_loads_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let content = registry().load(&[Layer::folder(fixtures.join("counter"))]);
    let mut sim = Simulation::new(content, Settings::default()).unwrap();
    let report = sim.load(&Save::open(fixtures.join("counter-1.save")).unwrap()).unwrap();
    assert!(report.defaulted.iter().all(|it| it.starts_with("world.")), "{report:?}");
    assert_eq!(report.dropped, [""; 0]);
    sim.record_all(true);
    assert_eq!(run(&mut sim, 1), ["t0 t1 t2"]);
}
