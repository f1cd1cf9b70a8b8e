// Fights the built-in battle on a canvas. `?units=N` sets its size, and `?until=T` pauses at a tick.

import { Content, PHX_MARK_DEAD, PHX_MARK_HIDDEN, Simulation, start } from "../src/index.js";

const COLORS = ["#999", "#4d9fff", "#ff6a3d"];
const BLUE = 1;
/** So many ticks in a frame at most. A machine that cannot keep up plays more slowly. */
const MOST_TICKS = 4;

function element<T extends Element>(selector: string): T {
  return document.querySelector(selector) as T;
}

const options = new URLSearchParams(location.search);
const [canvas, status] = [element<HTMLCanvasElement>("canvas"), element("#status")];
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
addEventListener("error", (event) => (status.textContent = event.message));

const sim = new Simulation(new Content(await start()), { battleUnits: Number(options.get("units") ?? 1000) });
const { ticksPerSecond, end, mapSize: [width = 1, height = 1] } = sim.progress();
let [earlier, now] = [sim.capture(), sim.capture()];
let [isPaused, owed, last] = [false, 0, performance.now()];

/** Canvas pixels for one unit of the map. */
const scale = (): number => Math.min(canvas.width / width, canvas.height / height);

function draw(): void {
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight];
  const size = scale();
  for (const batch of now.batches()) {
    const matrices = batch.matrices(earlier, isPaused ? 1 : owed);
    const [left = 0, back = 0, , right = 0, front = 0] = batch.bounds;
    const { teams, marks } = batch;
    marks.forEach((mark, row) => {
      const [a = 0, c = 0, , x = 0, b = 0, d = 0, , y = 0] = matrices.subarray(12 * row);
      if (!(mark & PHX_MARK_HIDDEN)) {
        pen.setTransform(a * size, -b * size, c * size, -d * size, x * size, canvas.height - y * size);
        pen.fillStyle = mark & PHX_MARK_DEAD ? "#444" : (COLORS[teams[row] ?? 0] ?? "#fff");
        pen.fillRect(left, back, right - left, front - back);
      }
    });
  }
}

function pause(wanted: boolean): void {
  isPaused = wanted;
  element("#pause").textContent = isPaused ? "Play" : "Pause";
}

function frame(time: number): void {
  owed = isPaused ? 0 : Math.min(owed + (Math.max(time - last, 0) / 1000) * ticksPerSecond, MOST_TICKS);
  last = time;
  for (; owed >= 1 && !isPaused; owed--) {
    sim.step();
    [earlier, now] = [now, sim.capture(earlier)];
    pause([end, Number(options.get("until"))].includes(sim.progress().tick));
  }
  draw();
  const { tick, objects, kills } = sim.progress();
  status.textContent = `tick ${tick}, ${objects} objects, ${kills} kills${isPaused ? `, hash ${sim.hash()}` : ""}`;
  requestAnimationFrame(frame);
}

element("#pause").addEventListener("click", () => pause(!isPaused));
element("#save").addEventListener("click", () => {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(new Blob([sim.save().slice()])), "battle.save"];
  link.click();
});
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const ours = now.batches().flatMap(({ ids, teams }) => [...ids].filter((_, row) => teams[row] === BLUE));
  sim.order(ours, "AttackMove", { to: [offsetX / scale(), (canvas.height - offsetY) / scale()] }, { player: BLUE });
});
requestAnimationFrame(frame);
