// Which way each pixel faces on the screen, however its picture is turned or mirrored. In a normal map green is up.
uniform sampler2D clewNormals;
uniform bool clewHasNormals;
void main() {
    vec4 stored = clewHasNormals ? texture(clewNormals, clewAt) : vec4(0.0);
    vec2 slope = (stored.rg * 255.0 - 128.0 * stored.a) / vec2(127.0, -127.0);
    vec2 at = clewAt * clewPageSize;
    vec2 turned = vec2(dot(dFdx(at), slope), dot(dFdy(at), slope));
    slope = turned * (length(slope) / max(length(turned), 1e-9));
    float alpha = clewRead(clewAt).a;
    clewColor = vec4((slope * 127.0 + 128.0) / 255.0, 1.0, 1.0) * alpha;
}
