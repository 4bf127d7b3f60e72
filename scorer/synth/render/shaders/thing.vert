#version 330
uniform mat4 place, lens;
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 shade;  // colour and openness
out vec3 own, point, facing;
out vec4 shading;

void main() {
    own = vertex;
    point = (place * vec4(vertex, 1)).xyz;
    facing = mat3(place) * normal;
    shading = shade;
    gl_Position = lens * vec4(point, 1);
}
