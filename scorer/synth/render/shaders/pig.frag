uniform sampler3D paint;  // hoof and snout paint, black paint, mottle
uniform vec3 hoof_colour, spot;
uniform float hoof_strength, hoof_wear, dot_strength, mottle, creases, pattern;
uniform vec4 planes[6], fades[6];  // of each crease: where it lies, in its own widths, and where it shows
in vec3 own, point, facing;
in vec4 shading;
out vec4 pixel;
const vec3 EXTENT = vec3(.70, .49, .49);

// From 1 down to 0. GLSL leaves smoothstep undefined where its first edge is the greater.
float falloff(float low, float high, float value) { return 1. - smoothstep(low, high, value); }

// Polynomials stand in for a bell curve and a sine, which are slow with no GPU.
float line(float across, float width) { return falloff(0., 1.8 * width, abs(across)); }
vec3 wave(vec3 turns) { return 2. * smoothstep(0., .5, abs(fract(turns) - .5)) - 1.; }

// Folds, mould seams and teats, which the fitted shape is too smooth to have.
float folds(vec3 at) {
    float depth = .5 * line(at.y, .006) * fract(pattern * 7.) + .4 * line(at.x + .1, .006) * fract(pattern * 3.);
    depth += .6 * line(at.x - .2 - .15 * at.z, .012) * falloff(0., .12, at.z) * smoothstep(-.17, -.1, at.z);
    vec3 wavy = at + .04 * wave(at.yzx * 1.9 + pattern);
    for (int k = 0; k < 6; k++) {
        float fading = wave(vec3(dot(vec4(at, 1), fades[k]))).x;
        depth += line(dot(vec4(wavy, 1), planes[k]), 1.) * smoothstep(-.1, .6, fading);
    }
    vec3 teats = wave(at * vec3(12, 9.5, 0) + pattern);
    float belly = falloff(.04, .09, abs(at.y)) * step(at.z, -.05) * falloff(.1, .2, abs(at.x + .05));
    return min(1., depth + max(teats.x * teats.y, 0.) * belly);
}

void main() {
    vec3 at = shading.xyz;
    vec3 coat = textureLod(paint, at / EXTENT * .5 * (1. - 1. / vec3(textureSize(paint, 0))) + .5, 0.).xyz;
    vec3 albedo = colour * exp((coat.z - .5) * mottle - folds(at) * creases * vec3(1.35, 1.25, .9));
    albedo = mix(albedo, hoof_colour, hoof_strength * smoothstep(hoof_wear - .08, hoof_wear + .08, coat.x));
    float inked = step(at.y, 0.) * falloff(spot.z - .006, spot.z + .006, distance(at.xz, spot.xy));
    vec3 scuffs = wave(at * 17. + pattern);
    inked *= clamp(dot_strength + (1. - dot_strength) * .5 * scuffs.x * scuffs.z, 0., 1.);
    pixel = lit(albedo * (1. - .98 * max(coat.y, inked)), point, normalize(facing), shading.w);
}
