#version 330
// Lays a thing flat on the table three times: along each lamp's rays, and straight down.
uniform mat4 place;
uniform vec2 slopes[3];
uniform vec4 area;  // corner, size
layout(location = 0) in vec3 vertex;
out vec4 value;

void main() {
    vec3 point = (place * vec4(vertex, 1)).xyz;
    float height = max(point.z, .002);
    // The largest value wins: the highest point for a lamp, the lowest from above.
    value = vec4(equal(ivec4(gl_InstanceID), ivec4(0, 1, 2, 3))) * vec4(height, height, 1. / (1. + height), 0);
    gl_Position = vec4((point.xy + slopes[gl_InstanceID] * height - area.xy) / area.zw * 2. - 1., 0, 1);
}
