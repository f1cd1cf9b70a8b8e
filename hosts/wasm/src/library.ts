// The module's functions and its memory.

import { type Functions, PHX_ABI_VERSION, PHX_OK, STRUCTS } from "./native.js";

type Structs = typeof STRUCTS;
type Members<S extends keyof Structs> = Structs[S]["members"];
type Scalar<Kind> = Kind extends `Big${string}` ? bigint : number;
type Member<Place> = Place extends readonly [number, infer Kind, infer Count]
  ? Count extends 1 ? Scalar<Kind> : Scalar<Kind>[]
  : never;

/** A struct of the header, as an object. */
export type Struct<S extends keyof Structs> = { [M in keyof Members<S>]: Member<Members<S>[M]> };

type Place = readonly [offset: number, kind: "Uint8" | "Int32" | "Uint32" | "Float32" | "BigInt64" | "BigUint64", count: number];

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  phx_initialize(): void;
  phx_allocate(size: number): number;
  phx_release(room: number, size: number): void;
}

/** No struct has an array of wider numbers. */
const stride = (kind: Place[1]): number => (kind === "Uint8" ? 1 : 4);

const decoder = new TextDecoder();

type Getter = (this: DataView, at: number, isLittleEndian: boolean) => number | bigint;
type Setter = (this: DataView, at: number, value: unknown, isLittleEndian: boolean) => void;

/** The members of each struct. Looking their accessors up at each call takes longer than the call. */
const LAYOUTS = new Map(
  Object.entries(STRUCTS).map(([name, { members }]) => {
    const accessors = DataView.prototype as unknown as Record<`get${Place[1]}`, Getter> & Record<`set${Place[1]}`, Setter>;
    const layout = Object.entries<Place>(members).map(([member, [offset, kind, count]]) => (
      { member, offset, count, step: stride(kind), get: accessors[`get${kind}`], set: accessors[`set${kind}`] }
    ));
    return [name, layout];
  }),
);

/** A call of the library has failed. */
export class PhalanxError extends Error {
  /** @param status One of the `PHX_ERROR_` numbers. */
  constructor(message: string, readonly status: number) {
    super(message);
  }
}

/** One instance of the module. */
export class Library {
  /** All the functions of `phalanx.h`. */
  readonly raw: Exports;
  /** What has been allocated for the calls in progress. */
  readonly #rooms: [number, number][] = [];

  constructor(instance: WebAssembly.Instance) {
    this.raw = instance.exports as unknown as Exports;
    this.raw.phx_initialize();
    if (this.raw.phx_abi_version() !== PHX_ABI_VERSION) {
      throw new Error("the module is of another version than these bindings");
    }
  }

  /** The module's memory. Any call may replace it with a larger one. */
  get buffer(): ArrayBuffer {
    return this.raw.memory.buffer;
  }

  /** Calls a function, and throws if it fails. What it has allocated is freed after `read`. */
  call<T = void>(run: (result: number) => number, read?: (result: number) => T): T {
    const before = this.#rooms.length;
    try {
      const result = this.room(8);
      const status = run(result);
      if (status !== PHX_OK) {
        throw new PhalanxError(this.textAt(this.raw.phx_last_error()), status);
      }
      return read?.(result) as T;
    } finally {
      for (const [room, size] of this.#rooms.splice(before)) {
        this.raw.phx_release(room, size);
      }
    }
  }

  /** The result of a function that gives a handle, an id or a hash. */
  bits(run: (result: number) => number): bigint {
    return this.call(run, (result) => new DataView(this.buffer).getBigUint64(result, true));
  }

  /** The result of a function that gives a smaller number or a pointer. */
  number(run: (result: number) => number): number {
    return this.call(run, (result) => new DataView(this.buffer).getUint32(result, true));
  }

  /** The result of a function that gives a buffer. */
  bytes(run: (result: number) => number): Uint8Array {
    const buffer = this.bits(run);
    const copy = this.call((result) => this.raw.phx_buffer_data(buffer, result, result + 4), (result) => {
      const [data = 0, length] = new Uint32Array(this.buffer, result, 2);
      return new Uint8Array(this.buffer, data, length).slice();
    });
    this.call(() => this.raw.phx_buffer_destroy(buffer));
    return copy;
  }

  /** The result of a function that gives a buffer of text. */
  string(run: (result: number) => number): string {
    return decoder.decode(this.bytes(run));
  }

  /** The result of a function that fills a struct. */
  filled<S extends keyof Structs>(name: S, run: (struct: number) => number): Struct<S> {
    let struct = 0;
    return this.call(() => run((struct = this.struct(name, {}))), () => this.structAt(name, struct));
  }

  /** Within a call: zeroed memory. */
  room(size: number): number {
    // A pointer comes as a signed number.
    const room = size < 2 ** 31 ? this.raw.phx_allocate(size) >>> 0 : 0;
    if (room === 0) {
      throw new RangeError(`there is no room for ${size} more bytes`);
    }
    this.#rooms.push([room, size]);
    return room;
  }

  /** Within a call: a copy of an array. */
  copy(data: ArrayBufferView): number {
    const room = this.room(data.byteLength);
    new Uint8Array(this.buffer, room).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    return room;
  }

  /** Within a call: text, or the null pointer. */
  text(text: string | undefined): number {
    return text === undefined ? 0 : this.copy(new TextEncoder().encode(`${text}\0`));
  }

  /** Within a call: an array of structs, whose `size` is filled in. */
  struct<S extends keyof Structs>(name: S, ...items: Partial<Struct<S>>[]): number {
    return this.structs(name, items);
  }

  /** Like `struct`, for any number of items. */
  structs<S extends keyof Structs>(name: S, items: readonly Partial<Struct<S>>[]): number {
    const { size } = STRUCTS[name];
    const first = this.room(size * items.length);
    const view = new DataView(this.buffer);
    items.forEach((item, index) => {
      const given: Record<string, unknown> = { size, ...item };
      for (const { member, offset, step, set } of LAYOUTS.get(name) ?? []) {
        const [value, place] = [given[member], first + index * size + offset];
        if (Array.isArray(value)) {
          value.forEach((each, at) => set.call(view, place + step * at, each, true));
        } else if (value !== undefined) {
          set.call(view, place, value, true);
        }
      }
    });
    return first;
  }

  /** Reads a struct. */
  structAt<S extends keyof Structs>(name: S, pointer: number): Struct<S> {
    const view = new DataView(this.buffer);
    const struct: Record<string, unknown> = {};
    for (const { member, offset, count, step, get } of LAYOUTS.get(name) ?? []) {
      const values = [];
      for (let at = 0; at < count; at++) {
        values.push(get.call(view, pointer + offset + step * at, true));
      }
      struct[member] = count === 1 ? values[0] : values;
    }
    return struct as Struct<S>;
  }

  /** Reads text that ends in a zero byte. */
  textAt(pointer: number): string {
    const rest = new Uint8Array(this.buffer, pointer >>> 0);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }
}

const collected = new FinalizationRegistry<() => void>((destroy) => destroy());

/** An object of the library's. `free` gives its memory back at once, and collection in the end. */
export class Handle {
  readonly #destroy: () => number;

  /** @param id Its handle for the functions of `library.raw`. */
  constructor(readonly library: Library, readonly id: bigint, destroy: (id: bigint) => number) {
    this.#destroy = destroy.bind(undefined, id);
    collected.register(this, this.#destroy, this);
  }

  /** Frees it. Any later use throws. */
  free(): void {
    collected.unregister(this);
    this.#destroy();
  }
}
