// Builds the C library for WebAssembly, and puts it beside the JavaScript.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
const build = ["build", "--release", "--package", "phalanx-capi", "--no-default-features", "--target", TARGET];
const settings = [`target.${TARGET}.rustflags=["-Ctarget-feature=+simd128"]`, "profile.release.strip=true"];
execFileSync("cargo", [...build, ...settings.flatMap((setting) => ["--config", setting])], { stdio: "inherit" });

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version", "1"], { encoding: "utf8" });
const folder = (JSON.parse(metadata) as { target_directory: string }).target_directory;
copyFileSync(`${folder}/${TARGET}/release/phalanx_capi.wasm`, new URL("src/phalanx.wasm", import.meta.url));
