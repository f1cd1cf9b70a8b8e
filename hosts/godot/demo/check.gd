extends SceneTree
## Plays the demo with made-up input, checks what comes of it, and saves a picture into the file
## that is named: godot --script check.gd -- battle.png

var _failures: PackedStringArray = []


func _initialize() -> void:
	var battle: Node = (load("res://battle.tscn") as PackedScene).instantiate()
	var simulation: PhalanxSimulation = battle.get_node("Simulation")
	var commander: Commander = battle.get_node("Commander")
	var events: Array[Dictionary] = []
	var errors: Array[String] = []
	simulation.speed = 0
	simulation.events = ["died", "order_began"]
	simulation.event_reported.connect(func(event: Dictionary) -> void: events.append(event))
	simulation.failed.connect(func(message: String) -> void: errors.append(message))
	root.add_child(battle)
	await process_frame
	for tick: int in 60:
		simulation.step()
	var save: PackedByteArray = simulation.save_state()
	var saved_hash: String = simulation.get_hash()

	var size := Vector2(root.size)
	_click(MOUSE_BUTTON_LEFT, true, size * 0.02)
	_click(MOUSE_BUTTON_LEFT, false, size * Vector2(0.6, 0.98))
	_expect(commander.selection.size() > 1000, "a drag selects over a thousand units")
	events.clear()
	_click(MOUSE_BUTTON_RIGHT, true, size * Vector2(0.2, 0.5))
	simulation.step()
	var began: Array[Dictionary] = events.filter(
		func(it: Dictionary) -> bool: return it["event"] == "order_began"
	)
	_expect(began.size() > 1000, "a click orders them")
	for tick: int in 60:
		simulation.step()
	_expect(events.any(func(it: Dictionary) -> bool: return it["event"] == "died"), "some die")

	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	var picture: Image = root.get_texture().get_image()
	_expect(picture.save_png(OS.get_cmdline_user_args()[0]) == OK, "the picture is saved")
	_expect(
		(
			_count(
				picture,
				func(it: Color) -> bool: return it.r > 0.6 and it.g > 0.6 and it.b < it.r - 0.1
			)
			> 300
		),
		"the selection is drawn"
	)
	_expect(
		_count(picture, func(it: Color) -> bool: return it.r > it.g + 0.2) > 300, "so is the enemy"
	)

	_expect(simulation.ask("Players", {})[1]["name"] == "cinder", "questions are answered")
	_expect(simulation.load_state(save) and simulation.get_hash() == saved_hash, "a save loads")
	var tanks: PackedInt64Array = simulation.spawn("MeridianTank", 1, [Vector2(5, 7)])
	_expect(simulation.inspect(tanks[0])["Position"] == Vector3(5, 7, 0), "an object is made")
	_expect(simulation.pick_ray(Vector3(5, 99, -7), Vector3.DOWN) == tanks[0], "and is picked")
	_expect(
		errors.is_empty() and not simulation.order("Fly", {}, tanks, 1, false),
		"only a mistake fails"
	)
	_expect(errors.size() == 1 and errors[0].contains("Fly"), "and says why")
	for failure: String in _failures:
		printerr("It is not so that " + failure)
	print("%d checks have failed" % _failures.size())
	quit(_failures.size())


func _click(button: MouseButton, is_pressed: bool, at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	event.position = at
	root.push_input(event)


func _count(picture: Image, is_wanted: Callable) -> int:
	var count: int = 0
	for y: int in picture.get_height():
		for x: int in picture.get_width():
			if is_wanted.call(picture.get_pixel(x, y)):
				count += 1
	return count


func _expect(holds: bool, what: String) -> void:
	if not holds:
		_failures.append(what)
