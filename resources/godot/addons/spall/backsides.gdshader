// The caps between chunks. UV2 gives the ids on a cap's two sides, and it shows while exactly one of them stands.
shader_type spatial;
render_mode cull_disabled;

#include "chunks.gdshaderinc"

void vertex() {
	UV = broken_uv(VERTEX, NORMAL);
	if (stands(int(round(UV2.x))) == stands(int(round(UV2.y)))) {
		VERTEX = vec3(0.0);
	}
}

void fragment() {
	ALBEDO = broken_color(UV);
	ROUGHNESS = 0.95;
}
