uniform vec4 levels; // Brightness, contrast, saturation, and the hue's turn in radians.
uniform vec4 tint;
uniform float vignette;
uniform float lookUp;
uniform sampler2D table;

// Squares side by side, of rising blue. In each, red rises to the right and green downward.
vec3 lookedUp(vec3 color) {
    int last = textureSize(table, 0).y - 1;
    vec3 at = color * float(last);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i & 1, i >> 1 & 1, i >> 2);
        ivec3 cell = min(ivec3(at) + corner, last);
        vec3 weight = mix(1.0 - fract(at), fract(at), vec3(corner));
        sum += texelFetch(table, ivec2(cell.b * (last + 1) + cell.r, cell.g), 0).rgb * weight.x * weight.y * weight.z;
    }
    return sum;
}

void main() {
    vec4 own = texture(clewPage, clewAt);
    float cover = max(own.a, max(own.r, max(own.g, own.b)));
    vec3 color = (own.rgb / max(cover, 0.0001) * levels.x - 0.5) * levels.y + 0.5;
    vec3 grey = vec3(0.57735027);
    color = mix(grey * dot(grey, color), color, cos(levels.w)) + cross(grey, color) * sin(levels.w);
    color = mix(vec3(dot(color, vec3(0.299, 0.587, 0.114))), color, levels.z);
    color = clamp(color * mix(vec3(1.0), tint.rgb, tint.a), 0.0, 1.0);
    if (lookUp > 0.0) color = mix(color, lookedUp(color), lookUp);
    color *= 1.0 - vignette * smoothstep(0.25, 0.75, distance(clewUv, vec2(0.5)));
    clewColor = vec4(color * cover, own.a);
}
