//! `balance`: armies of equal cost fight many times, over the values of one key.

mod patch;
mod results;

use std::path::PathBuf;
use std::sync::Arc;

use clap::value_parser;
use indicatif::ProgressBar;
use phalanx_content::Problem;
use phalanx_core::{Content, Registry, Settings, Tick};
use phalanx_rts::scenario::{Army, Clash, unit_price};
use rayon::prelude::*;

use self::patch::Patch;
use self::results::{Balance, Row, Setup, TemplateRow};
use crate::chart::Chart;
use crate::failure::Failure;
use crate::load::{self, Folders};
use crate::output::{Inputs, Output};
use crate::page::grouped;
use crate::{console, interrupt};

/// The most units of one template.
const MOST_UNITS: u64 = 100_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A template, or several with commas, which share the cost. `NAME=50` gives one a price
    #[arg(required_unless_present = "merge")]
    a: Option<String>,
    /// The other army
    #[arg(required_unless_present = "merge")]
    b: Option<String>,
    /// What each army may cost, in money and all other resources together
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    cost: u64,
    /// How many fights there are for each value
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,
    /// The seed of the first. Runs that share no seed can be merged
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Try these values of a key, as in `Weapon.Spit.PrimaryDamage=20..60:5`
    #[arg(long, value_name = "KIND.NAME.KEY=FROM..TO:STEP", value_parser = Patch::parse)]
    set: Option<Patch>,
    /// A fight that lasts to this tick is a draw
    #[arg(long, value_name = "N", default_value_t = 54_000)]
    ticks: u32,
    #[command(flatten)]
    folders: Folders,
    /// How many fights run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Instead of fighting, add up these reports of `balance --json`
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["a", "cost", "seeds", "first_seed", "set", "ticks", "content", "threads"])]
    merge: Vec<PathBuf>,
    /// Write a row for each value
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the win rates as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

pub(crate) fn balance(options: &Options, registry: &Registry) -> Result<Balance, Failure> {
    let inputs =
        Inputs::new(options.merge.iter().map(PathBuf::as_path), &options.folders.or(&[]), registry);
    let [csv, plot] = Output::create_all(
        [(&options.csv, Balance::CSV), (&options.plot, Chart::KIND)],
        &[],
        &inputs,
    )?;
    let balance = match options.a.as_deref().zip(options.b.as_deref()) {
        Some(armies) => fight_all(armies.into(), options, registry)?,
        None => Balance::merge(&options.merge)?,
    };
    if let Some(output) = csv {
        output.replace(&|out| balance.write_csv(out))?;
    }
    if let Some(output) = plot {
        output.replace(&|out| out.write_all(balance.chart().svg()?.as_bytes()))?;
    }
    Ok(balance)
}

fn fight_all(
    armies: [&str; 2],
    options: &Options,
    registry: &Registry,
) -> Result<Balance, Failure> {
    let (content, layers) =
        (options.folders.load(&[], registry)?, load::layers(&options.folders.or(&[])));
    let values = options.set.as_ref().map_or(vec![None], |set| set.values().map(Some).collect());
    let progress = console::progress_bar("fight", values.len() as u64 * u64::from(options.seeds));
    let row = |&value: &Option<f64>| {
        let patched = options
            .set
            .as_ref()
            .zip(value)
            .map(|(set, value)| set.apply(value, &content, &layers, registry));
        fight_one(
            value,
            &patched.unwrap_or_else(|| Ok(Arc::clone(&content)))?,
            armies,
            options,
            &progress,
        )
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.threads.map_or(0, usize::from))
        .build()?;
    // Each value holds its own content while it is fought, so only a few are begun at once.
    let batches =
        values.chunks(pool.current_num_threads()).take_while(|_| !interrupt::is_requested());
    let rows =
        batches.flat_map(|batch| pool.install(|| batch.par_iter().map(row).collect::<Vec<_>>()));
    let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
    if rows.len() > 1 && rows.iter().all(|row| row.is_like(&rows[0])) {
        console::note(
            "no value has changed any fight; the armies may not use the key, or may set their own",
        );
    }
    let setup = Setup {
        armies: armies.map(str::to_owned),
        cost: options.cost,
        ticks: options.ticks,
        key: options.set.as_ref().map(Patch::key),
        fingerprint: format!("{:016x}", content.edition().fingerprint()),
        rules: content.edition().rules().clone(),
    };
    let first = u64::from(options.first_seed);
    Ok(Balance::new(setup, first..first + u64::from(options.seeds), rows))
}

fn fight_one(
    value: Option<f64>,
    content: &Arc<Content>,
    armies: [&str; 2],
    options: &Options,
    progress: &ProgressBar,
) -> Result<Row, Failure> {
    let [a, b] = armies.map(|list| recruit(list, options.cost, content));
    let priced = [a?, b?];
    let [a, b]: [Army; 2] = priced.each_ref().map(|army| army.iter().map(|it| it.0).collect());
    let templates = priced.iter().enumerate().flat_map(|(side, army)| {
        army.iter().map(move |&((id, count), price)| TemplateRow {
            side,
            name: content.name(id).to_owned(),
            count,
            price,
            survivors: 0,
        })
    });
    let empty = Row::new(value, templates.collect());
    let seeds = (0..options.seeds).into_par_iter().filter(|_| !interrupt::is_requested());
    let rows = seeds.map(|nth| {
        let settings = Settings::default().on_warning(warnings_of(nth));
        let seed = u64::from(options.first_seed) + u64::from(nth);
        let clash = Clash::fight(content, [&a, &b], seed, settings, Tick(options.ticks))?;
        progress.inc(1);
        Ok(empty.with(&clash))
    });
    rows.try_reduce(|| empty.clone(), |sum, row| Ok(sum.plus(&row)))
}

/// Every fight would say the same, so only the first is heard.
fn warnings_of(nth: u32) -> impl Fn(&phalanx_core::event::Warning) + Send + Sync {
    let show = console::warning_handler();
    move |warning| {
        if nth == 0 {
            show(warning);
        }
    }
}

type Recruits = Vec<((phalanx_core::TemplateId, u32), u64)>;

/// As many of each template as its share of the cost buys, each with its price.
fn recruit(list: &str, cost: u64, content: &Content) -> Result<Recruits, Failure> {
    let share = cost / list.split(',').count() as u64;
    let mut army = Recruits::new();
    for item in list.split(',').map(str::trim) {
        let (name, price) =
            item.split_once('=').map_or((item, None), |(name, price)| (name, Some(price)));
        let template = load::template(content, name)?;
        let price =
            price.map_or(Some(unit_price(template)), |it| it.parse().ok()).filter(|&it| it > 0);
        let mistake = match price.map(|price| (price, share / price)) {
            _ if army.iter().any(|it| it.0.0 == template.id()) => {
                format!("`{name}` is named twice in one army")
            }
            None => format!("`{name}` needs a price above 0; give it one as in `{name}=100`"),
            Some((price, 0)) => format!(
                "`{name}` costs {}, and `--cost` leaves {} for it",
                grouped(price),
                grouped(share)
            ),
            Some((price, count @ ..=MOST_UNITS)) => {
                army.push(((template.id(), count as u32), price));
                continue;
            }
            Some(_) => {
                format!("`--cost` buys more than the limit of {} of `{name}`", grouped(MOST_UNITS))
            }
        };
        return Err(Problem::error(mistake).into());
    }
    Ok(army)
}
