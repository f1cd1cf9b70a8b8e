// Fights the battle of `phalanx run --units N` twice in Node. For each it prints what a tick and a
// snapshot take, and the hash. The first is slower, since Node is still compiling.

import { readFileSync } from "node:fs";
import { Content, Simulation, start } from "../src/index.js";

const content = new Content(await start(readFileSync(new URL("../src/phalanx.wasm", import.meta.url))));
for (const battle of ["first", "second"]) {
  const sim = new Simulation(content, { battleUnits: Number(process.argv[2] ?? 1000) });
  const [snapshot, { end }] = [sim.capture(), sim.progress()];
  let [ticks, snapshots] = [0, 0];
  for (let tick = 0; tick < end; tick++) {
    const started = performance.now();
    sim.step();
    const stepped = performance.now();
    sim.capture(snapshot).batches().map((batch) => batch.positions);
    ticks += stepped - started;
    snapshots += performance.now() - stepped;
  }
  console.log(`${battle}: tick ${(ticks / end).toFixed(4)} ms, snapshot ${(snapshots / end).toFixed(4)} ms, ${sim.hash()}`);
}
