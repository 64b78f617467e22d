// Instanced meshes. Faces are flat, so they are lit here.
#version 330 core

uniform mat4 to_clip;
uniform vec3 eye;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal; // w: whether the face shines by itself
layout(location = 2) in vec3 edges_in;
layout(location = 3) in vec4 place; // w: the scale
layout(location = 4) in vec4 turn;  // the cosine and sine of the yaw, then of the roll
layout(location = 5) in vec4 tint;
layout(location = 6) in vec2 look; // flash, ghost

noperspective out vec3 edges;
flat out vec4 face_color;
flat out vec4 edge_color;

const vec3 SUN = normalize(vec3(-0.55, 0.35, 0.76));

vec3 orient(vec3 p)
{
    p.yz = vec2(p.y * turn.z - p.z * turn.w, p.y * turn.w + p.z * turn.z);
    p.xy = vec2(p.x * turn.x - p.y * turn.y, p.x * turn.y + p.y * turn.x);
    return p;
}

void main()
{
    vec3 facing = orient(normal.xyz);
    float diffuse = max(dot(facing, SUN), 0.0);
    float shine = max(dot(facing, normalize(SUN + normalize(eye - place.xyz))), 0.0);
    shine *= shine;
    shine *= shine;
    shine *= shine;
    vec3 hull = tint.rgb * (0.13 + 0.5 * diffuse * diffuse) + 0.1 * shine * shine;
    vec3 face = mix(hull, tint.rgb * 0.6 + 0.55, normal.w);

    face_color = vec4(face + look.x * (tint.rgb + look.x), 1.0) * tint.a * (1.0 - look.y);
    edge_color = vec4(tint.rgb * 1.2 + 0.2 + look.x, 1.0) * tint.a;
    edges = edges_in;
    gl_Position = to_clip * vec4(place.xyz + orient(position) * place.w, 1.0);
}
