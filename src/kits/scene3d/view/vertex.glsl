layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 rowX;
layout(location = 7) in vec4 rowY;
layout(location = 8) in vec4 rowZ;
layout(location = 9) in vec4 multiply;
layout(location = 10) in vec4 add;
layout(location = 11) in vec4 region;
layout(location = 12) in vec2 extra;

uniform bool isSkinned;
uniform highp sampler2D bones;
uniform vec4 baseColor;

out vec3 place;
out vec3 facing;
out vec2 at;
out vec4 tint;
flat out vec4 added;
flat out float repeats;
flat out vec4 area;

vec4 boneRow(float joint, int row) {
    int bone = int(extra.y + joint);
    return texelFetch(bones, ivec2(bone % 256 * 3 + row, bone / 256), 0);
}

vec4 skinRow(int row) {
    vec4 sum = boneRow(joints.x, row) * weights.x + boneRow(joints.y, row) * weights.y +
        boneRow(joints.z, row) * weights.z + boneRow(joints.w, row) * weights.w;
    return sum / dot(weights, vec4(1.0));
}

// By the cofactors, which is right under any scale.
vec3 turned(vec3 direction, vec3 x, vec3 y, vec3 z) {
    return direction * mat3(cross(y, z), cross(z, x), cross(x, y)) * sign(dot(x, cross(y, z)));
}

void main() {
    vec4 point = vec4(position, 1.0);
    facing = normal;
    if (isSkinned) {
        vec4 x = skinRow(0);
        vec4 y = skinRow(1);
        vec4 z = skinRow(2);
        point.xyz = vec3(dot(x, point), dot(y, point), dot(z, point));
        facing = turned(facing, x.xyz, y.xyz, z.xyz);
    }
    place = vec3(dot(rowX, point), dot(rowY, point), dot(rowZ, point));
    facing = turned(facing, rowX.xyz, rowY.xyz, rowZ.xyz);
    if (facing != vec3(0.0)) facing = normalize(facing);
    // A negative tiling is a quarter turn.
    at = extra.x < 0.0 ? vec2(1.0 - uv.y, uv.x) : uv * extra.x;
    repeats = abs(extra.x);
    // Colours are mixed across a triangle as light is.
    tint = vec4(decoded(color.rgb * multiply.rgb * baseColor.rgb), color.a * baseColor.a);
    added = vec4(add.rgb * add.a, multiply.a);
    area = region;
#ifdef SHADOW
    gl_Position = toShadow * vec4(place, 1.0);
#else
    gl_Position = toClip * vec4(place, 1.0);
#endif
}
