uniform float threshold;
void main() {
    vec3 color = texture(clewPage, clewAt).rgb;
    float peak = max(color.r, max(color.g, color.b));
    clewColor = vec4(color * clamp((peak - threshold) / max(1.0 - threshold, 0.01), 0.0, 1.0), 0.0);
}
