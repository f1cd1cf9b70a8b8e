//! Loading the whole of Zero Hour's INI files, in ticks of the real battle.

use anyhow::Result;
use phalanx::content::Layer;
use phalanx::rts;

use crate::harness::{Bench, Rival, Row, Run, timed};
use crate::real::Battle;

pub fn run(bench: &mut Bench) -> Result<()> {
    let Some(folder) = &bench.options().generals else {
        eprintln!("  left out: it needs `--generals`");
        return Ok(());
    };
    let battle = Battle::new(bench, bench.size(100_000, 200))?;
    let pool = bench.pool();
    let [loading, tick] = bench.race([
        Rival::new("loading", || {
            let (content, time) =
                timed(|| rts::registry().load_on(&*pool, &[Layer::folder(folder)]));
            Ok(Run::new(time, content.templates().len() as u64))
        }),
        Rival::new("a tick", || Ok(battle.fight(bench.pool())?.run())).yardstick(),
    ])?;
    let name = "Loading Zero Hour / a tick of the real battle";
    bench.report(Row::ratio(name, &loading, &tick).at_most(20.0));
    Ok(())
}
