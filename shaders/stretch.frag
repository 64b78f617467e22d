// Stretches a picture over the target.
#version 330 core

uniform sampler2D source;

in vec2 uv;
out vec4 color;

void main()
{
    color = texture(source, uv);
}
