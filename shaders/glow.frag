// A capsule that fades outwards. Lines, sparks, halos and the grid are all this one shape.
#version 330 core

noperspective in vec3 shape; // in radii: beyond its start, beyond its end, and off its axis
noperspective in vec4 light; // a colour, and how white the core is

out vec4 color;

void main()
{
    float beyond = max(max(shape.x, shape.y), 0.0);
    float near = max(1.0 - beyond * beyond - shape.z * shape.z, 0.0);
    float soft = near * near;
    float tight = soft * soft;
    float core = tight * tight;
    color = vec4(light.rgb * (0.3 * soft + 0.7 * tight) + light.a * core * core, 0.0);
}
