use std::io::Cursor;
use std::sync::Arc;

use glam::Vec2;
use phalanx_snapshot::column::Health;
use phalanx_snapshot::recording::{Error, Player, Writer};
use phalanx_snapshot::{Cover, Ground, Snapshot};

use crate::{carts, cues};

fn recorded() -> (Vec<Snapshot>, Vec<u8>) {
    let hill = Ground::from_fn(Vec2::ZERO, Vec2::splat(8.0), 4.0, |at| (at.x, Cover::Cliff));
    let mut snapshot = carts(&[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [0.0; 3]]);
    snapshot.ground = Some(Arc::new(hill));
    let (mut all, mut file, mut writer) = (Vec::new(), Vec::new(), Writer::new(vec!["a".into()]));
    for tick in 5..8 {
        (snapshot.tick, snapshot.cues) = (tick, cues(tick, tick));
        snapshot.batches[0] = snapshot.batches[0].clone().with(&[Health(tick as f32)]);
        writer.write(&snapshot, &mut file).unwrap();
        all.push(snapshot.clone());
    }
    (all, file)
}

fn play(file: &[u8]) -> Result<Vec<Snapshot>, Error> {
    let mut player = Player::open(Cursor::new(file))?;
    (5..8).map(|tick| player.read(tick)).collect()
}

#[test]
fn snapshots_come_back_in_any_order() {
    let (all, file) = recorded();
    let mut player = Player::open(Cursor::new(file)).unwrap();
    assert_eq!((player.ticks(), player.content()), ([5, 7], &["a".to_owned()][..]));
    for (tick, index) in [(7, 2), (5, 0), (99, 2), (6, 1), (0, 0)] {
        assert_eq!(player.read(tick).unwrap(), all[index]);
    }
    assert!(Arc::ptr_eq(&player.read(5).unwrap().legend, &player.read(7).unwrap().legend));
}

#[test]
fn a_file_that_was_cut_short_plays_as_far_as_it_goes() {
    let (_, file) = recorded();
    let player = Player::open(Cursor::new(&file[..file.len() - 1])).unwrap();
    assert_eq!((player.ticks(), player.is_cut_short()), ([5, 6], true));
    assert!(matches!(play(&file[..40]), Err(Error::Empty)));
}

#[test]
fn other_files_and_versions_are_told_apart() {
    let (_, mut file) = recorded();
    file[12] = 9;
    assert!(matches!(play(&file), Err(Error::Version(9))));
    assert!(matches!(play(b"(players: [], objects: [])"), Err(Error::NotARecording)));
    assert!(matches!(play(b""), Err(Error::NotARecording)));
}

#[test]
fn no_damaged_byte_gives_objects_that_were_not_recorded() {
    let (all, file) = recorded();
    for index in 0..file.len() {
        let mut file = file.clone();
        file[index] ^= 0x41;
        for snapshot in play(&file).unwrap_or_default() {
            assert!(all.iter().any(|each| each.batches == snapshot.batches), "byte {index}");
        }
    }
}
