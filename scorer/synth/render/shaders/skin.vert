// A hand covers many pixels and has no fine detail, so it is lit at its vertices only.
uniform mat4 place, lens;
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;
out vec4 value;

void main() {
    vec4 point = place * vec4(vertex, 1);
    value = lit(colour * shade.rgb, point.xyz, mat3(place) * normal, shade.w);
    gl_Position = lens * point;
}
