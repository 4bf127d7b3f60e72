import re

from scorer.synth.render.gl import SHADERS

EDGES = re.compile(r"(?<!float )\b(?:smoothstep|falloff)\(([^,]+), ([^,]+),")
VARIABLE = re.compile(r"[a-z][\w.]*")


def value(edge):
    """Every variable in an edge is a positive size or place, and `high` is above `low`."""
    return eval(VARIABLE.sub(lambda name: "2" if name[0] == "high" else "1", edge))


def test_no_smoothstep_has_its_edges_reversed():
    """GLSL leaves that undefined. Mesa happens to mirror the curve, and other drivers need not."""
    source = "".join(path.read_text(encoding="utf-8") for path in SHADERS.iterdir())
    calls = EDGES.findall(source)
    assert len(calls) == source.count("smoothstep(") + source.count("falloff(") - 1  # less its definition
    assert [(low, high) for low, high in calls if value(low) >= value(high)] == []
