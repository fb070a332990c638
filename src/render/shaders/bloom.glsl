uniform sampler2D glow;
uniform float strength;
void main() { clewColor = texture(clewPage, clewAt) + vec4(texture(glow, clewUv).rgb * strength, 0.0); }
