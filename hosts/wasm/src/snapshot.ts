// The objects of one tick, as typed arrays.

import { Handle, type Library, type Struct } from "./library.js";

/**
 * The objects of one template. Each array is a view of the module's memory, and is not a copy. Get it
 * anew after any call of the library, which may move that memory.
 */
export class Batch {
  /** The template's name. */
  readonly template: string;
  /** How many objects there are. */
  readonly count: number;
  /** The least x, y and z of the box around one, and then the greatest. */
  readonly bounds: readonly number[];
  readonly #raw: Struct<"PhxBatch">;
  readonly #capture: number;

  constructor(readonly snapshot: Snapshot, readonly index: number) {
    const { library, id } = snapshot;
    this.#raw = library.filled("PhxBatch", (batch) => library.raw.phx_snapshot_batch(id, index, batch));
    this.#capture = snapshot.captures;
    this.template = library.textAt(this.#raw.template_name);
    ({ count: this.count, bounds: this.bounds } = this.#raw);
  }

  /** The objects. */
  get ids(): BigUint64Array {
    return new BigUint64Array(this.#memory, this.#raw.ids, this.count);
  }

  /** x, y and z for each. z is up. */
  get positions(): Float32Array {
    return new Float32Array(this.#memory, this.#raw.positions, 3 * this.count);
  }

  /** x and y of the unit vector that each faces along. */
  get headings(): Float32Array {
    return new Float32Array(this.#memory, this.#raw.headings, 2 * this.count);
  }

  /** The owners. */
  get teams(): Uint8Array {
    return new Uint8Array(this.#memory, this.#raw.teams, this.count);
  }

  /** Their `PHX_MARK_` bits. */
  get marks(): Uint8Array {
    return new Uint8Array(this.#memory, this.#raw.marks, this.count);
  }

  /** A column of floats such as `health`, if the template has it. */
  floats(name: string, each = 1): Float32Array | undefined {
    const { library, id } = this.snapshot;
    const first = library.number((result) => library.raw.phx_snapshot_column(id, this.index, library.text(name), 4 * each, result));
    return first === 0 ? undefined : new Float32Array(this.#memory, first, each * this.count);
  }

  /**
   * Three rows of four floats for each object, at a share of the way from an earlier snapshot. The
   * last column is the position. This one is a copy.
   */
  matrices(earlier?: Snapshot, share = 1): Float32Array {
    const { library, id } = this.snapshot;
    let room = 0;
    this.#checkCurrent();
    return library.call(
      () => library.raw.phx_snapshot_matrices(id, earlier?.id ?? 0n, this.index, share, (room = library.room(48 * this.count))),
      () => new Float32Array(library.buffer, room, 12 * this.count).slice(),
    );
  }

  get #memory(): ArrayBuffer {
    this.#checkCurrent();
    return this.snapshot.library.buffer;
  }

  #checkCurrent(): void {
    if (this.#capture !== this.snapshot.captures) {
      throw new Error("the batch is of an earlier capture");
    }
  }
}

/** A picture of one tick, which `Simulation.capture` fills. */
export class Snapshot extends Handle {
  /** How often it has been captured into, or freed. */
  captures = 0;
  /** How many batches it has. */
  count = 0;

  constructor(library: Library) {
    super(library, library.bits(library.raw.phx_snapshot_create), library.raw.phx_snapshot_destroy);
  }

  /** One batch for each template that has had objects. */
  batches(): Batch[] {
    return Array.from({ length: this.count }, (_, index) => new Batch(this, index));
  }

  override free(): void {
    this.captures++;
    super.free();
  }
}
