//! What the standard classes put in snapshots.

use phalanx_core::Observer;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Fittings;

use crate::menagerie::EXHIBITS;

#[test]
fn each_sub_objects_upgrade_has_its_own_bit() {
    let exhibit = EXHIBITS.iter().find(|exhibit| exhibit.name == "fittings").unwrap();
    let mut sim = exhibit.stage(|settings| settings);
    let (mut observer, mut snapshot) = (Observer::new(&mut sim), Snapshot::default());
    let bits = [(); 4].map(|()| {
        sim.step().unwrap();
        observer.capture(&sim, &mut snapshot);
        snapshot.objects().next().unwrap().get::<Fittings>().unwrap().0
    });
    assert_eq!(bits, [0, 0, 0b10, 0b10]);
}
