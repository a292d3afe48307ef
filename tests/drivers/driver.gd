# Plays the scenes with each exported agent, under Godot 3. See tests/all/exports/scenes.rs.
extends SceneTree

var cells := {}


func cell_at(x: int, y: int) -> int:
	return cells.get(Vector2(x, y), -1)


func _init() -> void:
	var file := File.new()
	file.open("res://scenes.txt", File.READ)
	var lines := file.get_as_text().split("\n", false)
	file.open("res://printed.txt", File.WRITE)
	var number := 0
	while file.file_exists("res://agent%d.gd" % number):
		play(load("res://agent%d.gd" % number), lines, file)
		number += 1
	file.close()
	quit()


func play(script, lines, out: File) -> void:
	var agent = null
	var steps: Array = script.Step.keys()
	var moves: Array = script.Move.keys()
	for line in lines:
		var words = line.split(" ")
		var x := int(words[1])
		var y := int(words[2])
		match words[0]:
			"put":
				cells[Vector2(x, y)] = int(words[3])
			"new":
				agent = script.new(self, x, y, int(words[3]), int(words[4]))
			"step":
				for _step in range(x):
					show(out, steps[agent.step()], agent)
			"toward":
				show(out, moves[agent.move_toward(x, y)], agent)
			"goal":
				agent.set_goal(x, y)
			"chase":
				if agent.has_method("chase"):
					agent.chase(x, y)
			"place":
				agent.move_to(x, y, 2)
			"forget":
				if agent.has_method("forget_trail"):
					agent.forget_trail()
			"changed":
				agent.map_changed()
			"reload":
				var state: Array = parse_json(to_json(agent.save_state()))
				agent = script.new(self, 0, 0, 0, 0)
				if agent.load_state(state) and not agent.load_state([1, 2, 3]):
					out.store_string(PoolStringArray(state).join(" ") + ";")
			"end":
				out.store_string("\n")


func show(out: File, event: String, agent) -> void:
	out.store_string("%s %d,%d %d;" % [event, agent.x, agent.y, agent.heading])
