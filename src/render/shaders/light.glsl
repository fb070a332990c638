// draw/light_map.cpp has what a light's row of numbers holds. Here the table of them is clewLight.
uniform sampler2D clewNormals;
uniform bool clewHasNormals;
flat in vec2 clewTexel;

vec4 numbers(int column) { return texelFetch(clewLight, ivec2(column, int(clewTexel.x)), 0); }
float nearnessAlong(float ray) {
    int i = int(floor(ray)) & 1023;
    return numbers(4 + i / 4)[i & 3];
}

// The share of the light's width that is seen: the penumbra widens with the distance behind what casts it.
float seen(float ray, float nearness, float spread, float widest) {
    if (spread == 0.0) return nearnessAlong(ray) > nearness ? 0.0 : 1.0;
    float gap = 0.0;
    float count = 0.0;
    for (int i = -3; i <= 3; ++i) {
        float behind = nearnessAlong(ray + widest * float(i) / 3.0) - nearness;
        gap += max(behind, 0.0);
        count += behind > 0.0 ? 1.0 : 0.0;
    }
    if (count == 0.0 || count == 7.0) return 1.0 - count / 7.0;
    float width = min(spread * gap / count, widest);
    float open = 0.0;
    for (int i = 0; i < 16; ++i) open += nearnessAlong(ray + width * (float(i) / 7.5 - 1.0)) > nearness ? 0.0 : 1.0;
    return open / 16.0;
}

void main() {
    vec4 place = numbers(0);
    vec4 color = numbers(1);
    vec4 cone = numbers(2);
    vec4 shadows = numbers(3);
    vec2 away = gl_FragCoord.xy - place.xy;
    float amount = 1.0;
    vec2 lean = -cone.xy / place.w;
    if (shadows.z == 0.0) {
        float far = max(length(away), 1e-4);
        if (far >= place.z) discard;
        amount = pow(1.0 - far / place.z, color.w) * smoothstep(cone.z, cone.w, dot(away, cone.xy) / far);
        lean = -away / place.w;
    }
    if (shadows.y != 0.0 && shadows.z == 0.0) {
        vec2 size = max(abs(away), 1e-4);
        float side = size.x >= size.y ? (away.x > 0.0 ? 0.0 : 2.0) : (away.y > 0.0 ? 1.0 : 3.0);
        float aside = size.x >= size.y ? away.y / size.x * (1.0 - side) : -away.x / size.y * (2.0 - side);
        float nearness = 1.0 / max(size.x, size.y);
        float spread = shadows.x * 128.0;
        amount *= seen((side + aside / 2.0 + 0.5) * 256.0, nearness, spread, min(spread * nearness * 2.0, 24.0));
    } else if (shadows.y != 0.0) {
        float raysPerPixel = 512.0 / place.z;
        float ray = (cone.x * away.y - cone.y * away.x) * raysPerPixel + 512.0;
        float spread = shadows.x * raysPerPixel;
        amount *= seen(ray, place.z + 1.0 - dot(away, cone.xy), spread, min(spread * place.z, 24.0));
    }
    // A flat surface takes all of it, as it does with no normal map.
    if (clewHasNormals) {
        vec2 slope = (texelFetch(clewNormals, ivec2(gl_FragCoord.xy), 0).rg * 255.0 - 128.0) / 127.0;
        amount *= clamp(sqrt(max(1.0 - dot(slope, slope), 0.0)) + dot(slope, lean), 0.0, 3.0);
    }
    clewColor = vec4(color.rgb * amount, 0.0);
}
