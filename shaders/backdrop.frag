// A nebula below the arena, ray-marched. More steps are more real work for a finer picture.
#version 330 core

uniform int steps;
uniform float spread; // the share of the height that has clouds
uniform vec3 eye;
uniform vec2 tilt;   // its sine and cosine
uniform vec2 reach;  // from the middle of the picture to its corner, at a depth of one
uniform float drift; // an angle that turns with time
uniform vec3 sky;
uniform vec3 haze;

in vec2 uv;
out vec4 color;

float swirl(vec3 p)
{
    return dot(sin(p), cos(p.yzx));
}

void main()
{
    vec2 across = (uv * 2.0 - 1.0) * reach;
    vec3 ray = normalize(vec3(across.x, tilt.x + across.y * tilt.y, across.y * tilt.x - tilt.y));
    vec3 origin = vec3(eye.xy * 0.05, 0.0) + vec3(2.0, 1.0, 0.4);
    float stride = 1.0 / float(steps);
    vec2 gathered = vec2(0.0);
    for (int i = 0; i < steps; i++) {
        vec3 p = origin + ray * (5.6 + 0.7 * (float(i) + 0.5) * stride);
        float broad = swirl(p);
        float fine = swirl(p.zxy * 3.1 + 1.6 * broad + drift);
        float cloud = max(0.42 + 0.36 * broad + 0.2 * fine, 0.0);
        float strand = max(1.0 - abs(broad * 1.6 + fine * 0.9 + 0.3), 0.0);
        gathered += vec2(cloud * cloud, strand * strand);
    }
    gathered *= stride;
    gathered /= 1.0 + 1.2 * gathered; // so that the clouds never compete with the game
    float vignette = 1.0 - 1.3 * dot(uv - 0.5, uv - 0.5);
    vignette *= smoothstep(0.0, 0.6, (spread - abs(uv.y * 2.0 - 1.0)) / min(spread, 1.0));
    vec3 strands = haze.grb * vec3(0.6, 0.4, 0.8);
    color = vec4(sky + (haze * gathered.x + strands * gathered.y) * vignette, 1.0);
}
