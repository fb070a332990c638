in vec3 place;
in vec3 facing;
in vec2 at;
in vec4 tint;
flat in vec3 added;
flat in vec4 area;

// 0 for none, 1 for a model's own texture, and 2 for a region of a page, whose alpha is multiplied in.
uniform int source;
uniform highp sampler2D picture;
// The alpha under which a texel is left out; whether its alpha counts at all; whether it is translucent; and lit.
uniform vec4 treatment;

vec4 inRegion(vec2 share) {
    vec2 inside = share - floor(clamp(share, 0.0, 1e9) - 1e-4 * step(0.5, share));
    return textureLod(picture, mix(area.xy, area.zw, clamp(inside, 0.0, 1.0)) / vec2(textureSize(picture, 0)), 0.0);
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

#ifdef SHADOW

void main() {
    if (treatment.y > 0.0 && surface().a * tint.a < treatment.x) discard;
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
    float alpha = tint.a * (treatment.y > 0.0 ? texel.a : 1.0);
    if (alpha < treatment.x) discard;
    vec3 color = texel.rgb * tint.rgb;
    if (treatment.w > 0.0) {
        vec3 normal = dot(facing, facing) < 1e-6 ? level * sign(dot(level, eye.xyz - place))
                                                 : gl_FrontFacing ? facing : -facing;
        color = pow(decoded(color) * lightOn(normalize(normal)) + decoded(emission.rgb), vec3(1.0 / 2.2));
    }
    color = min(color + added, 1.0);
    // Fog thins out what is added or multiplied, and colours the rest.
    float foggy = clamp((distance(place, eye.xyz) - measures.x) * measures.y, 0.0, 1.0);
    if (treatment.z == 0.0) alpha = 1.0;
    result = treatment.z > 1.0 ? vec4(color, 1.0) * alpha * (1.0 - foggy) : vec4(mix(color, fog.rgb, foggy), 1.0) * alpha;
}

#endif
