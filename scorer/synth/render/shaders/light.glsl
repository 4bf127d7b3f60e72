#version 330
// The light on any thing. The shader that follows gives the thing's own colour.
uniform vec3 eye, ambient, bounce, colour, directions[2], powers[2];
uniform float gloss, shine, glow, bias;
uniform vec4 area;          // of the table that `shadows` covers: corner, size
uniform sampler2D shadows;  // for each lamp, the mean height of what it meets first, and the mean square

float reached(int lamp, vec3 at) {
    vec2 spot = at.xy - directions[lamp].xy / directions[lamp].z * at.z;
    vec4 both = textureLod(shadows, (spot - area.xy) / area.zw, 0.);
    vec2 moments = lamp == 0 ? both.xy : both.zw;
    float variance = max(moments.y - moments.x * moments.x, bias * bias), below = max(moments.x - at.z, 0.);
    return smoothstep(.15, 1., variance / (variance + below * below));
}

vec4 lit(vec3 albedo, vec3 point, vec3 normal, float openness) {
    vec3 view = normalize(eye - point), hue = albedo / max(max(albedo.x, albedo.z), .05);
    float open = openness * (1. - .6 * max(.3 - normal.z, 0.) / (1. + 8. * max(point.z, 0.)));
    // Vinyl and skin keep their colour in creases and shade.
    vec3 light = ambient * mix(bounce * .8 + .2, vec3(1), .5 + .5 * normal.z) * mix(hue * .2, vec3(1), open);
    vec3 glint = vec3(0);
    for (int lamp = 0; lamp < 2; lamp++) {
        float share = reached(lamp, point + normal * bias), towards = dot(normal, directions[lamp]);
        light += powers[lamp] * (max(towards, 0.) * share + glow * hue * (.6 + .4 * towards) * open);
        float mirror = dot(normal, normalize(directions[lamp] + view));
        float spot = max(1. - (1. - mirror) * shine / 4., 0.);  // its fourth power is near pow(mirror, shine)
        glint += powers[lamp] * share * gloss * spot * spot * spot * spot * smoothstep(0., .1, towards);
    }
    vec3 root = sqrt(albedo * light + glint);
    return vec4(.8 * root + .2 * sqrt(root), 1);  // near a gamma of 2.2
}
