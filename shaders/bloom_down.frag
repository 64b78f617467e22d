// Halves the picture, keeping what is brighter than the threshold.
#version 330 core

uniform sampler2D source;
uniform float threshold;

in vec2 uv;
out vec4 color;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    vec3 sum = texture(source, uv + texel).rgb + texture(source, uv - texel).rgb;
    texel.x = -texel.x;
    sum += texture(source, uv + texel).rgb + texture(source, uv - texel).rgb;
    sum *= 0.25;
    float peak = max(max(sum.r, sum.g), max(sum.b, 1e-4));
    color = vec4(sum * (clamp(peak - threshold, 0.0, 2.0) / peak), 1.0);
}
