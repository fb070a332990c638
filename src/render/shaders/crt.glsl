uniform vec4 strengths; // Curvature, scan lines, the phosphors' stripes, and the vignette.
uniform float lines;
void main() {
    vec2 centred = clewUv * 2.0 - 1.0;
    centred *= 1.0 + centred.yx * centred.yx * strengths.x * 0.25;
    vec2 uv = centred / 2.0 + 0.5;
    vec2 inside = clamp((1.0 - abs(centred)) / fwidth(centred) + 0.5, 0.0, 1.0);
    // The beam blurs along a line, but not from one line to the next.
    float row = uv.y * clewPageSize.y;
    float seam = floor(row + 0.5);
    vec4 own = texture(clewPage, vec2(uv.x, (seam + clamp((row - seam) / min(fwidth(row), 1.0), -0.5, 0.5)) / clewPageSize.y));
    float beam = 1.0 + strengths.y * (0.7 * sin(6.2831853 * uv.y * lines) - 0.3);
    vec3 stripe = 1.0 + strengths.z * (vec3(equal(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2))) * 1.5 - 0.5);
    float shade = 1.0 - strengths.w * smoothstep(0.5, 1.5, length(centred));
    clewColor = mix(vec4(0.0, 0.0, 0.0, own.a), vec4(own.rgb * beam * stripe * shade, own.a), inside.x * inside.y);
}
