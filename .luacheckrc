-- The prelude runs on plain Lua. Scripts get the engine's functions, and define hooks.
std = "lua54"
max_line_length = 120

local script = {
  globals = { "create", "update", "damage", "die", "event" },
  read_globals = {
    "alive", "announce", "face", "heading", "health", "hit", "instance", "kill", "me", "move", "near",
    "params", "position", "remove", "sleep", "subscribe", "tick", "tick_rate", "unsubscribe",
  },
}
files["content/packs"] = script
files["engine/script/tests"] = script
