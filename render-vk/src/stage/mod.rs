//! Turns snapshots into frames.
//!
//! The [`Stage`] keeps a drawable for each object. A drawable has the `Draw` and `ClientUpdate`
//! modules of its template, whose states lie in columns in the order of the snapshot's rows. Each
//! frame sweeps those columns, but only over the drawables that are in view and large enough to
//! show any detail. Of the rest, those in view cost one instance and the others one test.

mod assets;
mod bridges;
mod classes;
mod column;
mod context;
mod drawable;
mod drawable_index;
mod effects;
mod frustum;
mod module;
mod modules;
mod palette;
mod setup;
mod table;
mod values;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use phalanx_content::{Diagnostics, Dialect, Layer};
use phalanx_jobs::{Executor, Serial};
use phalanx_snapshot::{Batch, Cue, CueKind, Snapshot};

use self::assets::ViewAssets;
pub use self::classes::Classes;
pub use self::context::{Anchor, Context};
pub use self::drawable::Drawable;
use self::drawable_index::DrawableIndex;
pub use self::effects::{EffectId, Emitter, Sound, Spot, SystemId};
use self::frustum::Frustum;
pub use self::module::{Pass, ViewModule};
pub use self::palette::team_color;
pub use self::setup::Setup;
use self::table::{DrawableTable, FrameTime};
use crate::frame::Frame;
use crate::model::Models;

/// Snapshots further apart than this many seconds are a cut, with nothing to interpolate.
const LONGEST_STEP: f32 = 2.0;
/// The most cues that wait for a frame.
const MOST_CUES: usize = 1 << 16;

/// The drawables and effects of one view. It belongs to the render thread.
///
/// # Example
///
/// ```
/// use std::sync::Arc;
///
/// use phalanx_content::{Diagnostics, Dialect, Layer};
/// use phalanx_render_vk::frame::Frame;
/// use phalanx_render_vk::stage::{Classes, Stage};
/// use phalanx_snapshot::column::Id;
/// use phalanx_snapshot::{Batch, Snapshot, TemplateInfo};
///
/// let mut snapshot = Snapshot::default();
/// let tank = TemplateInfo::new("MeridianTank", [24.0, 16.0, 9.0]);
/// Arc::make_mut(&mut snapshot.legend).templates.push(tank);
/// snapshot.batches.push(Batch::new(0, &[Id(1)]));
///
/// let (layers, problems) = (&[Layer::builtin()], &mut Diagnostics::default());
/// let mut stage = Stage::new(Classes::standard(), &Dialect::new(), layers, problems);
/// let mut frame = Frame::default();
/// stage.show(Arc::new(snapshot), &[]);
/// stage.compose(&mut frame, [1280, 720], 1.0);
/// assert_eq!(frame.instances.len(), 1);
/// ```
pub struct Stage {
    assets: ViewAssets,
    /// The table of each template, made when its first object appears.
    tables: Vec<Option<DrawableTable>>,
    drawable_index: DrawableIndex,
    before: Arc<Snapshot>,
    now: Arc<Snapshot>,
    cues: Vec<Cue>,
    /// The drawables that the last frame showed in detail, table by table.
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
        let (tables, drawable_index, before, now, cues, drawn) = Default::default();
        let assets = ViewAssets::load(executor, classes, dialect, layers, diagnostics);
        Self { assets, tables, drawable_index, before, now, cues, drawn, clock: 0.0 }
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

        let Self { assets, tables, drawable_index, before, now, .. } = self;
        let mut places = vec![None; now.legend.templates.len()];
        for (place, batch) in now.batches.iter().enumerate() {
            let template = batch.template() as usize;
            if let Some(table) = tables.get_mut(template) {
                places[template] = Some(place);
                if table.is_none() && !batch.is_empty() {
                    *table = Some(assets.build_table(&now.legend, batch));
                }
            }
        }
        let when = FrameTime::new(before, now, 0.0, self.clock as f32);
        let mut unused_frame = Frame::default();
        let mut cx = assets.context(&mut unused_frame, when.time, 0.0);
        for (table, place) in tables.iter_mut().zip(places) {
            if let Some(table) = table {
                table.follow(place, &when, drawable_index, &mut cx);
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
        let frustum = Frustum::new(&frame.camera, Vec2::new(size[0] as f32, size[1] as f32));
        let when = FrameTime::new(&self.before, &self.now, share, frame.time);
        self.assets.effects.begin(&self.now, when.time, elapsed);
        self.drawable_index.next_frame();
        self.drawn.clear();

        if let Some(ground) = &self.now.ground {
            bridges::draw(ground, &mut self.assets.models, &mut frame.instances);
        }
        let mut cx = self.assets.context(frame, when.time, elapsed);
        for table in self.tables.iter_mut().flatten() {
            table.draw(&when, &frustum, &mut self.drawable_index, &mut self.drawn, &mut cx);
        }
        for memory in self.now.shroud.iter().flat_map(|shroud| shroud.memories()) {
            let table = self.tables.get(memory.template as usize).and_then(Option::as_ref);
            frame.instances.extend(table.and_then(|table| table.remembered(memory, &when)));
        }
        self.play_cues(&frustum, frame, elapsed);
        let locate =
            |id| self.drawable_index.drawn(id, &self.drawn).map(|drawable| drawable.position);
        self.assets.effects.finish(frame, &frustum, locate);
    }

    /// The models that frames refer to.
    pub fn models(&self) -> &Models {
        &self.assets.models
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
        self.assets.effects.sounds()
    }

    /// How far blasts near the camera's target should move the camera now.
    pub fn shake(&self) -> Vec3 {
        self.assets.effects.shake()
    }

    /// Reads each model that the content names, with its textures, and reports those that fail and
    /// what is ignored in the others. A name that has no art is reported too, in a folder that has
    /// models of its own.
    pub fn check_models(&self, diagnostics: &mut Diagnostics) {
        self.assets.check_models(diagnostics);
    }

    /// The problems found since the last call, as templates first appeared: unreadable models,
    /// and mistakes in the modules that code gave a template.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.assets.diagnostics)
    }

    /// Forgets all drawables and effects. Each object of `next` will count as already there.
    fn cut(&mut self, next: &Snapshot) {
        if next.legend != self.now.legend {
            self.tables.clear();
            self.assets.adopt(&next.legend);
        }
        self.tables.resize_with(next.legend.templates.len(), || None);
        self.tables.iter_mut().flatten().for_each(DrawableTable::clear);
        self.assets.effects.clear();
        self.drawable_index.cut();
        self.cues.clear();
        self.drawn.clear();
        self.clock = seconds(next, next.tick.into());
        let mut empty = Snapshot::default();
        empty.tick = next.tick;
        self.now = Arc::new(empty);
    }

    /// This comes after the sweep, so that an effect can start from a posed bone.
    fn play_cues(&mut self, frustum: &Frustum, frame: &mut Frame, elapsed: f32) {
        let Self { assets, tables, drawable_index, now, drawn, .. } = self;
        let mut cx = assets.context(frame, self.clock as f32, elapsed);
        for cue in self.cues.drain(..).filter(|cue| frustum.notices(cue)) {
            let mut spot = Spot::of(&cue);
            let table = tables.get_mut(cue.template as usize).and_then(Option::as_mut);
            if let Some((table, drawable)) = table.zip(drawable_index.drawn(cue.object, drawn))
                && table.template() == drawable.template
            {
                spot.join(drawable, &cue);
                cx.batch = table.batch(now);
                table.cue(&cue, &mut spot, drawable, &mut cx);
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
