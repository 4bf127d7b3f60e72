uniform sampler3D paint;  // hoof and snout paint, black paint, mottle
uniform vec3 hoof_colour, spot;
uniform float hoof_strength, hoof_wear, dot_strength, mottle, creases, pattern;
const vec3 EXTENT = vec3(.70, .49, .49);

float line(float across, float width) { return exp(-across * across / (width * width)); }

// Folds, mould seams and teats, which the fitted shape is too smooth to have.
float folds(vec3 at) {
    float depth = .5 * line(at.y, .006) * fract(pattern * 7.) + .4 * line(at.x + .1, .006) * fract(pattern * 3.);
    depth += .6 * line(at.x - .2 - .15 * at.z, .012) * smoothstep(.12, 0., at.z) * smoothstep(-.17, -.1, at.z);
    for (int k = 1; k <= 6; k++) {
        vec3 r = sin(pattern * float(k) * vec3(12.9, 7.3, 3.7));
        float across = dot(at, normalize(r * vec3(1.6, 1, 1))) - .3 * sin(r.x * 90.) + .04 * sin(dot(at, r.yzx) * 12.);
        depth += line(across, .014 + .008 * r.z) * smoothstep(-.1, .6, sin(dot(at, r.zxy) * 7. + r.y * 50.));
    }
    vec2 teats = sin(at.xy * vec2(75, 60) + pattern);
    float belly = smoothstep(.09, .04, abs(at.y)) * step(at.z, -.05) * smoothstep(.2, .1, abs(at.x + .05));
    return min(1., depth + max(teats.x * teats.y, 0.) * belly);
}

void main() {
    vec3 at = shading.xyz;
    vec3 coat = textureLod(paint, at / EXTENT * .5 * (1. - 1. / vec3(textureSize(paint, 0))) + .5, 0.).xyz;
    vec3 albedo = colour * exp((coat.z - .5) * mottle - folds(at) * creases * vec3(1.35, 1.25, .9));
    albedo = mix(albedo, hoof_colour, hoof_strength * smoothstep(hoof_wear - .08, hoof_wear + .08, coat.x));
    float inked = step(at.y, 0.) * smoothstep(spot.z + .006, spot.z - .006, distance(at.xz, spot.xy));
    vec3 scuffs = sin(at * 110. + pattern);
    inked *= clamp(dot_strength + (1. - dot_strength) * .5 * scuffs.x * scuffs.z, 0., 1.);
    pixel = lit(albedo * (1. - .98 * max(coat.y, inked)), normalize(facing));
}
