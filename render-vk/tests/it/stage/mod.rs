//! Tests of the stage. They make snapshots by hand and look at frames, so they need no GPU.

mod content;
mod drawables;
mod effects;
mod models;

use std::sync::Arc;

use glam::Vec3;
use phalanx_content::{Diagnostics, Dialect, Layer};
use phalanx_render_vk::frame::{Camera, Frame, Instance};
use phalanx_render_vk::stage::{Classes, Stage};
use phalanx_snapshot::column::{Conditions, Id, Position};
use phalanx_snapshot::{Batch, Cue, CueKind, Legend, Snapshot, TemplateInfo};

const CONDITIONS: [&str; 6] = ["MOVING", "DAMAGED", "REALLYDAMAGED", "DYING", "FIRING_A", "RUBBLE"];

/// A system that puts one particle a frame on its emitter, each for ten frames.
const PUFF: &str = "
ParticleSystem Puff
  Shader = ALPHA
  ParticleName = smoke
  Lifetime = 10
End
";

/// A stage whose legend has one template, `Thing`, and one effect, `Boom`.
struct Theatre {
    stage: Stage,
    legend: Arc<Legend>,
    frame: Frame,
    tick: u32,
    wind: [f32; 3],
}

impl Theatre {
    /// `modules` are those of `Thing`, and `rest` are other definitions.
    fn new(modules: &str, rest: &str) -> Self {
        Self::with(Classes::standard(), &["VEHICLE"], modules, rest)
    }

    fn with(classes: Classes, kinds: &[&str], modules: &str, rest: &str) -> Self {
        let (stage, problems) =
            load(classes, &format!("Object Thing\n{modules}\nEnd\n{PUFF}{rest}"));
        assert!(problems.is_empty(), "{}", problems.render(false));
        let mut legend = Legend::default();
        legend.templates.push(TemplateInfo::new("Thing", [24.0, 16.0, 9.0]));
        legend.templates[0].kinds = kinds.iter().map(|&kind| kind.to_owned()).collect();
        legend.conditions = CONDITIONS.map(str::to_owned).into();
        legend.cues.insert(CueKind::EFFECT.0, vec!["Boom".to_owned()]);
        legend.cues.insert(CueKind::SHOT.0, vec!["Gun".to_owned()]);
        Self { stage, legend: Arc::new(legend), frame: Frame::default(), tick: 0, wind: [0.0; 3] }
    }

    fn show(&mut self, batch: &Batch, cues: &[Cue]) -> &mut Self {
        let mut snapshot = Snapshot::default();
        self.tick += 1;
        (snapshot.tick, snapshot.wind) = (self.tick, self.wind);
        (snapshot.legend, snapshot.batches) = (Arc::clone(&self.legend), vec![batch.clone()]);
        self.stage.show(Arc::new(snapshot), cues);
        self
    }

    fn compose(&mut self, share: f32) -> &Frame {
        self.stage.compose(&mut self.frame, [1280, 720], share);
        &self.frame
    }

    /// Shows the same batch for some ticks, with a frame for each.
    fn run(&mut self, batch: &Batch, ticks: u32) -> &Frame {
        for _ in 0..ticks {
            self.show(batch, &[]).compose(1.0);
        }
        &self.frame
    }

    /// The one instance after a tick.
    fn instance(&mut self, batch: &Batch) -> Instance {
        let instances = &self.run(batch, 1).instances;
        assert_eq!(instances.len(), 1);
        instances[0]
    }

    fn look_at(&mut self, target: Vec3, distance: f32) {
        self.frame.camera = Camera::orbit(target, distance, 1.5, 0.9);
    }
}

fn load(classes: Classes, ini: &str) -> (Stage, Diagnostics) {
    let (layers, mut problems) =
        ([Layer::memory("test", [("a.ini", ini)])], Diagnostics::default());
    let mut dialect = Dialect::new();
    dialect.definition("Weapon", phalanx_content::Repeat::Patch).block("Object", "WeaponSet");
    (Stage::new(classes, &dialect, &layers, &mut problems), problems)
}

fn thing() -> Batch {
    Batch::new(0, &[Id(1)])
}

fn nothing() -> Batch {
    Batch::new(0, &[])
}

fn at(x: f32) -> Batch {
    thing().with(&[Position([x, 0.0, 0.0])])
}

/// One thing with these flags.
fn flagged(flags: &str) -> Batch {
    let bit = |flag| 1 << CONDITIONS.iter().position(|&each| each == flag).unwrap();
    thing().with(&[Conditions([flags.split_whitespace().map(bit).sum(), 0])])
}

/// A cue about the thing, aimed 100 along +y.
fn cue(kind: CueKind, slot: u16) -> Cue {
    Cue { object: Id(1), kind, slot, target: [0.0, 100.0, 0.0], ..Cue::default() }
}

#[track_caller]
fn assert_near(found: impl Into<Vec3>, expected: impl Into<Vec3>) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.distance(expected) < 0.02, "{found} is not {expected}");
}
