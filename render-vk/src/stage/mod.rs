//! Turns snapshots into frames.
//!
//! The [`Stage`] keeps a drawable for each object. A drawable has the `Draw` and `ClientUpdate`
//! modules of its template, whose states lie in columns in the order of the snapshot's rows. Each
//! frame sweeps those columns, but only over the drawables that are in view and large enough to
//! show any detail. Of the rest, those in view cost one instance and the others one test.
//!
//! ```
//! use std::sync::Arc;
//!
//! use phalanx_content::{Diagnostics, Dialect, Layer};
//! use phalanx_render_vk::frame::Frame;
//! use phalanx_render_vk::stage::{Classes, Stage};
//! use phalanx_snapshot::column::Id;
//! use phalanx_snapshot::{Batch, Snapshot, TemplateInfo};
//!
//! let mut snapshot = Snapshot::default();
//! let tank = TemplateInfo::new("MeridianTank", [24.0, 16.0, 9.0]);
//! Arc::make_mut(&mut snapshot.legend).templates.push(tank);
//! snapshot.batches.push(Batch::new(0, &[Id(1)]));
//!
//! let (layers, problems) = (&[Layer::builtin()], &mut Diagnostics::default());
//! let mut stage = Stage::new(Classes::standard(), &Dialect::new(), layers, problems);
//! let mut frame = Frame::default();
//! stage.show(Arc::new(snapshot), &[]);
//! stage.compose(&mut frame, [1280, 720], 1.0);
//! assert_eq!(frame.instances.len(), 1);
//! ```

mod classes;
mod column;
mod context;
mod drawable;
mod effects;
mod module;
mod modules;
mod palette;
mod roll;
mod setup;
mod sight;
mod troupe;
mod values;
mod wardrobe;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use phalanx_content::{Diagnostics, Dialect, Layer};
use phalanx_jobs::{Executor, Serial};
use phalanx_snapshot::{Batch, Cue, CueKind, Snapshot};

pub use self::classes::Classes;
pub use self::context::{Anchor, Context};
pub use self::drawable::Drawable;
pub use self::effects::{EffectId, Emitter, Sound, Spot, SystemId};
pub use self::module::{Pass, ViewModule};
pub use self::palette::team_color;
use self::roll::Roll;
pub use self::setup::Setup;
use self::sight::Sight;
use self::troupe::{Moment, Troupe};
use self::wardrobe::Wardrobe;
use crate::frame::Frame;
use crate::model::Models;

/// Snapshots further apart than this many seconds are a cut, with nothing to interpolate.
const LONGEST_STEP: f32 = 2.0;
/// The most cues that wait for a frame.
const MOST_CUES: usize = 1 << 16;

/// The drawables and effects of one view. It belongs to the render thread.
pub struct Stage {
    wardrobe: Wardrobe,
    /// By template. Each is made when its first object appears.
    troupes: Vec<Option<Troupe>>,
    roll: Roll,
    before: Arc<Snapshot>,
    now: Arc<Snapshot>,
    cues: Vec<Cue>,
    /// Those that the last frame showed in detail, troupe by troupe.
    drawn: Vec<Drawable>,
    /// The simulation's time in the last frame, in seconds.
    clock: f64,
}

impl Stage {
    /// Reads the view's share of some content: modules, particle systems and effects. Models are
    /// looked for in those layers that are folders. What has an error is read as far as it goes.
    ///
    /// `dialect` is the one that logic reads the same layers with.
    pub fn new(
        classes: Classes,
        dialect: &Dialect,
        layers: &[Layer],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        Self::load_on(&Serial, classes, dialect, layers, diagnostics)
    }

    /// Like [`new`](Self::new), but parses the files in parallel.
    pub fn load_on(
        executor: &dyn Executor,
        classes: Classes,
        dialect: &Dialect,
        layers: &[Layer],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let (troupes, roll, before, now, cues, drawn) = Default::default();
        let wardrobe = Wardrobe::load(executor, classes, dialect, layers, diagnostics);
        Self { wardrobe, troupes, roll, before, now, cues, drawn, clock: 0.0 }
    }

    /// Takes the next snapshot, and the cues since the last one.
    ///
    /// One that is earlier than the last, or much later, or of other content, starts afresh.
    pub fn show(&mut self, snapshot: Arc<Snapshot>, cues: &[Cue]) {
        let step = snapshot.tick.checked_sub(self.now.tick);
        let longest = LONGEST_STEP * snapshot.legend.ticks_per_second;
        let follows = step.is_some_and(|step| step as f32 <= longest);
        let is_same = Arc::ptr_eq(&snapshot.legend, &self.now.legend);
        if !(follows && is_same) {
            self.cut(&snapshot);
        }
        self.before = std::mem::replace(&mut self.now, snapshot);
        let room = MOST_CUES.saturating_sub(self.cues.len());
        self.cues.extend(cues.iter().take(room));

        let Self { wardrobe, troupes, roll, before, now, .. } = self;
        let mut places = vec![None; now.legend.templates.len()];
        for (place, batch) in now.batches.iter().enumerate() {
            let template = batch.template() as usize;
            if let Some(troupe) = troupes.get_mut(template) {
                places[template] = Some(place);
                if troupe.is_none() && !batch.is_empty() {
                    *troupe = Some(wardrobe.dress(&now.legend, batch));
                }
            }
        }
        let moment = Moment::new(before, now, 0.0, self.clock as f32);
        let mut scraps = Frame::default();
        let mut cx = wardrobe.context(&mut scraps, moment.time, 0.0);
        for (troupe, place) in troupes.iter_mut().zip(places) {
            if let Some(troupe) = troupe {
                troupe.follow(place, &moment, roll, &mut cx);
            }
        }
    }

    /// Fills a frame of a size in pixels, for the camera that it has.
    ///
    /// `share` tells how far the picture is on the way from the last snapshot but one to the last,
    /// from 0 to 1. Time is the simulation's, so effects pause and speed up with it.
    pub fn compose(&mut self, frame: &mut Frame, size: [u32; 2], share: f32) {
        let share = if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) };
        let ticks = f64::from(self.now.tick - self.before.tick) * f64::from(1.0 - share);
        let clock = seconds(&self.now, f64::from(self.now.tick) - ticks).max(self.clock);
        let elapsed = (clock - std::mem::replace(&mut self.clock, clock)) as f32;

        frame.clear();
        frame.time = clock as f32;
        frame.ground.clone_from(&self.now.ground);
        frame.shroud.clone_from(&self.now.shroud);
        let sight = Sight::new(&frame.camera, Vec2::new(size[0] as f32, size[1] as f32));
        let moment = Moment::new(&self.before, &self.now, share, frame.time);
        self.wardrobe.effects.begin(&self.now, moment.time, elapsed);
        self.roll.turn_page();
        self.drawn.clear();

        let mut cx = self.wardrobe.context(frame, moment.time, elapsed);
        for troupe in self.troupes.iter_mut().flatten() {
            troupe.perform(&moment, &sight, &mut self.roll, &mut self.drawn, &mut cx);
        }
        for memory in self.now.shroud.iter().flat_map(|shroud| shroud.memories()) {
            let troupe = self.troupes.get(memory.template as usize).and_then(Option::as_ref);
            frame.instances.extend(troupe.and_then(|troupe| troupe.remembered(memory, &moment)));
        }
        self.play_cues(&sight, frame, elapsed);
        let locate = |id| self.roll.drawn(id, &self.drawn).map(|drawable| drawable.position);
        self.wardrobe.effects.finish(frame, &sight, locate);
    }

    /// The models that frames refer to.
    pub fn models(&self) -> &Models {
        &self.wardrobe.models
    }

    /// The last snapshot that it was shown.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.now
    }

    /// The drawables that the last frame showed in detail, where it showed them.
    pub fn drawables(&self) -> &[Drawable] {
        &self.drawn
    }

    /// The sounds of the effects that began in the last frame, for the game to play.
    pub fn sounds(&self) -> &[Sound] {
        self.wardrobe.effects.sounds()
    }

    /// How far blasts near the camera's target should move the camera now.
    pub fn shake(&self) -> Vec3 {
        self.wardrobe.effects.shake()
    }

    /// The problems found since the last call, as templates first appeared: unreadable models,
    /// and mistakes in the modules that code gave a template.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.wardrobe.diagnostics)
    }

    /// Forgets all drawables and effects. Each object of `next` will count as already there.
    fn cut(&mut self, next: &Snapshot) {
        if next.legend != self.now.legend {
            self.troupes.clear();
            self.wardrobe.adopt(&next.legend);
        }
        self.troupes.resize_with(next.legend.templates.len(), || None);
        self.troupes.iter_mut().flatten().for_each(Troupe::clear);
        self.wardrobe.effects.clear();
        self.roll.cut();
        self.cues.clear();
        self.drawn.clear();
        self.clock = seconds(next, next.tick.into());
        let mut empty = Snapshot::default();
        empty.tick = next.tick;
        self.now = Arc::new(empty);
    }

    /// This comes after the sweep, so that an effect can start from a posed bone.
    fn play_cues(&mut self, sight: &Sight, frame: &mut Frame, elapsed: f32) {
        let Self { wardrobe, troupes, roll, now, drawn, .. } = self;
        let mut cx = wardrobe.context(frame, self.clock as f32, elapsed);
        for cue in self.cues.drain(..).filter(|cue| sight.notices(cue)) {
            let mut spot = Spot::of(&cue);
            let troupe = troupes.get_mut(cue.template as usize).and_then(Option::as_mut);
            if let Some((troupe, drawable)) = troupe.zip(roll.drawn(cue.object, drawn))
                && troupe.template() == drawable.template
            {
                spot.join(drawable, &cue);
                cx.batch = troupe.batch(now);
                troupe.cue(&cue, &mut spot, drawable, &mut cx);
            }
            match cue.kind {
                CueKind::EFFECT if cue.slot > 0 && spot.object.is_none() => {}
                CueKind::EFFECT | CueKind::SHOT => cx.effects.answer(&cue, &spot, cx.frame),
                _ => {}
            }
        }
    }
}

fn seconds(snapshot: &Snapshot, ticks: f64) -> f64 {
    ticks / f64::from(snapshot.legend.ticks_per_second.max(1e-3))
}

fn batch_at(snapshot: &Snapshot, place: Option<usize>) -> Option<&Batch> {
    snapshot.batches.get(place?)
}
