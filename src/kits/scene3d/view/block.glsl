// Frame::Setting, in frame.h.
layout(std140) uniform Setting {
    layout(row_major) mat4 toClip;
    layout(row_major) mat4 toShadow;
    vec4 eye;
    vec4 toSun;
    vec4 sun;
    vec4 skyLight;
    vec4 groundLight;
    vec4 fog;
    vec4 measures;
    vec4 lightPlaces[16];
    vec4 lightColors[16];
};

vec3 decoded(vec3 color) { return pow(color, vec3(2.2)); }
