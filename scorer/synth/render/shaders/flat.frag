#version 330
uniform float value;
out vec4 pixel;

void main() { pixel = vec4(value); }
