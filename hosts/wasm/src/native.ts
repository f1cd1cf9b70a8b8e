// Generated from phalanx.h by hosts/generate.py.

export const PHX_NO_OBJECT = 18446744073709551615n;
export const PHX_ABI_VERSION = 1;
export const PHX_REPLY_DONE = 0;
export const PHX_REPLY_BEGUN = 1;
export const PHX_REPLY_PENDING = 2;
export const PHX_IMPACT_IGNORED = 0;
export const PHX_IMPACT_DAMAGED = 1;
export const PHX_IMPACT_FELLED = 2;
export const PHX_IMPACT_HEALED = 3;
export const PHX_IMPACT_KILLED = 4;
export const PHX_CLASS_SLEEPS = 1;
export const PHX_CLASS_STARTS_ASLEEP = 2;
export const PHX_CLASS_WHILE_DEAD = 4;
export const PHX_CLASS_WHILE_DISABLED = 8;
export const PHX_CLASS_STATIONARY = 16;
export const PHX_CLASS_IGNORES_ALLIES = 32;
export const PHX_STAGE_ORDINARY = 0;
export const PHX_STAGE_AI = 1;
export const PHX_STAGE_PHYSICS = 2;
export const PHX_STAGE_WEAPONS = 3;
export const PHX_STAGE_BEFORE = 4;
export const PHX_STAGE_AFTER = 8;
export const PHX_FOREVER = 4294967295;
export const PHX_MISSION_UNDERWAY = 0;
export const PHX_MISSION_DONE = 1;
export const PHX_MISSION_FAILED = 2;
export const PHX_MISSION_OVER = 3;
export const PHX_ROLE_MESSAGE = 1;
export const PHX_ROLE_BROADCAST = 2;
export const PHX_ROLE_EVENT = 3;
export const PHX_ROLE_EFFECT = 4;
export const PHX_ROLE_ORDER = 5;
export const PHX_ROLE_PART = 6;
export const PHX_JOIN_START = 0;
export const PHX_JOIN_AGAIN = 1;
export const PHX_JOIN_OBSERVE = 2;
export const PHX_NOTICE_LEFT = 1;
export const PHX_NOTICE_REJOINED = 2;
export const PHX_NOTICE_REFUSED = 3;
export const PHX_NOTICE_WRONG_KEY = 4;
export const PHX_NOTICE_OBSERVER = 5;
export const PHX_MARK_HIDDEN = 1;
export const PHX_MARK_DEAD = 2;
export const PHX_MARK_DISABLED = 4;
export const PHX_MARK_UNDER_CONSTRUCTION = 8;
export const PHX_MARK_CLOAKED = 16;
export const PHX_MARK_DETECTED = 32;
export const PHX_WITH_STANDARD = 1;
export const PHX_WITH_GENERALS = 2;
export const PHX_WITH_LUA = 4;
export const PHX_WINDOW_XLIB = 1;
export const PHX_WINDOW_XCB = 2;
export const PHX_WINDOW_WAYLAND = 3;
export const PHX_WINDOW_WIN32 = 4;
export const PHX_WINDOW_APPKIT = 5;
export const PHX_COVER_OPEN = 0;
export const PHX_COVER_CLIFF = 1;
export const PHX_COVER_WATER = 2;
export const PHX_COVER_ROUGH = 3;
export const PHX_NO_ROW = 4294967295;
export const PHX_CUE_EFFECT = 0;
export const PHX_CUE_SOUND = 1;
export const PHX_CUE_SHOT = 2;
export const PHX_CUE_DEATH = 3;
export const PHX_COMPUTER_NONE = 0;
export const PHX_COMPUTER_EASY = 1;
export const PHX_COMPUTER_NORMAL = 2;
export const PHX_COMPUTER_HARD = 3;
export const PHX_PHASE_PRE_ASYNC = 0;
export const PHX_PHASE_ASYNC = 1;
export const PHX_PHASE_POST_ASYNC = 2;
export const PHX_PHASE_DELETION = 3;
export const PHX_PHASE_TRANSFORM = 4;
export const PHX_PHASE_POST_TRANSFORM = 5;
export const PHX_GROUND_CLEAR = 0;
export const PHX_GROUND_CLIFF = 1;
export const PHX_GROUND_WATER = 2;
export const PHX_GROUND_RUBBLE = 3;
export const PHX_GROUND_CUSTOM = 4;
export const PHX_SIGHT_UNEXPLORED = 0;
export const PHX_SIGHT_EXPLORED = 1;
export const PHX_SIGHT_VISIBLE = 2;
export const PHX_OK = 0;
export const PHX_ERROR_ARGUMENT = 1;
export const PHX_ERROR_HANDLE = 2;
export const PHX_ERROR_BUSY = 3;
export const PHX_ERROR_SIZE = 4;
export const PHX_ERROR_NOT_FOUND = 5;
export const PHX_ERROR_CONTENT = 6;
export const PHX_ERROR_ORDER = 7;
export const PHX_ERROR_FILE = 8;
export const PHX_ERROR_DESYNC = 9;
export const PHX_ERROR_SIMULATION = 10;
export const PHX_ERROR_PANIC = 11;
export const PHX_ERROR_UNSUPPORTED = 12;
export const PHX_ERROR_NETWORK = 13;
export const PHX_ERROR_RENDER = 14;
export const PHX_NO_NAME = 4294967295;
export const PHX_TYPE_F32 = 1;
export const PHX_TYPE_VEC2 = 2;
export const PHX_TYPE_VEC3 = 3;
export const PHX_TYPE_I32 = 4;
export const PHX_TYPE_U32 = 5;
export const PHX_TYPE_TICKS = 6;
export const PHX_TYPE_BOOL = 7;
export const PHX_TYPE_ID = 8;
export const PHX_TYPE_TEXT = 9;
export const PHX_TYPE_I8 = 10;
export const PHX_TYPE_U8 = 11;
export const PHX_TYPE_I16 = 12;
export const PHX_TYPE_U16 = 13;
export const PHX_TYPE_I64 = 14;
export const PHX_TYPE_U64 = 15;
export const PHX_TYPE_F64 = 16;

/** The size of each struct, and the offset, type and count of each member. */
export const STRUCTS = {
  PhxBuffer: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxSim: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxValue: {
    size: 16,
    members: {
      value_type: [0, "Uint32", 1],
      data: [4, "Uint32", 1],
      name: [8, "Uint32", 1],
      json: [12, "Uint32", 1],
    },
  },
  PhxContent: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxRegistry: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxField: {
    size: 12,
    members: {
      name: [0, "Uint32", 1],
      field_type: [4, "Uint32", 1],
      offset: [8, "Uint32", 1],
    },
  },
  PhxContext: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxHit: {
    size: 32,
    members: {
      amount: [0, "Float32", 1],
      damage_type: [4, "Uint32", 1],
      death_type: [8, "Uint32", 1],
      team: [12, "Uint8", 1],
      is_fatal: [13, "Uint8", 1],
      source: [16, "BigUint64", 1],
      impact: [24, "Uint32", 1],
      dealt: [28, "Float32", 1],
    },
  },
  PhxAnswer: {
    size: 12,
    members: {
      kind: [0, "Uint32", 1],
      amount: [4, "Float32", 1],
      refusal: [8, "Uint32", 1],
    },
  },
  PhxChunk: {
    size: 112,
    members: {
      size: [0, "Uint32", 1],
      tick: [4, "Uint32", 1],
      context: [8, "BigUint64", 1],
      user: [16, "Uint32", 1],
      params: [20, "Uint32", 1],
      count: [24, "Uint32", 1],
      states: [28, "Uint32", 1],
      positions: [32, "Uint32", 1],
      headings: [36, "Uint32", 1],
      ids: [40, "Uint32", 1],
      teams: [44, "Uint32", 1],
      marks: [48, "Uint32", 1],
      health: [52, "Uint32", 1],
      source: [56, "BigUint64", 1],
      amount: [64, "Float32", 1],
      due: [68, "Uint32", 1],
      due_count: [72, "Uint32", 1],
      sleeps: [76, "Uint32", 1],
      parts: [80, "Uint32", 1],
      message: [84, "Uint32", 1],
      hit: [88, "Uint32", 1],
      answer: [92, "Uint32", 1],
      order: [96, "Uint32", 1],
      issuer: [100, "Uint8", 1],
      handler_user: [104, "Uint32", 1],
    },
  },
  PhxPartUse: {
    size: 8,
    members: {
      value_type: [0, "Uint32", 1],
      is_written: [4, "Uint8", 1],
      is_optional: [5, "Uint8", 1],
    },
  },
  PhxHandler: {
    size: 12,
    members: {
      value_type: [0, "Uint32", 1],
      hook: [4, "Uint32", 1],
      user: [8, "Uint32", 1],
    },
  },
  PhxSetup: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxInstall: {
    size: 48,
    members: {
      size: [0, "Uint32", 1],
      die_weight: [4, "Uint32", 1],
      setup: [8, "BigUint64", 1],
      user: [16, "Uint32", 1],
      params: [20, "Uint32", 1],
      state: [24, "Uint32", 1],
      template_name: [28, "Uint32", 1],
      ticks_per_second: [32, "Uint32", 1],
      cell_size: [36, "Float32", 1],
      radius: [40, "Float32", 1],
    },
  },
  PhxBoarding: {
    size: 56,
    members: {
      size: [0, "Uint32", 1],
      is_exposed: [4, "Uint8", 1],
      is_armed: [5, "Uint8", 1],
      sim: [8, "BigUint64", 1],
      user: [16, "Uint32", 1],
      params: [20, "Uint32", 1],
      host: [24, "BigUint64", 1],
      rider: [32, "BigUint64", 1],
      aboard: [40, "Uint32", 1],
      aboard_count: [44, "Uint32", 1],
      refusal: [48, "Uint32", 1],
    },
  },
  PhxClass: {
    size: 120,
    members: {
      size: [0, "Uint32", 1],
      name: [4, "Uint32", 1],
      user: [8, "Uint32", 1],
      params_size: [12, "Uint32", 1],
      default_params: [16, "Uint32", 1],
      params: [20, "Uint32", 1],
      param_count: [24, "Uint32", 1],
      state_size: [28, "Uint32", 1],
      state: [32, "Uint32", 1],
      state_count: [36, "Uint32", 1],
      create: [40, "Uint32", 1],
      update: [44, "Uint32", 1],
      damaged: [48, "Uint32", 1],
      die: [52, "Uint32", 1],
      flags: [56, "Uint32", 1],
      stage: [60, "Uint32", 1],
      parts: [64, "Uint32", 1],
      part_count: [68, "Uint32", 1],
      hears: [72, "Uint32", 1],
      hear_count: [76, "Uint32", 1],
      obeys: [80, "Uint32", 1],
      obey_count: [84, "Uint32", 1],
      vetoes: [88, "Uint32", 1],
      veto_count: [92, "Uint32", 1],
      install: [96, "Uint32", 1],
      body: [100, "Uint32", 1],
      upgrade: [104, "Uint32", 1],
      collide: [108, "Uint32", 1],
      cast: [112, "Uint32", 1],
      admit: [116, "Uint32", 1],
    },
  },
  PhxFile: {
    size: 12,
    members: {
      name: [0, "Uint32", 1],
      bytes: [4, "Uint32", 1],
      length: [8, "Uint32", 1],
    },
  },
  PhxLayer: {
    size: 16,
    members: {
      size: [0, "Uint32", 1],
      folder: [4, "Uint32", 1],
      files: [8, "Uint32", 1],
      file_count: [12, "Uint32", 1],
    },
  },
  PhxRandom: {
    size: 8,
    members: {
      state: [0, "BigUint64", 1],
    },
  },
  PhxArea: {
    size: 32,
    members: {
      size: [0, "Uint32", 1],
      center: [4, "Float32", 2],
      radius: [12, "Float32", 1],
      enemies_of: [16, "Uint8", 1],
      allies_of: [17, "Uint8", 1],
      with_dead: [18, "Uint8", 1],
      only_nearest: [19, "Uint8", 1],
      kind: [20, "Uint32", 1],
      except: [24, "Uint32", 1],
      seen_by: [28, "Uint8", 1],
      is_touching: [29, "Uint8", 1],
    },
  },
  PhxSeen: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      position: [4, "Float32", 3],
      health: [16, "Float32", 1],
      team: [20, "Uint8", 1],
      is_alive: [21, "Uint8", 1],
      template_index: [24, "Uint32", 1],
      heading: [28, "Float32", 2],
      radius: [36, "Float32", 1],
    },
  },
  PhxSpawn: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      team: [4, "Uint8", 1],
      template_name: [8, "Uint32", 1],
      position: [12, "Float32", 3],
      heading: [24, "Float32", 2],
      message: [32, "Uint32", 1],
      ticket: [36, "Uint32", 1],
    },
  },
  PhxShape: {
    size: 44,
    members: {
      size: [0, "Uint32", 1],
      at: [4, "Float32", 3],
      to: [16, "Float32", 3],
      radius: [28, "Float32", 1],
      ticks: [32, "Uint32", 1],
      color: [36, "Uint8", 3],
      text: [40, "Uint32", 1],
    },
  },
  PhxCall: {
    size: 32,
    members: {
      size: [0, "Uint32", 1],
      tick: [4, "Uint32", 1],
      sim: [8, "BigUint64", 1],
      user: [16, "Uint32", 1],
      value: [20, "Uint32", 1],
      state: [24, "Uint32", 1],
    },
  },
  PhxDeclaration: {
    size: 28,
    members: {
      size: [0, "Uint32", 1],
      role: [4, "Uint32", 1],
      value_type: [8, "Uint32", 1],
      world_module: [12, "Uint32", 1],
      apply: [16, "Uint32", 1],
      user: [20, "Uint32", 1],
      is_for_scripts: [24, "Uint8", 1],
      is_published: [25, "Uint8", 1],
      is_shown: [26, "Uint8", 1],
    },
  },
  PhxEvent: {
    size: 56,
    members: {
      kind: [0, "Uint32", 1],
      object: [8, "BigUint64", 1],
      template_name: [16, "Uint32", 1],
      other: [24, "BigUint64", 1],
      detail: [32, "Uint32", 1],
      amount: [36, "Float32", 1],
      position: [40, "Float32", 3],
      tick: [52, "Uint32", 1],
    },
  },
  PhxSubject: {
    size: 32,
    members: {
      object: [0, "BigUint64", 1],
      template_index: [8, "Uint32", 1],
      tick: [12, "Uint32", 1],
      position: [16, "Float32", 3],
      team: [28, "Uint8", 1],
    },
  },
  PhxPeer: {
    size: 8,
    members: {
      team: [0, "Uint8", 1],
      address: [4, "Uint32", 1],
    },
  },
  PhxSeating: {
    size: 44,
    members: {
      size: [0, "Uint32", 1],
      team: [4, "Uint8", 1],
      address: [8, "Uint32", 1],
      peers: [12, "Uint32", 1],
      peer_count: [16, "Uint32", 1],
      match_key: [20, "Uint32", 1],
      join: [24, "Uint32", 1],
      delay: [28, "Uint32", 1],
      timeout: [32, "Uint32", 1],
      join_timeout: [36, "Uint32", 1],
      observers: [40, "Uint32", 1],
    },
  },
  PhxSession: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxArgument: {
    size: 48,
    members: {
      name: [0, "Uint32", 1],
      value_type: [4, "Uint32", 1],
      variant: [8, "Uint32", 1],
      numbers: [12, "Float32", 3],
      integer: [24, "BigInt64", 1],
      object: [32, "BigUint64", 1],
      text: [40, "Uint32", 1],
    },
  },
  PhxCommand: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      tick: [4, "Uint32", 1],
      order: [8, "Uint32", 1],
      arguments: [12, "Uint32", 1],
      argument_count: [16, "Uint32", 1],
      objects: [20, "Uint32", 1],
      object_count: [24, "Uint32", 1],
      player: [28, "Uint8", 1],
      queued: [29, "Uint8", 1],
      value: [32, "Uint32", 1],
      number: [36, "Uint32", 1],
    },
  },
  PhxSessionState: {
    size: 24,
    members: {
      size: [0, "Uint32", 1],
      latency: [4, "Uint32", 1],
      backlog: [8, "Uint32", 1],
      notice: [12, "Uint32", 1],
      notice_team: [16, "Uint8", 1],
      notice_text: [20, "Uint32", 1],
    },
  },
  PhxLand: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      from: [4, "Float32", 2],
      to: [12, "Float32", 2],
      counts: [20, "Uint32", 2],
      cliff_slope: [28, "Float32", 1],
      heights: [32, "Uint32", 1],
      grounds: [36, "Uint32", 1],
    },
  },
  PhxObject: {
    size: 44,
    members: {
      size: [0, "Uint32", 1],
      team: [4, "Uint8", 1],
      marks: [5, "Uint8", 1],
      template_name: [8, "Uint32", 1],
      label: [12, "Uint32", 1],
      position: [16, "Float32", 3],
      heading: [28, "Float32", 2],
      health: [36, "Float32", 1],
      max_health: [40, "Float32", 1],
    },
  },
  PhxWindow: {
    size: 16,
    members: {
      system: [0, "Uint32", 1],
      display: [4, "Uint32", 1],
      window: [8, "BigUint64", 1],
    },
  },
  PhxDevice: {
    size: 16,
    members: {
      get_instance_proc_addr: [0, "Uint32", 1],
      instance: [4, "Uint32", 1],
      physical_device: [8, "Uint32", 1],
      device: [12, "Uint32", 1],
    },
  },
  PhxRendererSettings: {
    size: 20,
    members: {
      size: [0, "Uint32", 1],
      window: [4, "Uint32", 1],
      device: [8, "Uint32", 1],
      device_name: [12, "Uint32", 1],
      quality: [16, "Uint32", 1],
    },
  },
  PhxRenderer: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxSnapshot: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxFrame: {
    size: 80,
    members: {
      size: [0, "Uint32", 1],
      extent: [4, "Uint32", 2],
      eye: [12, "Float32", 3],
      target: [24, "Float32", 3],
      field_of_view: [36, "Float32", 1],
      share: [40, "Float32", 1],
      pixels: [44, "Uint32", 1],
      commands: [48, "Uint32", 1],
      image: [56, "BigUint64", 1],
      image_view: [64, "BigUint64", 1],
      format: [72, "Int32", 1],
      layout: [76, "Int32", 1],
    },
  },
  PhxCheckpoint: {
    size: 8,
    members: {
      id: [0, "BigUint64", 1],
    },
  },
  PhxExecutor: {
    size: 20,
    members: {
      size: [0, "Uint32", 1],
      threads: [4, "Uint32", 1],
      user: [8, "Uint32", 1],
      run: [12, "Uint32", 1],
      start: [16, "Uint32", 1],
    },
  },
  PhxTracer: {
    size: 16,
    members: {
      size: [0, "Uint32", 1],
      user: [4, "Uint32", 1],
      begin: [8, "Uint32", 1],
      end: [12, "Uint32", 1],
    },
  },
  PhxSettings: {
    size: 96,
    members: {
      size: [0, "Uint32", 1],
      threads: [4, "Uint32", 1],
      executor: [8, "Uint32", 1],
      seed: [16, "BigUint64", 1],
      map_size: [24, "Float32", 2],
      scenario: [32, "Uint32", 1],
      battle_units: [36, "Uint32", 1],
      max_objects: [40, "Uint32", 1],
      chaos: [48, "BigUint64", 1],
      events: [56, "Uint8", 1],
      verify: [57, "Uint8", 1],
      reserved: [58, "Uint8", 6],
      allow_inert: [64, "Uint8", 1],
      order_events: [65, "Uint8", 1],
      scenario_text: [68, "Uint32", 1],
      tracer: [72, "Uint32", 1],
      on_warning: [76, "Uint32", 1],
      user: [80, "Uint32", 1],
      bots: [84, "Uint32", 1],
      profile: [88, "Uint8", 1],
      hash_every_tick: [89, "Uint8", 1],
    },
  },
  PhxProgress: {
    size: 72,
    members: {
      size: [0, "Uint32", 1],
      tick: [4, "Uint32", 1],
      end: [8, "Uint32", 1],
      ticks_per_second: [12, "Uint32", 1],
      map_size: [16, "Float32", 2],
      objects: [24, "BigUint64", 1],
      shots: [32, "BigUint64", 1],
      kills: [40, "BigUint64", 1],
      players: [48, "Uint32", 1],
      winner: [52, "Uint32", 1],
      is_over: [56, "Uint8", 1],
      is_won: [57, "Uint8", 1],
      reserved: [58, "Uint8", 6],
      cell_size: [64, "Float32", 1],
    },
  },
  PhxBatch: {
    size: 60,
    members: {
      size: [0, "Uint32", 1],
      template_index: [4, "Uint32", 1],
      template_name: [8, "Uint32", 1],
      bounds: [12, "Float32", 6],
      count: [36, "Uint32", 1],
      ids: [40, "Uint32", 1],
      positions: [44, "Uint32", 1],
      headings: [48, "Uint32", 1],
      teams: [52, "Uint32", 1],
      marks: [56, "Uint32", 1],
    },
  },
  PhxBridge: {
    size: 28,
    members: {
      ends: [0, "Float32", 6],
      width: [24, "Float32", 1],
    },
  },
  PhxMemory: {
    size: 40,
    members: {
      object: [0, "BigUint64", 1],
      template_index: [8, "Uint32", 1],
      team: [12, "Uint8", 1],
      position: [16, "Float32", 3],
      heading: [28, "Float32", 2],
      health: [36, "Float32", 1],
    },
  },
  PhxCueSource: {
    size: 8,
    members: {
      template_index: [0, "Uint32", 1],
      slot: [4, "Uint32", 1],
    },
  },
  PhxScene: {
    size: 112,
    members: {
      size: [0, "Uint32", 1],
      tick: [4, "Uint32", 1],
      ticks_per_second: [8, "Float32", 1],
      wind: [12, "Float32", 3],
      land_revision: [24, "BigUint64", 1],
      fog_revision: [32, "BigUint64", 1],
      batch_count: [40, "Uint32", 1],
      land_bounds: [44, "Float32", 4],
      land_counts: [60, "Uint32", 2],
      heights: [68, "Uint32", 1],
      covers: [72, "Uint32", 1],
      bridges: [76, "Uint32", 1],
      bridge_count: [80, "Uint32", 1],
      fog_counts: [84, "Uint32", 2],
      fog_side: [92, "Float32", 1],
      sights: [96, "Uint32", 1],
      memories: [100, "Uint32", 1],
      memory_count: [104, "Uint32", 1],
      cue_sources: [108, "Uint32", 1],
    },
  },
  PhxCue: {
    size: 48,
    members: {
      name: [0, "Uint32", 1],
      object: [8, "BigUint64", 1],
      position: [16, "Float32", 3],
      target: [28, "Float32", 3],
      kind: [40, "Uint32", 1],
    },
  },
  PhxPlayer: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      alliance: [4, "Uint32", 1],
      name: [8, "Uint32", 1],
      money: [16, "BigInt64", 1],
      power: [24, "BigInt64", 1],
      is_defeated: [32, "Uint8", 1],
    },
  },
  PhxFunction: {
    size: 20,
    members: {
      name: [0, "Uint32", 1],
      phase: [4, "Uint32", 1],
      run: [8, "Uint32", 1],
      after: [12, "Uint32", 1],
      before: [16, "Uint32", 1],
    },
  },
  PhxWorldModule: {
    size: 40,
    members: {
      size: [0, "Uint32", 1],
      state_type: [4, "Uint32", 1],
      user: [8, "Uint32", 1],
      functions: [12, "Uint32", 1],
      function_count: [16, "Uint32", 1],
      height: [20, "Uint32", 1],
      ground: [24, "Uint32", 1],
      sight: [28, "Uint32", 1],
      wind: [32, "Uint32", 1],
      revision: [36, "Uint32", 1],
    },
  },
  PhxCasting: {
    size: 32,
    members: {
      power: [0, "Uint32", 1],
      at: [4, "Float32", 3],
      target: [16, "BigUint64", 1],
      option: [24, "Uint8", 1],
    },
  },
} as const;

/** The functions of the C library. A pointer is a number. */
export interface Functions {
  phx_abi_version(): number;
  phx_last_error(): number;
  phx_buffer_data(buffer: bigint, data: number, length: number): number;
  phx_buffer_destroy(buffer: bigint): number;
  phx_sim_send(sim: bigint, objects: number, count: number, message: number): number;
  phx_sim_defer(sim: bigint, delay: number, effect: number): number;
  phx_sim_report(sim: bigint, subject: bigint, event: number): number;
  phx_sim_announce(sim: bigint, sender: bigint, event: number): number;
  phx_sim_ask(sim: bigint, question: number, answer_type: number, answers: number, capacity: number, count: number): number;
  phx_sim_ask_json(sim: bigint, question: number, answers: number): number;
  phx_sim_get(sim: bigint, object: bigint, tag: number, value_type: number, value: number): number;
  phx_sim_get_json(sim: bigint, object: bigint, state: number): number;
  phx_sim_module(sim: bigint, state_type: number, state: number): number;
  phx_sim_set_module(sim: bigint, state: number): number;
  phx_sim_find_name(sim: bigint, domain: number, name: number, found: number): number;
  phx_sim_name(sim: bigint, domain: number, name: number, found: number): number;
  phx_content_types(content: bigint, types: number): number;
  phx_fail(message: number): number;
  phx_registry_add_class(registry: bigint, module_class: number): number;
  phx_setup_find(setup: bigint, domain: number, name: number, found: number): number;
  phx_setup_set_part(setup: bigint, part: number): number;
  phx_setup_request(setup: bigint, world_module: number): number;
  phx_setup_wake_on_part(setup: bigint, part: number): number;
  phx_setup_wake_on_stat(setup: bigint, stat: number): number;
  phx_setup_wake_on_modifier(setup: bigint, modifier: number): number;
  phx_setup_diagnose(setup: bigint, is_error: number, message: number): number;
  phx_content_load(registry: bigint, layers: number, count: number, content: number): number;
  phx_content_load_for_scenario(registry: bigint, path: number, content: number): number;
  phx_content_warnings(content: bigint, text: number): number;
  phx_content_fingerprint(content: bigint, fingerprint: number): number;
  phx_content_destroy(content: bigint): number;
  phx_context_random(context: bigint, row: number, bits: number): number;
  phx_context_random_stream(context: bigint, row: number, stream: number): number;
  phx_context_sleep(context: bigint, row: number, ticks: number): number;
  phx_context_stagger(context: bigint, row: number, period: number, ticks: number): number;
  phx_context_signal(context: bigint, row: number, part: number): number;
  phx_context_remove(context: bigint, row: number): number;
  phx_context_kill(context: bigint, row: number): number;
  phx_context_finish_order(context: bigint, row: number, failure: number): number;
  phx_context_set_flag(context: bigint, row: number, domain: number, flag: number, is_on: number): number;
  phx_context_steer(context: bigint, row: number, to: number): number;
  phx_context_engage(context: bigint, row: number, victim: bigint): number;
  phx_context_begin_mission(context: bigint, row: number, mission: number, number: number): number;
  phx_context_end_mission(context: bigint, row: number, number: number): number;
  phx_context_mission(context: bigint, row: number, number: number, progress: number, is_idle: number): number;
  phx_context_zone(context: bigint, name: number): number;
  phx_context_count(context: bigint, name: number, amount: bigint): number;
  phx_context_find(context: bigint, row: number, area: number, ids: number, capacity: number, count: number): number;
  phx_context_nearest_enemies(context: bigint, positions: number, range: number, enemies: number): number;
  phx_context_look(context: bigint, row: number, object: bigint, seen: number): number;
  phx_context_positions(context: bigint, objects: number, count: number, positions: number, are_there: number): number;
  phx_context_repulsions(context: bigint, points: number, count: number, radius: number, strength: number, pushes: number): number;
  phx_context_get(context: bigint, object: bigint, value_type: number, value: number): number;
  phx_context_module(context: bigint, state_type: number, state: number): number;
  phx_context_ask(context: bigint, question: number, answer_type: number, answers: number, capacity: number, count: number): number;
  phx_context_name(context: bigint, domain: number, name: number, found: number): number;
  phx_context_send(context: bigint, row: number, target: bigint, delay: number, message: number): number;
  phx_context_order(context: bigint, row: number, target: bigint, is_queued: number, order: number, number: number): number;
  phx_context_defer(context: bigint, row: number, delay: number, effect: number): number;
  phx_context_report(context: bigint, row: number, event: number): number;
  phx_context_announce(context: bigint, row: number, event: number): number;
  phx_context_subscribe(context: bigint, row: number, broadcast: number, sender: bigint, is_wanted: number): number;
  phx_context_hit(context: bigint, row: number, target: bigint, amount: number, damage_type: number): number;
  phx_context_modify(context: bigint, row: number, target: bigint, modifier: number, lasts: number, strength: number): number;
  phx_context_unmodify(context: bigint, row: number, target: bigint, modifier: number): number;
  phx_context_play(context: bigint, row: number, cue: number): number;
  phx_context_spawn(context: bigint, row: number, spawn: number): number;
  phx_context_draw(context: bigint, row: number, shape: number): number;
  phx_sim_draw(sim: bigint, shape: number): number;
  phx_sim_take_shapes(sim: bigint, wants_more: number, shapes: number): number;
  phx_registry_add_type(registry: bigint, declaration: number): number;
  phx_sim_events(sim: bigint, events: number, capacity: number, count: number): number;
  phx_sim_keep_events(sim: bigint, name: number, is_kept: number): number;
  phx_sim_count_events(sim: bigint, name: number, count: number): number;
  phx_sim_read_events(sim: bigint, value_type: number, values: number, subjects: number, capacity: number, count: number): number;
  phx_sim_events_json(sim: bigint, events: number): number;
  phx_sim_shape_map(sim: bigint, land: number): number;
  phx_sim_switch_on_fog(sim: bigint): number;
  phx_registry_declare(registry: bigint, domain: number, names: number): number;
  phx_content_find(content: bigint, domain: number, name: number, found: number): number;
  phx_content_name(content: bigint, domain: number, name: number, found: number): number;
  phx_sim_spawn(sim: bigint, spawns: number, count: number, ids: number): number;
  phx_sim_remove(sim: bigint, object: bigint): number;
  phx_sim_hit(sim: bigint, object: bigint, amount: number, damage_type: number): number;
  phx_sim_change_team(sim: bigint, object: bigint, team: number): number;
  phx_sim_object(sim: bigint, id: bigint, object: number): number;
  phx_sim_inspect(sim: bigint, object: bigint, text: number): number;
  phx_sim_find(sim: bigint, area: number, ids: number, capacity: number, count: number): number;
  phx_sim_modify(sim: bigint, object: bigint, modifier: number, is_given: number): number;
  phx_sim_order(sim: bigint, command: number): number;
  phx_sim_accept_order(sim: bigint, object: bigint, is_accepted: number): number;
  phx_sim_refuse(sim: bigint, object: bigint, reason: number): number;
  phx_command_pack(command: number, bytes: number): number;
  phx_content_pack(content: bigint, command: number, bytes: number): number;
  phx_sim_order_from(sim: bigint, player: number, bytes: number, length: number): number;
  phx_tracy_start(is_remote: number): number;
  phx_tracy_wait(milliseconds: number, has_come: number): number;
  phx_tracy_flush(): number;
  phx_sim_random(sim: bigint, key: bigint, stream: number): number;
  phx_random_bits(stream: number): bigint;
  phx_random_whole(stream: number, low: number, high: number): number;
  phx_random_between(stream: number, low: number, high: number): number;
  phx_random_direction(stream: number, direction: number): void;
  phx_sin(angle: number): number;
  phx_cos(angle: number): number;
  phx_atan2(y: number, x: number): number;
  phx_registry_create(registry: number): number;
  phx_registry_create_with(contents: number, registry: number): number;
  phx_registry_set_rules(registry: bigint, name: number, version: number): number;
  phx_registry_add_refusal(registry: bigint, code: number, reason: number): number;
  phx_registry_destroy(registry: bigint): number;
  phx_sim_save(sim: bigint, save: number): number;
  phx_sim_save_file(sim: bigint, path: number): number;
  phx_sim_load(sim: bigint, bytes: number, length: number, changes: number): number;
  phx_sim_load_file(sim: bigint, path: number, changes: number): number;
  phx_sim_diff(left: bigint, right: bigint, limit: number, text: number): number;
  phx_sim_checkpoint(sim: bigint, checkpoint: number): number;
  phx_sim_restore(sim: bigint, checkpoint: bigint): number;
  phx_checkpoint_destroy(checkpoint: bigint): number;
  phx_sim_record(sim: bigint, path: number): number;
  phx_sim_replay(sim: bigint, path: number): number;
  phx_sim_seek(sim: bigint, tick: number): number;
  phx_sim_create(content: bigint, settings: number, sim: number): number;
  phx_sim_step(sim: bigint): number;
  phx_sim_hash(sim: bigint, hash: number): number;
  phx_sim_progress(sim: bigint, progress: number): number;
  phx_sim_destroy(sim: bigint): number;
  phx_snapshot_create(snapshot: number): number;
  phx_sim_capture(sim: bigint, viewpoint: number, snapshot: bigint, batches: number): number;
  phx_snapshot_batch(snapshot: bigint, index: number, batch: number): number;
  phx_snapshot_column(snapshot: bigint, batch: number, name: number, width: number, values: number): number;
  phx_snapshot_matrices(snapshot: bigint, earlier: bigint, batch: number, share: number, matrices: number): number;
  phx_snapshot_pair(snapshot: bigint, earlier: bigint, batch: number, rows: number, earlier_batch: number): number;
  phx_snapshot_scene(snapshot: bigint, scene: number): number;
  phx_snapshot_cues(snapshot: bigint, cues: number, capacity: number, count: number): number;
  phx_snapshot_destroy(snapshot: bigint): number;
  phx_sim_add_player(sim: bigint, name: number, alliance: number, team: number): number;
  phx_sim_player(sim: bigint, team: number, player: number): number;
  phx_sim_deposit(sim: bigint, team: number, resource: number, amount: bigint): number;
  phx_sim_grant(sim: bigint, team: number, upgrade: number): number;
  phx_sim_seat_computer(sim: bigint, team: number, strength: number): number;
  phx_sim_join_faction(sim: bigint, team: number, faction: number, base: number): number;
  phx_type_struct(name: number, size: number, fields: number, count: number, described: number): number;
  phx_type_name(domain: number, described: number): number;
  phx_type_chars(size: number, described: number): number;
  phx_type_array(item: number, count: number, described: number): number;
  phx_type_list(item: number, room: number, described: number): number;
  phx_type_optional(value: number, described: number): number;
  phx_registry_add_world_module(registry: bigint, module: number): number;
}
