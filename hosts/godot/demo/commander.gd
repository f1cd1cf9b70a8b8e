class_name Commander
extends Control
## Selects and orders the blue army, and moves the camera.

const HELP: String = "Drag selects. A right click attacks, or with Shift moves. Arrows and wheel."
const PLAYER: int = 1

@export var simulation: PhalanxSimulation
@export var camera: Camera3D

var selection: PackedInt64Array = []

var _drag: Rect2 = Rect2()
var _is_dragging: bool = false


func _process(seconds: float) -> void:
	var way: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	camera.position += Vector3(way.x, 0, way.y) * camera.position.y * seconds


func _draw() -> void:
	if _is_dragging:
		draw_rect(_drag.abs(), Color.WHITE, false)


func _gui_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var click := event as InputEventMouseButton
	if motion:
		_drag.end = motion.position
	elif click and click.button_index == MOUSE_BUTTON_LEFT:
		_is_dragging = click.pressed
		if click.pressed:
			_drag = Rect2(click.position, Vector2.ZERO)
		else:
			_select(_drag.abs().expand(click.position).grow(4))
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT:
		_order(click.position, click.shift_pressed)
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_UP:
		camera.position -= camera.basis.z * camera.position.y * 0.15
	elif click and click.pressed and click.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		camera.position += camera.basis.z * camera.position.y * 0.15
	queue_redraw()


func look_from_above(target: Vector3, height: float) -> void:
	camera.look_at_from_position(target + Vector3(0, height, height * 0.6), target)


func _select(box: Rect2) -> void:
	var view: Projection = (
		camera.get_camera_projection() * Projection(camera.get_camera_transform().affine_inverse())
	)
	var flip := Vector2(2, -2) / size
	var area := Rect2(box.position * flip + Vector2(-1, 1), box.size * flip)
	selection = simulation.pick_box(view, area, PLAYER)
	simulation.select(selection)


func _order(pixel: Vector2, only_moves: bool) -> void:
	var origin: Vector3 = camera.project_ray_origin(pixel)
	var ground: Variant = Plane(Vector3.UP).intersects_ray(origin, camera.project_ray_normal(pixel))
	if ground is Vector3:
		var to: Vector2 = PhalanxSimulation.to_map(ground)
		simulation.order(
			"Move" if only_moves else "AttackMove", {"to": to}, selection, PLAYER, false
		)
