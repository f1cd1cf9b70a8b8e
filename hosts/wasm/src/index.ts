// Phalanx for JavaScript. `docs/wasm.md` is its guide.

import { Handle, Library } from "./library.js";

export { Library, PhalanxError } from "./library.js";
export * from "./native.js";
export * from "./simulation.js";
export * from "./snapshot.js";

/** The layer of the built-in pack. */
export const BUILT_IN: Layer = {};

/** Files of content, by their paths. With none, it is the built-in pack. */
export type Layer = Readonly<Record<string, string | Uint8Array>>;

/** Starts an instance of the module. By default it fetches `phalanx.wasm` from beside this file. */
export async function start(module?: BufferSource): Promise<Library> {
  const bytes = module ?? (await (await fetch(new URL("phalanx.wasm", import.meta.url))).arrayBuffer());
  return new Library((await WebAssembly.instantiate(bytes)).instance);
}

/** Compiled templates and definitions, which any number of simulations can share. */
export class Content extends Handle {
  /** Loads layers, lowest first. If they have errors, the message has each with its file and line. */
  constructor(library: Library, layers: readonly Layer[] = [BUILT_IN]) {
    super(library, load(library, layers), library.raw.phx_content_destroy);
  }

  /** The warnings from loading. */
  warnings(): string {
    return this.library.string((result) => this.library.raw.phx_content_warnings(this.id, result));
  }
}

function load(library: Library, layers: readonly Layer[]): bigint {
  const describe = (layer: Layer) => {
    const files = Object.entries(layer).map(([name, contents]) => {
      const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
      return { name: library.text(name), bytes: library.copy(bytes), length: bytes.length };
    });
    return { files: library.structs("PhxFile", files), file_count: files.length };
  };
  const registry = library.bits(library.raw.phx_registry_create);
  try {
    return library.bits((result) => library.raw.phx_content_load(registry, library.structs("PhxLayer", layers.map(describe)), layers.length, result));
  } finally {
    library.raw.phx_registry_destroy(registry);
  }
}
