-- The chain fireball again, with a script where the other has a SpawnPayload.
-- This folder is a layer on top of `spells`.
local bouncer = { Type = "ScriptObject", Script = "bouncer.lua" }

return {
  { Type = "SpecialPower", Name = "LuaChainFireball", Range = 200, ReloadTime = 3000, StartsCharged = true },
  { Name = "LuaChainFireball", Inherits = "Fireball", Components = { bouncer } },
  {
    Name = "Pyromancer",
    Components = {
      {
        Type = "Spell", Tag = "LuaChainFireball", SpecialPowerTemplate = "LuaChainFireball",
        Descriptor = "LuaChainFireball",
        Select = "CONE", Radius = 200, Angle = 60, MaxTargets = 100, For = "NEXT_TARGET",
      },
    },
  },
}
