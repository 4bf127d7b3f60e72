#version 330
in vec4 heights;
out vec4 pixel;

void main() { pixel = heights; }
