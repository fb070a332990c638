in vec3 place;
in vec3 facing;
in vec2 at;
in vec4 tint;
// And the thing's own alpha.
flat in vec4 added;
flat in float repeats;
flat in vec4 area;

// 0 for none, 1 for a model's own texture, and 2 for a region of a page, whose alpha is multiplied in.
uniform int source;
uniform highp sampler2D picture;
// The size of a region's page, and of a texel of the texture in that page's texels.
uniform vec4 page;
// A mask's cutoff; a Material::Alpha; whether it is translucent; and lit.
uniform vec4 treatment;

// At a smoothed edge a pixel's middle may be outside its triangle, and must not take the colour of the picture's other
// side, or of the next frame.
vec4 inRegion(vec2 share) {
    share = clamp(share, 0.0, repeats);
    vec2 inside = share - min(floor(share), max(ceil(repeats) - 1.0, 0.0));
    vec2 margin = min(page.zw, abs(area.zw - area.xy)) / 2.0;
    vec2 texel = clamp(mix(area.xy, area.zw, inside), min(area.xy, area.zw) + margin, max(area.xy, area.zw) - margin);
    return textureLod(picture, texel / page.xy, 0.0);
}

vec4 surface() {
    if (source == 0) return vec4(1.0);
    if (source == 1) return texture(picture, at);
    // A page has no smaller copies, so a pixel is the mean of four points in it.
    vec2 across = dFdx(at) * measures.w / 8.0;
    vec2 down = dFdy(at) * measures.w / 8.0;
    vec4 sum = inRegion(at + across + 3.0 * down) + inRegion(at - across - 3.0 * down) +
        inRegion(at + 3.0 * across - down) + inRegion(at - 3.0 * across + down);
    return vec4(sum.rgb / max(sum.a, 1e-4), sum.a / 4.0);
}

float opacityOf(vec4 texel) {
    float own = clamp(texel.a * tint.a, 0.0, 1.0);
    return added.a * (treatment.y == 0.0 ? 1.0 : treatment.y == 1.0 ? step(treatment.x, own) : own);
}

#ifdef SHADOW

void main() {
    if (opacityOf(treatment.y == 0.0 ? vec4(1.0) : surface()) < 0.501) discard;
}

#else

uniform highp sampler2DShadow shadows;
uniform vec4 emission;
out vec4 result;

float sunlit(vec3 normal) {
    if (toSun.w == 0.0) return 1.0;
    vec3 seen = (toShadow * vec4(place + (normal * 1.5 + toSun.xyz) * toSun.w, 1.0)).xyz;
    vec3 point = seen * 0.5 + 0.5;
    float texel = 0.7 * measures.w / 2048.0;
    float lit = 0.0;
    for (int i = 0; i < 4; ++i)
        lit += textureLod(shadows, point + vec3(vec2(i / 2 * 2 - 1, i % 2 * 2 - 1) * texel, 0.0), 0.0);
    return mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, max(max(abs(seen.x), abs(seen.y)), seen.z)));
}

vec3 lightOn(vec3 normal) {
    vec3 light = mix(groundLight.rgb, skyLight.rgb, normal.z * 0.5 + 0.5);
    light += sun.rgb * max(dot(normal, toSun.xyz), 0.0) * sunlit(normal);
    for (int i = 0; i < int(measures.z); ++i) {
        vec4 lamp = lightPlaces[i];
        vec3 way = lamp.w == 0.0 ? lamp.xyz : lamp.xyz - place;
        float left = lamp.w == 0.0 ? 1.0 : max(1.0 - length(way) / lamp.w, 0.0);
        light += lightColors[i].rgb * left * left * max(dot(normal, way), 0.0) / max(length(way), 1e-6);
    }
    return light;
}

void main() {
    vec4 texel = surface();
    vec3 level = cross(dFdx(place), dFdy(place));
    float alpha = opacityOf(texel);
    if (alpha == 0.0) discard;
    vec3 color = decoded(texel.rgb) * max(tint.rgb, 0.0);
    if (treatment.w > 0.0) {
        vec3 normal = dot(facing, facing) < 1e-6 ? level * sign(dot(level, eye.xyz - place))
                                                 : gl_FrontFacing ? facing : -facing;
        color = color * lightOn(normalize(normal)) + decoded(emission.rgb);
    }
    color = min(pow(color, vec3(1.0 / 2.2)) + added.rgb, 1.0);
    // Fog thins out what is added or multiplied, and colours the rest.
    float foggy = clamp((distance(place, eye.xyz) - measures.x) * measures.y, 0.0, 1.0);
    result = treatment.z > 1.0 ? vec4(color, 1.0) * alpha * (1.0 - foggy) : vec4(mix(color, fog.rgb, foggy), 1.0) * alpha;
}

#endif
