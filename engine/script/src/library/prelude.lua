-- Puts together what scripts can use, and runs their hooks. Nothing here may keep anything from
-- call to call. This file is rewritten like any script, so its operators are safe and counted.
local native = ...
local error, select, setmetatable = error, select, setmetatable
local keys, next_key, next_index, begin_hook = native.keys, native.next, native.next_index, native.begin_hook
local api, numbers, strings, tables = native.base, native.math, native.string, native.table
local show, unpack = api.tostring, tables.unpack

api.type = type

function api.next(t, last)
  local key = next_key(t, last)[1]
  if key == nil then
    return nil, nil
  end
  return key, t[key]
end

function api.ipairs(list)
  return next_index, list, 0
end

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

-- Tables

function tables.unpack(list, first, last)
  return unpack(list, first, last or #list)
end

function tables.insert(list, place, ...)
  local last = #list
  if select("#", ...) == 0 then
    list[last + 1] = place
    return
  elseif place < 1 or place > last + 1 then
    error("the position is out of bounds", 2)
  end
  for index = last, place, -1 do
    list[index + 1] = list[index]
  end
  list[place] = ...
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

-- Strings and numbers

local string_metatable = getmetatable("")
for name, metamethod in pairs(native.string_metatable) do
  string_metatable[name] = metamethod
end
string_metatable.__index = strings

numbers.huge, numbers.pi = math.huge, math.pi
numbers.maxinteger, numbers.mininteger = math.maxinteger, math.mininteger

-- The engine

local params

for name, host_function in pairs(native.host_functions) do
  api[name] = host_function
end

local get_params, print = api.params, api.print
numbers.random, api.random, api.params = api.random, nil, nil

function api.print(...)
  local values = { ... }
  for index = 1, select("#", ...) do
    values[index] = show(values[index])
  end
  print(tables.concat(values, " "))
end

local function refuse_change()
  error("the library cannot be changed", 2)
end

local function frozen(contents)
  return setmetatable({}, { __index = contents, __newindex = refuse_change })
end

api.math, api.string, api.table = frozen(numbers), frozen(strings), frozen(tables)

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

-- Runs a file afresh, and then one of its hooks, and gives that `self` back. With no hook, gives the
-- file's result and globals.
return function(file, hook, own, ...)
  local globals = setmetatable({}, loading)
  params = nil
  local result = file(globals)
  if not hook then
    return result, globals
  end
  begin_hook()
  setmetatable(globals, running)[hook](own, ...)
  return own
end
