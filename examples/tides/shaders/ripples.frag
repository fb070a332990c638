// A net of light on the water, for a square that is 800 tiles wide.
vec4 effect(vec4 color, vec2 uv) {
    vec2 p = (uv - 0.5) * vec2(800.0, 1200.0);
    p += 0.9 * sin(p.yx * 0.7 + time * 0.6) + 0.3 * sin(p.yx * 1.6 - time * 0.8);
    float crest = 1.0 - smoothstep(0.0, 0.3, abs(sin(p.x * 0.8) + sin(p.y * 0.9)));
    float patches = 0.5 + 0.5 * sin(p.x * 0.21 + p.y * 0.17 + time * 0.3);
    return vec4(vec3(0.03, 0.055, 0.06) * crest * patches, 1.0);
}
