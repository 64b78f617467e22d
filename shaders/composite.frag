// The scene and its bloom, brought into the display's range.
#version 330 core

uniform sampler2D source;
uniform sampler2D bloom;

in vec2 uv;
out vec4 color;

void main()
{
    vec3 light = texture(source, uv).rgb;
    // Bloom falls mostly on the dark, so that a shape keeps its faces inside its own glow.
    light += 0.33 * texture(bloom, uv).rgb / (1.0 + 3.5 * dot(light, vec3(0.333)));
    // Light past the top of the range spills into the other channels, as on film.
    float excess = max(max(max(light.r, light.g), light.b) - 1.0, 0.0);
    light = light / (1.0 + 0.5 * excess) + 0.1 * excess;
    // Half a level of noise keeps the dark gradients from banding.
    float grain = fract(52.98292 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    color = vec4(light + (grain - 0.5) / 255.0, 1.0);
}
