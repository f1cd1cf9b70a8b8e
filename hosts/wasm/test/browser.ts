// Plays the page in Chromium. It saves the battle half-way into the first file that is named, takes
// a picture into the second, and prints the hash at the end.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "playwright-core";

const [save = "battle.save", picture = "battle.png"] = process.argv.slice(2);
const server = createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "", "http://localhost");
  response.setHeader("Content-Type", pathname.endsWith(".js") ? "text/javascript" : "text/html");
  readFile(new URL(`../..${pathname}`, import.meta.url)).then(
    (bytes) => response.end(bytes),
    () => response.writeHead(404).end(),
  );
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html?until=150`;

const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 640 } });
  page.setDefaultTimeout(120_000);
  const hashAt = async (tick: number) => (await page.getByText(new RegExp(`tick ${tick},.*hash`)).innerText()).slice(-16);

  await page.goto(address);
  await hashAt(150);
  await page.screenshot({ path: picture });
  const colours = await page.evaluate(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
    return [...new Set(new Uint32Array(pixels as ArrayBuffer))];
  });
  assert(colours.includes(0xffff9f4d) && colours.includes(0xff3d6aff), "both armies are drawn");
  const download = page.waitForEvent("download");
  await page.click("#save");
  await (await download).saveAs(save);
  await page.click("#pause");
  const hash = await hashAt(300);

  await page.goto(address);
  await hashAt(150);
  await page.click("canvas");
  await page.click("#pause");
  assert.notEqual(await hashAt(300), hash, "a click gives an order");
  console.log(hash);
} finally {
  await browser.close();
  server.close();
}
