uniform vec3 from[64];
uniform vec4 to[64];
uniform int count;
uniform float tolerance;
uniform float amount;
void main() {
    vec4 own = texture(clewPage, clewAt);
    vec3 color = own.rgb / max(own.a, 0.0001);
    vec4 chosen = own;
    float least = tolerance;
    for (int i = 0; i < count; ++i) {
        float apart = distance(color, from[i]);
        if (apart > least) continue;
        least = apart;
        chosen = vec4(to[i].rgb, 1.0) * to[i].a * own.a;
    }
    clewColor = mix(own, chosen, amount);
}
