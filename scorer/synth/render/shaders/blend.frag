#version 330
in vec4 value;
out vec4 pixel;

void main() { pixel = value; }
