// Paving slabs of two metres, each a little different.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.42, 0.41, 0.39);

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz / 2.0;
}

void fragment() {
	vec2 blur = fwidth(place);
	vec2 joint = smoothstep(0.495 - blur, 0.495 + blur, abs(fract(place) - 0.5));
	float shade = fract(sin(dot(floor(place), vec2(12.9898, 78.233))) * 43758.5) - 0.5;
	float nearness = 1.0 - smoothstep(0.02, 0.2, length(blur));
	ALBEDO = color * (1.0 + nearness * (0.07 * shade - 0.25 * max(joint.x, joint.y)));
	ROUGHNESS = 0.95;
}
