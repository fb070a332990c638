// Rounds the corners of a picture that is `size` pixels wide and high.
uniform vec2 size;

vec4 effect(vec4 color, vec2 uv) {
    const float radius = 12.0;
    vec2 corner = max(abs(uv - 0.5) * size - (size * 0.5 - radius), 0.0);
    return vec4(color.rgb, color.a * clamp(radius + 0.5 - length(corner), 0.0, 1.0));
}
