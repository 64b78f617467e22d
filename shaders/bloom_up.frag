// Doubles a level of the bloom through a tent filter. It is added to the level above.
#version 330 core

uniform sampler2D source;

in vec2 uv;
out vec4 color;

void main()
{
    vec2 texel = 0.75 / vec2(textureSize(source, 0));
    vec3 sum = texture(source, uv + texel).rgb + texture(source, uv - texel).rgb;
    texel.x = -texel.x;
    sum += texture(source, uv + texel).rgb + texture(source, uv - texel).rgb;
    color = vec4(sum * 0.25 * 1.15, 1.0);
}
