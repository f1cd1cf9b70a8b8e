// An instance has its team's colour. Its custom data is its health, whether it is selected, and its marks.
shader_type spatial;

const int DEAD = 2;

void vertex() {
	bool is_dead = (int(INSTANCE_CUSTOM.z) & DEAD) != 0;
	vec3 living = mix(COLOR.rgb * (0.4 + 0.6 * INSTANCE_CUSTOM.x), vec3(1.0, 1.0, 0.3), INSTANCE_CUSTOM.y);
	COLOR.rgb = is_dead ? vec3(0.05) : living;
}

void fragment() {
	ALBEDO = COLOR.rgb * 0.8;
	EMISSION = COLOR.rgb * 0.15;
}
