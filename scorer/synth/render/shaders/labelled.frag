uniform sampler2D label;
uniform vec2 reach;  // of the mesh, from its centre
in vec3 own, point, facing;
in vec4 shading;
out vec4 pixel;

void main() {
    vec3 normal = normalize(facing), ink = texture(label, own.xy / reach * vec2(.5, -.5) + .5).rgb;
    pixel = lit(mix(colour * shading.rgb, pow(ink, vec3(2.2)), smoothstep(.8, .95, normal.z)), point, normal, shading.w);
}
