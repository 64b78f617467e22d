// A lit face with a neon edge.
#version 330 core

uniform vec2 edge; // its width in pixels, and how much of its outermost pixel it covers

noperspective in vec3 edges;
flat in vec4 face_color;
flat in vec4 edge_color;

out vec4 color;

void main()
{
    vec3 across = dFdx(edges);
    vec3 down = dFdy(edges);
    vec3 pixels = edges * inversesqrt(across * across + down * down + 1e-8);
    float inside = max(min(min(pixels.x, pixels.y), pixels.z), 0.0);
    color = mix(edge_color, face_color, clamp(inside - edge.x + 0.5, 0.0, 1.0));
    // Without multisampling, fading the outermost pixel softens the outline.
    color *= min(edge.y + inside * 1.2, 1.0);
}
