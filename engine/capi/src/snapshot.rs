//! Pictures of a tick, for the game's own renderer.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};

use phalanx_core::Observer;
use phalanx_snapshot::column::Marks;
use phalanx_snapshot::{Batch, CueKind, Interpolator, Matrix, Snapshot};

use crate::arguments::{array_mut, put, put_all};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::extensible::{Extensible, extensible, fill};
use crate::handles::{Handle, handle};
use crate::objects::{self, PhxId};
use crate::scenery::{PhxScene, Scenery};
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::{PhxText, Texts};

/// The objects of one tick, as columns. It needs no simulation, so another thread can draw from it.
/// Pointers into it last until it is captured into again, or destroyed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSnapshot {
    id: u64,
}

handle!(PhxSnapshot => Mutex<SnapshotData>);

/// The objects of one template in a snapshot. The order of rows changes over time.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxBatch {
    /// Its sizeof.
    pub size: u32,
    /// The template's number, which is the same for as long as the content is.
    pub template_index: u32,
    /// The template's name.
    pub template_name: PhxText,
    /// The least x, y and z of the box around one, at the origin and facing +x, then the greatest.
    pub bounds: [f32; 6],
    /// How many rows each column has.
    pub count: usize,
    /// The objects.
    pub ids: *const PhxId,
    /// x, y and z for each row.
    pub positions: *const f32,
    /// x and y of a unit vector for each row.
    pub headings: *const f32,
    /// The owners.
    pub teams: *const PhxTeam,
    /// `PHX_MARK_` bits.
    pub marks: *const u8,
}

extensible!(
    PhxBatch: template_index, template_name, bounds, count, ids, positions, headings, teams, marks
);

/// Something for the game to show or play.
#[repr(C)]
pub struct PhxCue {
    /// The name of its effect, sound, weapon or death type.
    pub name: PhxText,
    /// The subject, which may be gone.
    pub object: PhxId,
    /// Where the subject was.
    pub position: [f32; 3],
    /// What a shot was aimed at. Otherwise it equals `position`.
    pub target: [f32; 3],
    /// One of the `PHX_CUE_` numbers.
    pub kind: u32,
}

/// No row has this number.
pub const PHX_NO_ROW: u32 = 0xffff_ffff;

/// An effect.
pub const PHX_CUE_EFFECT: u32 = 0;
/// A sound.
pub const PHX_CUE_SOUND: u32 = 1;
/// A shot.
pub const PHX_CUE_SHOT: u32 = 2;
/// A death.
pub const PHX_CUE_DEATH: u32 = 3;

// The header needs these as plain numbers.
const _: () = assert!(
    PHX_CUE_EFFECT == CueKind::EFFECT.0 as u32
        && PHX_CUE_SOUND == CueKind::SOUND.0 as u32
        && PHX_CUE_SHOT == CueKind::SHOT.0 as u32
        && PHX_CUE_DEATH == CueKind::DEATH.0 as u32
        && objects::PHX_MARK_HIDDEN == Marks::HIDDEN.0
        && objects::PHX_MARK_DEAD == Marks::DEAD.0
        && objects::PHX_MARK_DISABLED == Marks::DISABLED.0
        && objects::PHX_MARK_UNDER_CONSTRUCTION == Marks::UNDER_CONSTRUCTION.0
        && objects::PHX_MARK_CLOAKED == Marks::CLOAKED.0
        && objects::PHX_MARK_DETECTED == Marks::DETECTED.0
);

#[derive(Default)]
pub(crate) struct SnapshotData {
    /// A renderer may share it.
    snapshot: Arc<Snapshot>,
    revisions: [u64; 2],
    scenery: Scenery,
    interpolator: Interpolator,
    texts: Texts,
}

/// Makes an empty snapshot.
///
/// # Safety
/// `snapshot` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_create(
    snapshot: Option<&mut MaybeUninit<PhxSnapshot>>,
) -> PhxStatus {
    guard(|| put(snapshot, || Ok(PhxSnapshot::create(SnapshotData::default()))))
}

/// Overwrites a snapshot with the present, as a team sees it, or with 0 all of it. It gives the
/// number of batches. A simulation keeps cues from its first capture on.
///
/// # Safety
/// `batches` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_capture(
    sim: PhxSim,
    viewpoint: PhxTeam,
    snapshot: PhxSnapshot,
    batches: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    let capture = |picture: &mut SnapshotData| {
        sim.with(|game| {
            let team = teams::find(game.sim.teams(), viewpoint)?;
            let observer = game.observer.get_or_insert_with(|| Observer::new(&mut game.sim));
            observer.look_as((viewpoint != 0).then_some(team));
            if Arc::strong_count(&picture.snapshot) > 1 {
                picture.snapshot = Arc::default();
            }
            observer.capture(&game.sim, Arc::make_mut(&mut picture.snapshot));
            picture.revisions = game.revisions.of(&picture.snapshot);
            Ok(picture.snapshot.batches.len())
        })
    };
    guard(|| put(batches, || snapshot.with(capture)))
}

/// Fills in a batch with pointers to its columns. Nothing is copied.
///
/// # Safety
/// `batch` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_batch(
    snapshot: PhxSnapshot,
    index: usize,
    batch: *mut PhxBatch,
) -> PhxStatus {
    guard(|| {
        snapshot.with(|SnapshotData { snapshot, texts, .. }| {
            let found = batch_at(snapshot, index)?;
            let template = &snapshot.legend.templates[found.template() as usize];
            let described = PhxBatch {
                size: PhxBatch::SIZE,
                template_index: found.template(),
                template_name: texts.keep(&template.name),
                bounds: std::array::from_fn(|at| template.bounds[at / 3][at % 3]),
                count: found.len(),
                ids: found.ids().as_ptr().cast(),
                positions: found.positions().as_ptr().cast(),
                headings: found.headings().as_ptr().cast(),
                teams: found.teams().as_ptr().cast(),
                marks: found.marks().as_ptr().cast(),
            };
            // SAFETY: by the contract.
            unsafe { fill(batch, described) }
        })
    })
}

/// Points to any column of a batch, such as `health`, whose values must be `width` bytes each.
/// If the template has no such column, the pointer is null. Nothing is copied.
///
/// # Safety
/// `name` and `values` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_column(
    snapshot: PhxSnapshot,
    batch: usize,
    name: PhxText,
    width: usize,
    values: Option<&mut MaybeUninit<*const c_void>>,
) -> PhxStatus {
    let find = |picture: &mut SnapshotData| {
        // SAFETY: by the contract.
        let name = unsafe { name.required("column's name") }?;
        match batch_at(&picture.snapshot, batch)?.bytes().find(|(it, _)| it.name() == name) {
            None => Ok(std::ptr::null()),
            Some((layout, bytes)) if layout.width() == width => Ok(bytes.as_ptr().cast()),
            Some((layout, _)) => {
                Err(Failure::argument(format_args!("`{name}` has {} bytes a row", layout.width())))
            }
        }
    };
    guard(|| put(values, || snapshot.with(find)))
}

/// Writes a matrix for each row of a batch, at a share of the way from an earlier snapshot, from
/// 0 to 1. `earlier` may be zero. A matrix is three rows of four floats, whose last column is the position.
/// That of a hidden object is all zeros, so it draws nothing.
///
/// # Safety
/// `matrices` has room for 12 floats for each row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_matrices(
    snapshot: PhxSnapshot,
    earlier: PhxSnapshot,
    batch: usize,
    share: f32,
    matrices: *mut f32,
) -> PhxStatus {
    guard(|| {
        let earlier = (earlier.id != 0).then(|| earlier.shared()).transpose()?;
        snapshot.with(|SnapshotData { snapshot, interpolator, .. }| {
            let batch = batch_at(snapshot, batch)?;
            // SAFETY: by the contract.
            let out = unsafe { array_mut(matrices.cast::<MaybeUninit<Matrix>>(), batch.len()) }?;
            interpolator
                .matrices(earlier.as_deref(), batch, share, |row, it| _ = out[row].write(it));
            Ok(())
        })
    })
}

/// For each row of a batch, writes the same object's row in an earlier snapshot, or `PHX_NO_ROW` if it
/// is new or was hidden. With that a game can blend any column, or carry its own state over. The earlier
/// row is in the batch with the same template, whose number goes to `earlier_batch` if there is one.
///
/// # Safety
/// `rows` has room for an item for each row, and `earlier_batch` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_pair(
    snapshot: PhxSnapshot,
    earlier: PhxSnapshot,
    batch: usize,
    rows: *mut u32,
    earlier_batch: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        let earlier = earlier.shared()?;
        snapshot.with(|SnapshotData { snapshot, interpolator, .. }| {
            let (batch, none) = (batch_at(snapshot, batch)?, Batch::default());
            let index = earlier.batches.iter().position(|it| it.template() == batch.template());
            // SAFETY: by the contract.
            let out = unsafe { array_mut(rows.cast::<MaybeUninit<u32>>(), batch.len()) }?;
            let before = index.map_or(&none, |index| &earlier.batches[index]);
            interpolator.pair(before, batch, |row, it| {
                _ = out[row].write(it.map_or(PHX_NO_ROW, |it| it as u32))
            });
            earlier_batch.zip(index).map(|(place, index)| place.write(index));
            Ok(())
        })
    })
}

/// Fills in the land, the fog, the wind and the tick. Its pointers last until this is called again.
///
/// # Safety
/// `scene` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_scene(
    snapshot: PhxSnapshot,
    scene: *mut PhxScene,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        snapshot.with(|it| unsafe { fill(scene, it.scenery.describe(&it.snapshot, it.revisions)) })
    })
}

/// The cues of its tick. It writes at most `capacity`, and sets `count` to how many there are.
///
/// # Safety
/// `cues` has room for `capacity` items, and `count` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_snapshot_cues(
    snapshot: PhxSnapshot,
    cues: *mut PhxCue,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        snapshot.with(|SnapshotData { snapshot, texts, .. }| {
            let all = snapshot.cues.iter().map(|cue| PhxCue {
                name: texts.keep(snapshot.legend.cue_name(cue)),
                object: cue.object.0,
                position: cue.position,
                target: cue.target,
                kind: cue.kind.0.into(),
            });
            // SAFETY: by the contract.
            put(count, || unsafe { put_all(cues, capacity, all) })
        })
    })
}

/// Frees a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn phx_snapshot_destroy(snapshot: PhxSnapshot) -> PhxStatus {
    guard(|| snapshot.destroy())
}

impl PhxSnapshot {
    pub(crate) fn shared(self) -> Outcome<Arc<Snapshot>> {
        self.with(|it| Ok(Arc::clone(&it.snapshot)))
    }
}

fn batch_at(snapshot: &Snapshot, index: usize) -> Outcome<&Batch> {
    snapshot.batches.get(index).ok_or_else(|| Failure::not_found(format_args!("batch {index}")))
}
