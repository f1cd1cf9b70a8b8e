use std::io::Cursor;
use std::sync::Arc;

use glam::Vec2;
use phalanx_snapshot::column::{Heading, Health, Id, Position, Team};
use phalanx_snapshot::recording::{Error, Player, Writer};
use phalanx_snapshot::{Cover, Ground, Memory, Shroud, Sight, Snapshot};

use crate::{carts, cues};

/// A fog in which all is visible up to some x, with one remembered structure.
fn seen_below(x: f32) -> Arc<Shroud> {
    let sight = |at: Vec2| if at.x < x { Sight::Visible } else { Sight::Explored };
    let (position, heading) = (Position([7.0, 1.0, 0.0]), Heading([0.0, 1.0]));
    let memory =
        Memory { id: Id(9), template: 0, team: Team(2), position, heading, health: Health(0.5) };
    Arc::new(Shroud::from_fn(Vec2::new(8.0, 7.0), 1.0, sight, vec![memory]))
}

fn recorded() -> (Vec<Snapshot>, Vec<u8>) {
    let hill = Ground::from_fn(Vec2::ZERO, Vec2::splat(8.0), 4.0, |at| (at.x, Cover::Cliff));
    let mut snapshot = carts(&[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [0.0; 3]]);
    snapshot.ground = Some(Arc::new(hill));
    let (mut all, mut file, mut writer) = (Vec::new(), Vec::new(), Writer::new(vec!["a".into()]));
    for tick in 5..8 {
        (snapshot.tick, snapshot.cues) = (tick, cues(tick, tick));
        snapshot.batches[0] = snapshot.batches[0].clone().with(&[Health(tick as f32)]);
        snapshot.shroud = (tick > 5).then(|| seen_below(tick as f32));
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
fn a_recording_of_everything_plays_as_each_team_saw_it() {
    let mut snapshot = carts(&[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    let (mut file, mut writer) = (Vec::new(), Writer::new(Vec::new()));
    writer.set_viewer(Some(Team(2)));
    writer.set_fog(Team(1), Some(seen_below(8.0)));
    let mut sizes = Vec::new();
    for (tick, x) in [(0, 3.0), (1, 3.0), (2, 0.0)] {
        snapshot.tick = tick;
        writer.set_fog(Team(2), Some(seen_below(x)));
        let before = file.len();
        writer.write(&snapshot, &mut file).unwrap();
        sizes.push(file.len() - before);
    }
    assert!(sizes[1] < sizes[2], "a fog that is the same is not stored again: {sizes:?}");

    let mut player = Player::open(Cursor::new(file)).unwrap();
    assert_eq!((player.viewer(), player.read(2).unwrap()), (Some(Team(2)), snapshot));
    for (tick, team, x, objects) in [(2, 2, 0.0, 0), (1, 2, 3.0, 1), (2, 1, 8.0, 2)] {
        let seen = player.read_as(tick, Team(team)).unwrap();
        assert_eq!((seen.objects().count(), seen.shroud), (objects, Some(seen_below(x))));
    }
}

#[test]
fn a_fog_whose_parts_do_not_fit_is_refused() {
    let fog = |side, width, cells| {
        Shroud::from_cells(side, width, vec![Sight::Visible; cells], Vec::new())
    };
    assert_eq!(fog(1.0, 2, 6).unwrap().rows().len(), 3);
    for (side, width, cells) in
        [(1.0, 0, 0), (1.0, 2, 0), (1.0, 2, 5), (0.0, 1, 1), (f32::NAN, 1, 1), (1.0, 513, 513)]
    {
        assert_eq!(fog(side, width, cells), None);
    }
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
