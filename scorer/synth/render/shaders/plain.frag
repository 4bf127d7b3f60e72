in vec3 own, point, facing;
in vec4 shading;
out vec4 pixel;

void main() { pixel = lit(colour * shading.rgb, point, normalize(facing), shading.w); }
