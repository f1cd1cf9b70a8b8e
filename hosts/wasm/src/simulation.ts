// A running world.

import { Handle } from "./library.js";
import { Snapshot } from "./snapshot.js";

/** The fields of an order, an event or an answer. An id is a number, and a point an array. */
export type Fields = null | boolean | number | string | readonly Fields[] | { readonly [name: string]: Fields };

/** An object's id, as a number or as a snapshot has it. */
export type Id = number | bigint;

/** How a simulation is set up. It is empty unless one of the first three is given. */
export interface Settings {
  /** The size of a built-in battle to start from. */
  battleUnits?: number;
  /** The text of a scenario to start from. */
  scenario?: string;
  /** The number of computer players of a match on a generated map. */
  bots?: number;
  /** What all random numbers are keyed by. */
  seed?: bigint;
  /** The names of the events that `events` gives, such as `died`. */
  events?: readonly string[];
}

/** How far a simulation has come. */
export interface Progress {
  /** The tick that comes next. */
  tick: number;
  /** The tick that its scenario stops before, or 0. */
  end: number;
  ticksPerSecond: number;
  /** The far corner of the map. */
  mapSize: readonly number[];
  objects: number;
  kills: number;
  /** Whether a victory rule has ended the match. */
  isOver: boolean;
  /** The alliance that has won, if any. */
  winner: number | undefined;
}

/** Something that happened to an object. */
export interface GameEvent {
  event: string;
  object: number;
  template: string;
  team: number;
  position: [number, number, number];
  tick: number;
  fields: Fields;
}

/** Who gives an order, and when it applies. */
export interface OrderTerms {
  /** Other players' objects refuse it. Without one it is a script's. */
  player?: number;
  /** Whether it waits its turn. */
  queued?: boolean;
}

/** A world of objects that advances in ticks. */
export class Simulation extends Handle {
  constructor(content: Handle, { battleUnits = 0, scenario, bots = 0, seed = 0n, events = [] }: Settings = {}) {
    const { library } = content;
    const settings = () => library.struct("PhxSettings", { battle_units: battleUnits, scenario_text: library.text(scenario), bots, seed });
    super(library, library.bits((result) => library.raw.phx_sim_create(content.id, settings(), result)), library.raw.phx_sim_destroy);
    for (const name of events) {
      library.call(() => library.raw.phx_sim_keep_events(this.id, library.text(name), 1));
    }
  }

  /** Runs one tick. */
  step(): void {
    this.library.call(() => this.library.raw.phx_sim_step(this.id));
  }

  /** How far it has come. */
  progress(): Progress {
    const now = this.library.filled("PhxProgress", (it) => this.library.raw.phx_sim_progress(this.id, it));
    return {
      tick: now.tick,
      end: now.end,
      ticksPerSecond: now.ticks_per_second,
      mapSize: now.map_size,
      objects: Number(now.objects),
      kills: Number(now.kills),
      isOver: now.is_over !== 0,
      winner: now.is_won ? now.winner : undefined,
    };
  }

  /** A hash of all that affects later ticks, as the command prints it. */
  hash(): string {
    return this.library.bits((result) => this.library.raw.phx_sim_hash(this.id, result)).toString(16).padStart(16, "0");
  }

  /** Adds a player, and gives its team. */
  addPlayer(name: string, alliance: number): number {
    const { library } = this;
    return library.number((result) => library.raw.phx_sim_add_player(this.id, library.text(name), alliance, result));
  }

  /** Makes an object at each of some places, and gives their ids. */
  spawn(template: string, team: number, places: readonly (readonly [x: number, y: number, z?: number])[]): number[] {
    const { library } = this;
    let ids = 0;
    const run = () => {
      const template_name = library.text(template);
      const spawns = library.structs("PhxSpawn", places.map(([x, y, z = 0]) => ({ team, template_name, position: [x, y, z] })));
      return library.raw.phx_sim_spawn(this.id, spawns, places.length, (ids = library.room(8 * places.length)));
    };
    return library.call(run, () => Array.from(new BigUint64Array(library.buffer, ids, places.length), Number));
  }

  /** Gives an order, such as `order(ids, "Move", { to: [5, 5] })`. */
  order(objects: Iterable<Id>, name: string, fields: Fields = {}, { player = 0, queued = false }: OrderTerms = {}): void {
    const { library } = this;
    const ids = BigUint64Array.from(objects, BigInt);
    library.call(() => {
      const command = { value: this.#value(name, fields), objects: library.copy(ids), object_count: ids.length, player, queued: Number(queued) };
      return library.raw.phx_sim_order(this.id, library.struct("PhxCommand", command));
    });
  }

  /** Asks a question, such as `ask("Offers", { maker })`, and gives all its answers. */
  ask<Answer = Fields>(name: string, fields: Fields = {}): Answer[] {
    return this.#json((result) => this.library.raw.phx_sim_ask_json(this.id, this.#value(name, fields), result));
  }

  /** The events of the latest tick that the settings ask for. */
  events(): GameEvent[] {
    return this.#json((result) => this.library.raw.phx_sim_events_json(this.id, result));
  }

  /** All the parts and module states of an object. */
  inspect(object: Id): Record<string, Fields> {
    return this.#json((result) => this.library.raw.phx_sim_get_json(this.id, BigInt(object), result));
  }

  /** Overwrites a snapshot with the present, as a team sees it, or with 0 all of it. */
  capture(snapshot = new Snapshot(this.library), viewpoint = 0): Snapshot {
    snapshot.captures++;
    snapshot.count = this.library.number((result) => this.library.raw.phx_sim_capture(this.id, viewpoint, snapshot.id, result));
    return snapshot;
  }

  /** The whole state, as the bytes of a save that any other host loads too. */
  save(): Uint8Array {
    return this.library.bytes((result) => this.library.raw.phx_sim_save(this.id, result));
  }

  /** Replaces the whole state, and gives a line for each thing that has not carried over. */
  load(save: Uint8Array): string {
    const { library } = this;
    return library.string((result) => library.raw.phx_sim_load(this.id, library.copy(save), save.length, result));
  }

  #value(name: string, fields: Fields): number {
    const { library } = this;
    return library.struct("PhxValue", { name: library.text(name), json: library.text(JSON.stringify(fields)) });
  }

  #json<T>(run: (result: number) => number): T {
    return JSON.parse(this.library.string(run)) as T;
  }
}
