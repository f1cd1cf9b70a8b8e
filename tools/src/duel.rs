//! `duel`: what one template's weapons do to another.

use phalanx_core::{Registry, Tick};
use phalanx_rts::scenario::Duel;
use serde::Serialize;

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::load::{self, Folders};
use crate::measure::Threading;
use crate::page::{Page, counted, grouped};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The template that attacks
    attacker: String,
    /// The template that holds its fire
    target: String,
    #[command(flatten)]
    folders: Folders,
    /// Seeds every random number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The tick to give up before
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    ticks: u32,
    #[command(flatten)]
    threading: Threading,
}

#[derive(Serialize)]
pub(crate) struct DuelResult {
    attacker: String,
    target: String,
    distance: Option<f32>,
    refusal: Option<String>,
    /// The damage of the first hit. Promotions and other armor sets can change later ones.
    damage_per_hit: f32,
    hits_to_kill: Option<usize>,
    shot_ticks: Vec<u32>,
    death_tick: Option<u32>,
    #[serde(skip)]
    ticks_per_second: u32,
}

pub(crate) fn duel(options: &Options, registry: &Registry) -> Result<DuelResult, Failure> {
    let content = options.folders.load(&[], registry)?;
    let attacker = load::template(&content, &options.attacker)?;
    let target = load::template(&content, &options.target)?;
    let settings = options.threading.start()?.settings(Default::default()).seed(options.seed);
    let duel = Duel::fight(&content, [attacker, target], settings, Tick(options.ticks))?;
    Ok(DuelResult {
        attacker: attacker.name().to_owned(),
        target: target.name().to_owned(),
        distance: duel.distance,
        damage_per_hit: duel.hits.first().copied().unwrap_or(0.0),
        hits_to_kill: duel.hits_to_kill(),
        shot_ticks: duel.shots.iter().map(|tick| tick.0).collect(),
        death_tick: duel.death.map(|tick| tick.0),
        refusal: duel.refusal,
        ticks_per_second: content.scale().ticks_per_second,
    })
}

impl CommandResult for DuelResult {
    fn describe(&self, page: &mut Page) {
        let Self { attacker, target, .. } = self;
        page.heading(format_args!("{attacker} against {target}"));
        match (self.distance, &self.refusal) {
            (None, _) => page.line(format_args!("{attacker} has no weapon for it")),
            (_, Some(reason)) => page.line(format_args!("{attacker} will not attack: {reason}")),
            (Some(distance), None) => page.facts([
                ("Distance", format!("{distance:.1}")),
                ("Damage per hit", self.damage_per_hit.to_string()),
                ("Hits to kill", self.hits_to_kill.map_or("none do".to_owned(), grouped)),
                ("Dies", self.death()),
                ("Fired", self.shots()),
            ]),
        }
    }
}

impl DuelResult {
    fn death(&self) -> String {
        let Some(tick) = self.death_tick else { return "never".to_owned() };
        let seconds = f64::from(tick) / f64::from(self.ticks_per_second);
        format!("on tick {}, after {seconds:.1} s", grouped(tick))
    }

    fn shots(&self) -> String {
        const SHOWN: usize = 12;
        let count = counted(self.shot_ticks.len(), "shot");
        let first: Vec<_> = self.shot_ticks.iter().take(SHOWN).map(u32::to_string).collect();
        match self.shot_ticks.len() {
            0 => count,
            1..=SHOWN => format!("{count}, at {}", first.join(" ")),
            _ => format!("{count}, at {} ...", first.join(" ")),
        }
    }
}
