// Cuts the holes: discards the building's surface wherever its chunk no longer stands. UV2 is the atlas's.
shader_type spatial;
#ifdef UNSHADED
render_mode cull_disabled, unshaded;
#else
render_mode cull_disabled;
#endif

// building.gd defines these for a material that differs.
#ifndef FILTER
#define FILTER filter_linear_mipmap
#endif
#ifndef REPEAT
#define REPEAT repeat_enable
#endif

#include "chunks.gdshaderinc"

// Two 16-bit numbers a texel: the chunk at its centre and, if a blob's edge crosses it, its first candidate.
uniform sampler2D atlas : filter_nearest;
// Each candidate's id, the next one, and the rows where its planes start and end; then the planes.
uniform highp sampler2D blobs : filter_nearest;
// How far beneath the surface a point is tested, so that a blob that only rests on a wall takes none of it.
uniform float depth;
// Whether back faces are the building's broken inside.
uniform bool shows_inside;

uniform vec4 color : source_color;
uniform sampler2D color_map : source_color, hint_default_white, FILTER, REPEAT;
uniform float cutoff;
uniform vec2 uv_scale;
uniform vec2 uv_offset;
uniform float roughness;
uniform float metallic;
uniform sampler2D finish_map : hint_default_white, FILTER, REPEAT;
uniform sampler2D normal_map : hint_normal, FILTER, REPEAT;
uniform float normal_scale;
uniform sampler2D occlusion_map : hint_default_white, FILTER, REPEAT;
uniform vec3 emission : source_color;
uniform float emission_energy;
uniform sampler2D emission_map : source_color, hint_default_white, FILTER, REPEAT;

varying vec3 beneath;
varying vec2 inside_uv;

int chunk_at(vec2 uv, vec3 point) {
	ivec2 size = textureSize(atlas, 0);
	ivec4 bytes = ivec4(round(255.0 * texelFetch(atlas, clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1), 0)));
	int entry = bytes.z + 256 * bytes.w;
	int id = entry == 0 ? bytes.x + 256 * bytes.y : 0;
	while (entry > 0 && id == 0) {
		ivec4 candidate = ivec4(texelFetch(blobs, table_texel(entry), 0));
		int row = candidate.z;
		while (row < candidate.w && dot(texelFetch(blobs, table_texel(row), 0), vec4(point, -1.0)) <= 0.0) {
			row++;
		}
		id = row == candidate.w ? candidate.x : 0;
		entry = candidate.y;
	}
	return id;
}

void vertex() {
	UV = UV * uv_scale + uv_offset;
	beneath = VERTEX - depth * NORMAL;
	inside_uv = broken_uv(VERTEX, NORMAL);
}

void fragment() {
	vec4 own = color * COLOR * texture(color_map, UV);
	vec4 finish = texture(finish_map, UV);
	vec3 inside = broken_color(inside_uv);
	ALBEDO = own.rgb;
	ROUGHNESS = roughness * finish.g;
	METALLIC = metallic * finish.b;
	NORMAL_MAP = texture(normal_map, UV).rgb;
	NORMAL_MAP_DEPTH = normal_scale;
	AO = texture(occlusion_map, UV).r;
	EMISSION = emission * emission_energy * texture(emission_map, UV).rgb;
#ifdef BLENDS
	ALPHA = own.a;
#endif
	if (shows_inside && !FRONT_FACING) {
		ALBEDO = inside;
		ROUGHNESS = 0.95;
		METALLIC = 0.0;
		AO = 1.0;
		EMISSION = vec3(0.0);
	}
	if (own.a < cutoff || !stands(chunk_at(UV2, beneath))) {
		discard;
	}
}
