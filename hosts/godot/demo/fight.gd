extends SceneTree
## Fights the battle of `phalanx run --units N` with no window, and prints what a tick and filling
## the MultiMeshes take, and then the hash: godot --headless --script fight.gd -- N


func _init() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var simulation := PhalanxSimulation.new()
	simulation.battle_units = int(arguments[0]) if arguments else 1000
	simulation.threads = 1
	simulation.start()
	var meshes: Dictionary[String, MultiMesh] = {}
	var stepping: int = 0
	var filling: int = 0
	for tick: int in simulation.get_end():
		var started: int = Time.get_ticks_usec()
		simulation.step()
		var stepped: int = Time.get_ticks_usec()
		for template: String in simulation.get_templates():
			if not meshes.has(template):
				meshes[template] = MultiMesh.new()
			simulation.fill_multimesh(template, meshes[template])
		stepping += stepped - started
		filling += Time.get_ticks_usec() - stepped
	var each: float = 1000.0 * simulation.get_end()
	print("tick with snapshot %.4f ms, MultiMeshes %.4f ms" % [stepping / each, filling / each])
	print(simulation.get_hash())
	simulation.free()
	quit()
