// Fights the battle of `phalanx run --units N` in Node, and prints what a tick and a snapshot take,
// and then the hash.

import { readFileSync } from "node:fs";
import { Content, Simulation, start } from "../src/index.js";

const library = await start(readFileSync(new URL("../src/phalanx.wasm", import.meta.url)));
const sim = new Simulation(new Content(library), { battleUnits: Number(process.argv[2] ?? 1000) });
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
console.log(`tick ${(ticks / end).toFixed(4)} ms, snapshot ${(snapshots / end).toFixed(4)} ms\n${sim.hash()}`);
