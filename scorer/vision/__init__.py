"""What lies on the table in one picture. ONNX Runtime and OpenCV only."""
