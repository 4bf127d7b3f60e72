"""From torch to the ONNX files that play."""
