//! What a save or a recording may replace.

use std::fs;

use super::*;

#[test]
fn storing_replaces_a_save_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut sim) = (folder.path().join("hive.save"), hive(4).sim);
    for _ in 0..2 {
        sim.step().unwrap();
        sim.save().unwrap().store(&path).unwrap();
        assert_eq!(Save::open(&path).unwrap().tick(), sim.tick());
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn neither_replaces_another_kind_of_file_or_a_protected_one() {
    let (folder, sim) = (tempfile::tempdir().unwrap(), hive(4).sim);
    let [notes, save, recording] = ["notes", "save", "recording"].map(|it| folder.path().join(it));
    let store = |path| sim.save().unwrap().store(path).map_err(|error| error.to_string());
    let record = |path| {
        let recorder = Recorder::create(path, &sim, Notes::new());
        recorder.and_then(|it| it.finish(&sim)).map(drop).map_err(|error| error.to_string())
    };
    fs::write(&notes, "dear diary").unwrap();
    (0..2).for_each(|_| store(&save).and(record(&recording)).unwrap());
    let contents = || [&notes, &save, &recording].map(|path| fs::read(path).unwrap());
    let before = contents();

    for refused in [store(&notes), store(&recording), record(&notes), record(&save)] {
        assert!(refused.unwrap_err().contains("a file is there that is not a"));
    }
    for path in [&save, &recording] {
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    }
    for refused in [store(&save), record(&recording)] {
        assert_eq!(refused.unwrap_err(), "it is write-protected");
    }
    assert!(contents() == before);
}

#[test]
fn a_save_that_lost_something_is_kept_until_the_game_accepts_that() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hive.save");
    hive(4).sim.save().unwrap().store(&path).unwrap();
    let mut sim = empty(&load(&hive_registry(), &HIVE.replace("Stone", "Rock")));
    sim.load(&Save::open(&path).unwrap()).unwrap();
    // A reload goes through a save in memory.
    sim.load(&sim.save().unwrap()).unwrap();

    let refusal = sim.save().unwrap().store(&path).unwrap_err().to_string();
    assert!(refusal.contains("dropped on loading"), "{refusal}");
    sim.save().unwrap().store(folder.path().join("other.save")).unwrap();
    sim.accept_losses();
    sim.save().unwrap().store(&path).unwrap();
}
