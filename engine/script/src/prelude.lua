-- What scripts can use. Nothing here may keep anything from call to call, depend on an address or
-- on the order of a hash table, or loop in C for longer than memory allows.
local native, host_functions = ...
local error, select, setmetatable, type = error, select, setmetatable, type
local keys, show, unpack = native.keys, native.tostring, table.unpack

local function refuse_change()
  error("the library cannot be changed", 2)
end

local function frozen(contents)
  return setmetatable({}, { __index = contents, __newindex = refuse_change })
end

local function pick(from, names, into)
  for name in names:gmatch("%S+") do
    into[name] = from[name]
  end
  return into
end

local api = pick(_ENV, "assert error ipairs select tonumber type", {})
api.tostring, api.next = show, native.next

function api.pairs(t)
  local sorted, index = keys(t), 0
  return function()
    local key
    repeat
      index = index + 1
      key = sorted[index]
    until key == nil or t[key] ~= nil
    if key ~= nil then
      return key, t[key]
    end
  end
end

local function shown(...)
  local values = { ... }
  for index = 1, select("#", ...) do
    local value = values[index]
    if type(value) ~= "number" or value ~= value then
      values[index] = show(value)
    end
  end
  return values
end

-- Tables

local tables = pick(table, "concat pack unpack", {})

function tables.insert(list, ...)
  local last, place, value = #list, ...
  if select("#", ...) < 2 then
    place, value = last + 1, place
  elseif place < 1 or place > last + 1 then
    error("the position is out of bounds", 2)
  end
  for index = last, place, -1 do
    list[index + 1] = list[index]
  end
  list[place] = value
end

function tables.remove(list, place)
  local last = #list
  place = place or last
  if place >= 1 and place <= last then
    local value = list[place]
    for index = place, last do
      list[index] = list[index + 1]
    end
    return value
  end
end

local function ascending(a, b)
  return a < b
end

local function merge_sort(list, spare, first, last, before)
  if first >= last then
    return
  end
  local middle = (first + last) // 2
  merge_sort(list, spare, first, middle, before)
  merge_sort(list, spare, middle + 1, last, before)
  local left, right = first, middle + 1
  for index = first, last do
    if left > middle or (right <= last and before(list[right], list[left])) then
      spare[index], right = list[right], right + 1
    else
      spare[index], left = list[left], left + 1
    end
  end
  for index = first, last do
    list[index] = spare[index]
  end
end

-- Lua's own sort takes some pivots from the clock. This one is stable.
function tables.sort(list, before)
  merge_sort(list, {}, 1, #list, before or ascending)
end

-- Strings

local strings = pick(string, "byte char len lower reverse sub upper", {})
local find, format, gsub, rep = string.find, string.format, string.gsub, string.rep

function strings.format(pattern, ...)
  if find(gsub(pattern, "%%%%", ""), "%%%-?%d?%d?p") then
    error("a script cannot see addresses", 2)
  end
  return format(pattern, unpack(shown(...), 1, select("#", ...)))
end

function strings.rep(text, count, separator)
  return text == "" and (separator or "") == "" and "" or rep(text, count, separator)
end

-- Numbers

local numbers = pick(math, "abs ceil deg floor fmod huge max maxinteger min mininteger", native.math)
pick(math, "modf pi rad sqrt tointeger type", numbers)

local exponent = {
  __pow = function(base, boxed)
    return numbers.pow(base, boxed[1])
  end,
}
local power = setmetatable({}, {
  __newindex = refuse_change,
  __pow = function(_, value)
    return setmetatable({ value }, exponent)
  end,
})

-- The engine

local host, params

local function ask(...)
  if not host then
    error("only a hook can reach the world or `params`", 3)
  end
  return host(...)
end

for number, name in ipairs(host_functions) do
  api[name] = function(...)
    return ask(number, ...)
  end
end

local get_params, print = api.params, api.print
numbers.random, api.random, api.params = api.random, nil, nil

function api.print(...)
  print(tables.concat(shown(...), " "))
end

api.math, api.string, api.table = frozen(numbers), frozen(strings), frozen(tables)
getmetatable("").__index = strings

setmetatable(api, {
  __index = function(_, name)
    if name == "params" then
      params = params or get_params()
      return params
    end
  end,
})

local loading = { __index = api }
local running = {
  __index = api,
  __newindex = function(_, name)
    error("`" .. show(name) .. "` would be forgotten after this call: keep it in `self`", 2)
  end,
}

-- Runs a file afresh, and then one of its hooks. With no hook, gives the file's result and globals.
return function(file, hook, lent_host, ...)
  local globals = setmetatable({}, loading)
  host, params = nil, nil
  local result = file(globals, power)
  if not hook then
    return result, globals
  end
  host = lent_host
  setmetatable(globals, running)[hook](...)
  host, params = nil, nil
end
