//! Damaged files give errors, take little memory, and leave the world alone.

use phalanx_core::Random;
use phalanx_core::save::{Replay, SaveError};

use super::*;

/// A file taken apart as `docs/saves.md` describes it, so that damage can get past its checksums.
#[derive(Clone)]
struct Blocks {
    opening: Vec<u8>,
    blocks: Vec<([u8; 4], Vec<u8>)>,
}

impl Blocks {
    fn of(file: &[u8]) -> Self {
        let (opening, mut rest) = file.split_at(12);
        let mut blocks = Vec::new();
        while let Some(head) = rest.split_off(..20) {
            let length = u64::from_le_bytes(head[4..12].try_into().unwrap()) as usize;
            blocks.push((head[..4].try_into().unwrap(), rest.split_off(..length).unwrap().into()));
        }
        Self { opening: opening.into(), blocks }
    }

    fn sealed(&self) -> Vec<u8> {
        let (mut file, mut chain) = (self.opening.clone(), crc32fast::Hasher::new());
        chain.update(&self.opening);
        for (tag, payload) in &self.blocks {
            let (length, sum) = (payload.len() as u64, crc32fast::hash(payload));
            let head = [&tag[..], &length.to_le_bytes(), &sum.to_le_bytes()].concat();
            chain.update(&head);
            file.extend([&head[..], &chain.clone().finalize().to_le_bytes(), payload].concat());
        }
        file
    }

    fn mutated(mut self, random: &mut Random) -> Vec<u8> {
        let [one, other] = [(); 2].map(|()| random.below(self.blocks.len() as u64) as usize);
        match (random.below(12), &mut self.blocks[one]) {
            (0, _) => self.blocks.swap(one, other),
            (1, _) => _ = self.blocks.remove(one),
            (2, _) => self.blocks.insert(one, self.blocks[other].clone()),
            (3.., (tag, payload)) if tag == b"SAVE" => {
                let save = payload.split_off(8);
                payload.extend(Self::of(&save).mutated(random));
            }
            (_, (_, payload)) => mutate(payload, random),
        }
        self.sealed()
    }
}

pub(super) fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    const EXTREMES: [u32; 6] = [0, 1, u32::MAX, i32::MAX as u32, 0x7f80_0000, 0x7f7f_ffff];
    for _ in 0..=random.below(2) {
        let at = random.below(bytes.len() as u64) as usize;
        let rest = &mut bytes[at..];
        match (random.below(10), rest.is_empty()) {
            (0, _) | (_, true) => bytes.insert(at, random.bits() as u8),
            (1, _) => bytes.truncate(at),
            (2, _) => _ = bytes.remove(at),
            (3..=5, _) => rest[0] ^= 1 << random.below(8),
            (6, _) => rest[0] = random.bits() as u8,
            _ => {
                let extreme = random.pick(&EXTREMES).unwrap().to_le_bytes();
                rest.iter_mut().zip(extreme).for_each(|(byte, new)| *byte = new);
            }
        }
    }
}

/// Runs some work on a file, which must not take much more memory than a sound file would.
fn frugally(file: &[u8], work: impl FnOnce()) {
    let peak = allocation_counter::measure(work).bytes_max as usize;
    assert!(peak < (1 << 20) + 32 * file.len(), "{peak} bytes for a file of {}", file.len());
}

#[test]
fn every_cut_and_every_flipped_byte_is_an_error() {
    let file = hive(2).sim.save().unwrap().to_bytes();
    assert!(Blocks::of(&file).sealed() == file);
    for at in 0..file.len() {
        assert!(matches!(Save::read(&file[..at]), Err(SaveError::Truncated)), "cut at {at}");
        let mut flipped = file.clone();
        flipped[at] ^= 1 << (at % 8);
        frugally(&file, || assert!(Save::read(&flipped[..]).is_err(), "flipped at {at}"));
    }
}

#[test]
fn a_newer_file_says_so_unless_what_is_new_is_optional() {
    let sound = Blocks::of(&hive(2).sim.save().unwrap().to_bytes());
    let read = |change: fn(&mut Blocks)| {
        let mut file = sound.clone();
        change(&mut file);
        Save::read(&file.sealed()[..])
    };
    assert!(matches!(read(|file| file.opening[8] += 1), Err(SaveError::Newer(_))));
    assert!(matches!(
        read(|file| file.blocks.insert(3, (*b"MUST", vec![]))),
        Err(SaveError::Newer(_))
    ));
    assert!(read(|file| file.blocks.insert(3, (*b"hint", vec![1]))).is_ok());
    assert!(matches!(read(|file| file.opening[1] = b'Q'), Err(SaveError::Foreign(_))));
}

#[test]
fn a_shape_cannot_ask_for_more_memory_than_its_file_warrants() {
    let mut sim = hive(2).sim;
    let save = stored(&sim);
    let mut file = Blocks::of(&save.to_bytes());
    let (_, season) = file.blocks.iter_mut().find(|(tag, _)| tag == b"MODU").unwrap();
    // An array of four billion empty records, which take no bytes.
    *season = b"\x06\0\0\0Seasona\xff\xff\xff\xffr\0\0\0\0\x01\0\0\0\0".into();
    let file = file.sealed();
    frugally(&file, || {
        let bomb = Save::read(&file[..]).unwrap();
        assert!(sim.load(&bomb).is_err() && save.diff(&bomb, 1).is_err());
    });
}

#[test]
fn a_mutated_save_loads_and_runs_or_changes_nothing() {
    let mut sim = hive(6).sim;
    let (save, before, hash) = (stored(&sim), sim.checkpoint().unwrap(), sim.hash());
    let (sound, mut loaded) = (Blocks::of(&save.to_bytes()), 0);
    for seed in 0..4000 {
        let file = sound.clone().mutated(&mut Random::keyed(&[seed]));
        frugally(&file, || {
            let Ok(mutant) = Save::read(&file[..]) else { return };
            save.diff(&mutant, 3).ok();
            if sim.load(&mutant).is_err() {
                return assert_eq!(sim.hash(), hash, "seed {seed}");
            }
            loaded += 1;
            (0..6).try_for_each(|_| sim.step()).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
            stored(&sim);
            sim.restore(&before).unwrap();
        });
    }
    assert!((200..3800).contains(&loaded), "{loaded}");
}

#[test]
fn a_mutated_recording_plays_or_is_refused() {
    let mut sim = hive(4).sim;
    let (sound, mut played) = (Blocks::of(&record(&mut sim, command)), 0);
    for seed in 0..1000 {
        let file = sound.clone().mutated(&mut Random::keyed(&[seed]));
        let mut play = || {
            let recording = Recording::read(Cursor::new(file.clone()))?;
            let end = recording.ticks().end;
            let mut replay = Replay::unverified(recording, &mut sim)?;
            while replay.step(&mut sim)? {}
            replay.seek(&mut sim, Tick(end.0.saturating_sub(1)))
        };
        frugally(&file, || match play() {
            Ok(()) => played += 1,
            Err(error) => assert!(!matches!(error, SaveError::Simulation(_)), "{seed}: {error}"),
        });
    }
    assert!((50..950).contains(&played), "{played}");
}
