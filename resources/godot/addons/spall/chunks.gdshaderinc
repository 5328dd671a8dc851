// What a building's surface and its backsides share.

// By chunk id. Every table is as wide as this one.
uniform sampler2D standing : filter_nearest;
uniform sampler2D broken_map : source_color, filter_linear_mipmap, repeat_enable;
// In metres.
uniform float broken_size;

ivec2 table_texel(int row) {
	int width = textureSize(standing, 0).x;
	return ivec2(row % width, row / width);
}

bool stands(int id) {
	return texelFetch(standing, table_texel(id), 0).r > 0.5;
}

vec2 broken_uv(vec3 point, vec3 normal) {
	vec3 across = normalize(cross(abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), normal));
	return vec2(dot(point, across), dot(point, cross(normal, across))) / broken_size;
}

// Darker and warmer than any weathered outside, so that a hole reads as one from afar.
vec3 broken_color(vec2 uv) {
	return vec3(0.8, 0.76, 0.7) * texture(broken_map, uv).rgb;
}
