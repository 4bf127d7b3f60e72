void main() { pixel = lit(colour * shading.rgb, normalize(facing)); }
