import pytest

for package in ("moderngl", "mujoco", "scipy"):
    pytest.importorskip(package)
