// Shafts of light from the surface, dark corners, and a red ripple while `shock` is above 0.
uniform float shock;

vec4 effect(vec4 color, vec2 uv) {
    vec2 outward = uv - 0.5;
    float edge = dot(outward, outward);
    if (shock > 0.0) {
        vec2 ripple = outward * shock * 0.03 * sin(edge * 60.0 - time * 25.0);
        color.rgb = vec3(texel(uv + ripple).r + edge * shock, color.g, texel(uv - ripple).b);
    }
    float slant = uv.x + uv.y * 0.3;
    float shafts = max(0.0, sin(slant * 19.0 + time * 0.4) + sin(slant * 31.0 - time * 0.3));
    color.rgb += vec3(0.01, 0.04, 0.05) * shafts * (1.0 - uv.y) * (1.0 - uv.y);
    return vec4(color.rgb * (1.08 - edge * 0.7), 1.0);
}
