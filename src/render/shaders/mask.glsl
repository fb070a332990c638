uniform sampler2D shape;
uniform vec4 place; // Of this picture in the mask's, as shares of that.
uniform float inverted;
void main() { clewColor = texture(clewPage, clewAt) * abs(inverted - texture(shape, place.xy + clewUv * place.zw).a); }
