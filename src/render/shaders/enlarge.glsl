// Each of the game's pixels stays flat, and blends with its neighbour across one of the window's.
void main() {
    vec2 at = clewAt * clewPageSize;
    vec2 seam = floor(at + 0.5);
    vec4 color = texture(clewPage, (seam + clamp((at - seam) / min(fwidth(at), 1.0), -0.5, 0.5)) / clewPageSize);
    clewColor = vec4(color.rgb / max(color.a, 0.0001), 1.0);
}
