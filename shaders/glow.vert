// Strokes of light, already projected to pixels.
#version 330 core

uniform vec2 pixel; // its size in clip space

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 shape_in;
layout(location = 2) in vec4 light_in;

noperspective out vec3 shape;
noperspective out vec4 light;

void main()
{
    shape = shape_in;
    light = light_in;
    gl_Position = vec4(position.x * pixel.x - 1.0, 1.0 - position.y * pixel.y, 0.0, 1.0);
}
