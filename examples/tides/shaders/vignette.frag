// Darkens the corners a little.
vec4 effect(vec4 color, vec2 uv) {
    vec2 outward = uv - 0.5;
    return vec4(color.rgb * (1.04 - dot(outward, outward) * 0.45), 1.0);
}
