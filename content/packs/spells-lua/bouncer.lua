-- The hops from the given target on, each holding all those after it.
local function chain(targets, index)
  if targets[index] then
    return { target = targets[index], rest = chain(targets, index + 1) }
  end
end

-- Throws a fireball at the first hop whose target is alive.
local function bounce(hop, from)
  if not hop then
    return
  elseif not alive(hop.target) then
    return bounce(hop.rest, from)
  end
  instance("LuaChainFireball", from, {
    caster = params.caster,
    target = hop.target,
    point = position(hop.target),
    fire = params.fire * 2,
    hops = hop.rest,
  })
end

function create(self)
  self.hops = params.hops or chain(params.targets or {}, 1)
end

function event(self, name, details)
  if name == "ProjectileEnd" then
    bounce(self.hops, details.point)
  end
end
