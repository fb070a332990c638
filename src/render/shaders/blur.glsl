// One direction of a Gaussian blur. `sigma` is in texels, and at most 4.
uniform vec2 direction;
uniform float sigma;
void main() {
    vec4 sum = texture(clewPage, clewAt);
    float total = 1.0;
    // Each sample falls between two texels, and so reads both.
    for (float i = 1.0; i < 2.5 * sigma + 1.0; i += 2.0) {
        vec2 weights = exp(-vec2(i * i, (i + 1.0) * (i + 1.0)) / (2.0 * sigma * sigma));
        float weight = weights.x + weights.y;
        vec2 offset = direction * (i + weights.y / max(weight, 1e-9)) / clewPageSize;
        sum += (texture(clewPage, clewAt + offset) + texture(clewPage, clewAt - offset)) * weight;
        total += 2.0 * weight;
    }
    clewColor = sum / total;
}
