# Plays the scenes with each exported agent, under Godot 3. See tests/all/exports/scenes.rs.
extends SceneTree

var cells := {}
var brain := -1


func cell_at(x: int, y: int):
	return cells.get(Vector2(x, y), -1)


func make(script, x: int, y: int, a: int, b: int):
	return script.new(self, x, y, a, b) if brain < 0 else script.new(self, x, y, a, b, brain)


func _init() -> void:
	var file := File.new()
	file.open("res://scenes.txt", File.READ)
	var lines := file.get_as_text().split("\n", false)
	file.open("res://brains.txt", File.READ)
	var brains := file.get_as_text().strip_edges().split(" ")
	file.open("res://printed.txt", File.WRITE)
	var number := 0
	while file.file_exists("res://agent%d.gd" % number):
		brain = int(brains[number])
		play(load("res://agent%d.gd" % number), lines, file)
		number += 1
	file.close()
	quit()


func play(script, lines, out: File) -> void:
	var agent = null
	var numbers := []
	var steps: Array = script.Step.keys()
	var moves: Array = script.Move.keys()
	for line in lines:
		var words = line.split(" ")
		var x := int(words[1])
		var y := int(words[2])
		match words[0]:
			"put":
				# A game may give what is no whole number at all.
				cells[Vector2(x, y)] = {10: INF, -77: 0.5}.get(int(words[3]), int(words[3]))
			"new":
				agent = make(script, x, y, int(words[3]), int(words[4]))
			"step":
				for _step in range(x):
					show(out, steps[agent.step()], agent)
			"toward":
				show(out, moves[agent.move_toward(x, y)], agent)
			"away":
				show(out, moves[agent.move_away(x, y)], agent)
			"gather":
				show(out, moves[agent.gather_at(x, y)], agent)
			"explore":
				show(out, moves[agent.explore()], agent)
			"goal":
				agent.set_goal(x, y)
			"chase":
				agent.chase(x, y)
			"place":
				agent.move_to(x, y, 2)
			"stay":
				agent.move_to(agent.x, agent.y, agent.heading)
			"number":
				numbers.append(x)
			"load":
				out.store_string("%s;" % agent.load_state(numbers))
				numbers = []
			"forget":
				agent.forget_trail()
			"changed":
				agent.map_changed()
			"reload":
				var state: Array = parse_json(to_json(agent.save_state()))
				agent = make(script, 0, 0, 0, 0)
				var refuses: bool = not agent.load_state(null) and not agent.load_state("state")
				for wrong in [1 << 40, 0.5, INF, "1", null]:
					refuses = refuses and not agent.load_state([state[0], wrong] + state.slice(2, state.size()))
				if refuses and agent.load_state(state):
					for number in state:
						out.store_string("%d " % number)
					out.store_string(";")
			"end":
				out.store_string("\n")


func show(out: File, event: String, agent) -> void:
	out.store_string("%s %d,%d %d;" % [event, agent.x, agent.y, agent.heading])
