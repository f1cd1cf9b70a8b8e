import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BUILT_IN, Content, PHX_ERROR_CONTENT, PHX_ERROR_HANDLE, Simulation, start } from "../src/index.js";

const library = await start(readFileSync(new URL("../src/phalanx.wasm", import.meta.url)));
const content = new Content(library);

function run(sim: Simulation, ticks: number): string {
  for (let tick = 0; tick < ticks; tick++) {
    sim.step();
  }
  return sim.hash();
}

test("a unit takes orders, fights, and shows in events and snapshots", () => {
  const sim = new Simulation(content, { events: ["damaged"] });
  const tanks = sim.spawn("MeridianTank", sim.addPlayer("blue", 1), [[100, 100]]);
  const [target = -1] = sim.spawn("CinderRaider", sim.addPlayer("red", 2), [[400, 100]]);
  sim.order(tanks, "Attack", { target }, { player: 1 });
  while (!sim.events().some((it) => it.event === "damaged" && it.object === target)) {
    assert(sim.progress().tick < 600, "it never hit");
    sim.step();
  }
  const batch = sim.capture().batches().find((it) => it.template === "MeridianTank");
  assert(batch && (batch.positions[0] ?? 0) > 100 && batch.matrices()[3] === batch.positions[0]);
  assert.deepEqual([[...batch.ids].map(Number), batch.floats("health")?.length, batch.floats("none")], [tanks, 1, undefined]);
  assert.equal(sim.inspect(target).Team, 2);
  sim.capture(batch.snapshot);
  assert.throws(() => batch.positions, /earlier capture/);
});

test("computer players go on from a save as they would have", () => {
  const [first, second] = [new Simulation(content, { bots: 2 }), new Simulation(content)];
  run(first, 200);
  assert.equal(second.load(first.save()), "");
  assert.equal(run(second, 100), run(first, 100));
  assert.equal(second.ask<{ is_computer: boolean }>("Standing", { team: 1 })[0]?.is_computer, true);
});

test("content and scenarios come from text", () => {
  const mod = new Content(library, [BUILT_IN, { "mod.ini": "ChildObject Grün MeridianTank\n  Colour = green\nEnd" }]);
  assert.match(mod.warnings(), /mod.ini:2/);
  const scenario = `(players: [(name: "us")], objects: [(template: "Grün", player: "us", at: (5, 5))])`;
  assert.equal(new Simulation(mod, { scenario }).capture().batches()[0]?.template, "Grün");
});

test("mistakes throw, and name their cause", () => {
  const broken = { "a.ini": "Object A\n  VisionRange = far\nEnd" };
  assert.throws(() => new Content(library, [broken]), { status: PHX_ERROR_CONTENT, message: /a.ini:2/ });
  const sim = new Simulation(content);
  assert.throws(() => sim.order([], "Move", { too: [1, 1] }), /too/);
  assert.throws(() => sim.load(new Uint8Array(40)), /save/);
  assert.throws(() => sim.spawn("MeridianTank", 0, [[NaN, 0]]), /position/);
  sim.free();
  assert.throws(() => sim.step(), { status: PHX_ERROR_HANDLE });
});
