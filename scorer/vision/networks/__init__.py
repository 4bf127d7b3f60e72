"""The detector and the reader, as ONNX Runtime runs them."""
