-- Plays the scenes with each exported agent. See tests/all/exports/scenes.rs.
local calls = {}
for line in io.lines("scenes.txt") do
  local name, x, y, a, b = line:match("(%S+) (%S+) (%S+) (%S+) (%S+)")
  calls[#calls + 1] = { name, tonumber(x), tonumber(y), tonumber(a), tonumber(b) }
end

for number = 0, #arg - 1 do
  local Agent, cells, agent = require("agent" .. number), {}, nil
  local function cell_at(x, y) return cells[y] and cells[y][x] or Agent.WALL end
  local function show(event) io.write(event, " ", agent.x, ",", agent.y, " ", agent.heading, ";") end
  for _, call in ipairs(calls) do
    local name, x, y, a, b = call[1], call[2], call[3], call[4], call[5]
    if name == "put" then
      cells[y] = cells[y] or {}
      cells[y][x] = a
    elseif name == "new" then agent = Agent.new(cell_at, x, y, a, b)
    elseif name == "step" then for _ = 1, x do show(agent:step()) end
    elseif name == "toward" then show(agent:move_toward(x, y))
    elseif name == "goal" then agent:set_goal(x, y)
    elseif name == "chase" and agent.chase then agent:chase(x, y)
    elseif name == "place" then agent:move_to(x, y, 2)
    elseif name == "forget" and agent.forget_trail then agent:forget_trail()
    elseif name == "changed" then agent:map_changed()
    elseif name == "reload" then
      local state = agent:save_state()
      agent = Agent.new(cell_at, 0, 0, 0, 0)
      assert(agent:load_state(state) and not agent:load_state({ 1, 2, 3 }))
      io.write(table.concat(state, " "), ";")
    elseif name == "end" then io.write("\n")
    end
  end
  assert(not pcall(agent.move_toward, agent, 0.5, 0))
end
