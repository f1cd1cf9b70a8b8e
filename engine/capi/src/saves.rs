//! Saves, checkpoints and recordings.

use std::mem::MaybeUninit;
use std::path::{self, Path};
use std::sync::Mutex;

use phalanx_core::Tick;
use phalanx_core::save::{
    Checkpoint, FileKind, Notes, Recorder, Recording, Replay, Save, SaveError, is_same_file,
};

use crate::arguments::{array, put};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::buffer::PhxBuffer;
use crate::handles::{Handle, handle};
use crate::sim::{PhxSim, SimData};
use crate::text::PhxText;

/// A copy of a simulation's state, for rolling back. It fits any simulation of the same content.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxCheckpoint {
    id: u64,
}

handle!(PhxCheckpoint => Mutex<Checkpoint>);

/// Saves to memory.
///
/// # Safety
/// `save` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_save(
    sim: PhxSim,
    save: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| put(save, || sim.with(|game| Ok(PhxBuffer::of(game.sim.save()?.to_bytes())))))
}

/// Saves to a file. A kill or a full disk leaves the old one whole. It replaces only an earlier
/// save that is not write-protected, and not the one that was loaded if that dropped something.
///
/// # Safety
/// `path` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_save_file(sim: PhxSim, path: PhxText) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let path = unsafe { path.required("path") }?;
        let save = sim.with(|game| Ok(game.sim.save()?))?;
        Ok(save.store(path).map_err(SaveError::from)?)
    })
}

/// Replaces the whole state with a save's, or on an error changes nothing. Unless `changes` is null,
/// it gets a line for each thing that differs since the save, was dropped or was defaulted.
///
/// # Safety
/// `bytes` has `length` bytes, and `changes` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_load(
    sim: PhxSim,
    bytes: *const u8,
    length: usize,
    changes: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| load(sim, &Save::read(unsafe { array(bytes, length) }?)?, changes))
}

/// Like `phx_sim_load`, from a file.
///
/// # Safety
/// `path` and `changes` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_load_file(
    sim: PhxSim,
    path: PhxText,
    changes: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| load(sim, &Save::open(unsafe { path.required("path") }?)?, changes))
}

/// A line for each of the first `limit` fields that differ between two simulations.
///
/// # Safety
/// `text` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_diff(
    left: PhxSim,
    right: PhxSim,
    limit: usize,
    text: Option<&mut MaybeUninit<PhxBuffer>>,
) -> PhxStatus {
    guard(|| {
        let [left, right] = [left, right].map(|sim| sim.with(|game| Ok(game.sim.save()?)));
        let found = left?.diff(&right?, limit)?.first;
        put(text, || Ok(PhxBuffer::of(String::from_iter(found.iter().map(|it| format!("{it}\n"))))))
    })
}

/// Copies the state. If `checkpoint` is not zero, it is overwritten, which saves allocating.
///
/// # Safety
/// `checkpoint` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_checkpoint(
    sim: PhxSim,
    checkpoint: Option<&mut PhxCheckpoint>,
) -> PhxStatus {
    guard(|| {
        let checkpoint = checkpoint.ok_or_else(|| Failure::argument("the checkpoint is null"))?;
        sim.with(|SimData { sim, .. }| match checkpoint.id {
            0 => Ok(sim.checkpoint().map(|copy| *checkpoint = PhxCheckpoint::create(copy))?),
            _ => checkpoint.with(|old| Ok(sim.checkpoint_into(old)?)),
        })
    })
}

/// Goes back or forth to a checkpoint. This also revives a simulation that an error has stopped.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_restore(sim: PhxSim, checkpoint: PhxCheckpoint) -> PhxStatus {
    guard(|| sim.with(|game| checkpoint.with(|checkpoint| Ok(game.sim.restore(checkpoint)?))))
}

/// Frees a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn phx_checkpoint_destroy(checkpoint: PhxCheckpoint) -> PhxStatus {
    guard(|| checkpoint.destroy())
}

/// Finishes the recording that is being made, if any. Unless `path` is null, starts one there.
/// It replaces only an earlier recording that is neither write-protected nor being replayed.
///
/// # Safety
/// `path` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_record(sim: PhxSim, path: PhxText) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            // SAFETY: by the contract.
            let path = unsafe { path.optional() }?.map(Path::new);
            if let Some(path) = path {
                FileKind::RECORDING.check(path).map_err(SaveError::from)?;
                if game.replay.as_ref().is_some_and(|(file, _)| is_same_file(file, path)) {
                    return Err(Failure::argument("that recording is being replayed"));
                }
            }
            game.recorder.take().map(|it| it.finish(&game.sim)).transpose()?;
            let start = |path| Recorder::create(path, &game.sim, Notes::new());
            game.recorder = path.map(start).transpose()?;
            Ok(())
        })
    })
}

/// Goes to the start of a recording. Each step then plays a tick of it and verifies any hash. With a
/// null path, the game takes over from wherever the replay is.
///
/// # Safety
/// `path` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_replay(sim: PhxSim, path: PhxText) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let start = |path| -> Result<_, SaveError> {
                Ok((path::absolute(path)?, Replay::new(Recording::open(path)?, &mut game.sim)?))
            };
            // SAFETY: by the contract.
            game.replay = unsafe { path.optional() }?.map(start).transpose()?;
            game.end =
                game.replay.as_ref().map_or(0, |(_, replay)| replay.recording().ticks().end.0);
            Ok(())
        })
    })
}

/// Goes to just before a tick of the replay.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_seek(sim: PhxSim, tick: u32) -> PhxStatus {
    guard(|| {
        sim.with(|SimData { sim, replay, .. }| {
            Ok(replay
                .as_mut()
                .ok_or_else(|| Failure::not_found("replay"))?
                .1
                .seek(sim, Tick(tick))?)
        })
    })
}

fn load(sim: PhxSim, save: &Save, changes: Option<&mut MaybeUninit<PhxBuffer>>) -> Outcome {
    let report = sim.with(|game| Ok(game.sim.load(save)?))?;
    let groups = [
        ("changed", report.rules),
        ("changed", report.definitions),
        ("dropped", report.dropped),
        ("defaulted", report.defaulted),
    ];
    let lines =
        groups.iter().flat_map(|(what, all)| all.iter().map(move |it| format!("{what}: {it}\n")));
    changes.map(|text| text.write(PhxBuffer::of(String::from_iter(lines))));
    Ok(())
}
