uniform sampler2D shape; // The picture, or what earlier stages have grown from it.
uniform float width;
uniform vec4 color;
void main() {
    vec4 own = texture(clewPage, clewAt);
    float around = texture(shape, clewAt).a;
    // A thin one has only the four neighbours, as pixel art is outlined.
    float rings = ceil(width);
    for (float ring = 1.0; ring <= rings; ++ring) {
        float reach = width * ring / rings;
        float count = reach < 1.25 ? 4.0 : min(4.0 * ceil(reach * 1.5), 24.0);
        for (float i = 0.0; i < count; ++i) {
            float angle = 6.2831853 * i / count;
            around = max(around, texture(shape, clewAt + vec2(cos(angle), sin(angle)) * reach / clewPageSize).a);
        }
    }
    clewColor = own + vec4(color.rgb, 1.0) * color.a * around * (1.0 - own.a);
}
