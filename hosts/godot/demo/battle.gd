extends Node3D
## Draws the simulation's objects as boxes, with one MultiMesh for each template.

var _meshes: Dictionary[String, MultiMesh] = {}
var _deaths: int = 0

@onready var _simulation: PhalanxSimulation = $Simulation
@onready var _commander: Commander = $Commander
@onready var _status: Label = $Status


func _ready() -> void:
	_simulation.event_reported.connect(func(_died: Variant) -> void: _deaths += 1)
	var size: Vector2 = _simulation.get_map_size()
	var plane := PlaneMesh.new()
	var grass := StandardMaterial3D.new()
	var ground := MeshInstance3D.new()
	grass.albedo_color = Color(0.22, 0.3, 0.16)
	plane.size = size
	plane.material = grass
	ground.mesh = plane
	ground.position = _simulation.to_scene(size / 2)
	add_child(ground)
	_commander.look_from_above(ground.position, size.y * 0.9)


func _process(_seconds: float) -> void:
	var templates: Dictionary = _simulation.get_templates()
	var drawn: int = 0
	for template: String in templates:
		if not _meshes.has(template):
			_meshes[template] = _add_multimesh(templates[template])
		drawn += _simulation.fill_multimesh(template, _meshes[template])
	_status.text = (
		"Tick %d: %d objects, %d units and shots destroyed, %d selected\n%s"
		% [_simulation.get_tick(), drawn, _deaths, _commander.selection.size(), Commander.HELP]
	)


func _add_multimesh(bounds: AABB) -> MultiMesh:
	var box := BoxMesh.new()
	var material := ShaderMaterial.new()
	var instance := MultiMeshInstance3D.new()
	material.shader = preload("res://unit.gdshader")
	box.size = bounds.size.maxf(2)
	box.material = material
	instance.multimesh = MultiMesh.new()
	instance.multimesh.mesh = box
	# With its box given, Godot need not work it out from every instance in every frame.
	instance.multimesh.custom_aabb = AABB(Vector3.ONE * -1e5, Vector3.ONE * 2e5)
	instance.position.y = bounds.get_center().y
	add_child(instance)
	return instance.multimesh
