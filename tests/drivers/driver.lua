-- Plays the scenes with each exported agent. See tests/all/exports/scenes.rs.
local calls = {}
for line in io.lines("scenes.txt") do
  local name, x, y, a, b = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
  calls[#calls + 1] = { name, tonumber(x), tonumber(y), tonumber(a), tonumber(b) }
end

local brains = assert(io.open("brains.txt"))
for number = 0, #arg - 1 do
  local Agent, cells, agent = require("agent" .. number), {}, nil
  local brain, numbers = brains:read("*n"), {}
  local function cell_at(x, y) return cells[y] and cells[y][x] or Agent.WALL end
  local function show(event) io.write(event, " ", agent.x, ",", agent.y, " ", agent.heading, ";") end
  for _, call in ipairs(calls) do
    local name, x, y, a, b = call[1], call[2], call[3], call[4], call[5]
    if name == "put" then
      cells[y] = cells[y] or {}
      cells[y][x] = a
    elseif name == "new" then agent = Agent.new(cell_at, x, y, a, b, brain)
    elseif name == "step" then for _ = 1, x do show(agent:step()) end
    elseif name == "toward" then show(agent:move_toward(x, y))
    elseif name == "away" then show(agent:move_away(x, y))
    elseif name == "gather" then show(agent:gather_at(x, y))
    elseif name == "explore" then show(agent:explore())
    elseif name == "goal" then agent:set_goal(x, y)
    elseif name == "chase" then agent:chase(x, y)
    elseif name == "place" then agent:move_to(x, y, 2)
    elseif name == "stay" then agent:move_to(agent.x, agent.y, agent.heading)
    elseif name == "number" then numbers[#numbers + 1] = x
    elseif name == "load" then
      io.write(tostring(agent:load_state(numbers)), ";")
      numbers = {}
    elseif name == "forget" then agent:forget_trail()
    elseif name == "changed" then agent:map_changed()
    elseif name == "reload" then
      local state = agent:save_state()
      agent = Agent.new(cell_at, 0, 0, 0, 0, brain)
      assert(agent:load_state(state) and not agent:load_state(nil) and not agent:load_state("state"))
      io.write(table.concat(state, " "), ";")
    elseif name == "end" then io.write("\n")
    end
  end
  for _, wrong in ipairs({ 2 ^ 40, 0.5, math.huge, true, "1" }) do
    local state = agent:save_state()
    state[2] = wrong
    assert(not agent:load_state(state) and not pcall(agent.move_toward, agent, wrong, 0))
    local lost = Agent.new(function() return wrong end, 0, 0, 5, 0, brain)
    pcall(lost.move_toward, lost, 5, 0)
    assert(lost.x == 0 and lost.y == 0)
  end
end
