import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def draw():
    """Save a small made-up picture, the same for the same seed."""

    def save(path, seed):
        path.parent.mkdir(parents=True, exist_ok=True)
        blots = np.random.default_rng(seed).integers(0, 255, (8, 4, 3), np.uint8)
        Image.fromarray(blots).resize((100, 200), Image.Resampling.BICUBIC).save(path)
        return path

    return save


@pytest.fixture
def folder(tmp_path, draw):
    draw(tmp_path / "museum" / "a.png", 1)
    draw(tmp_path / "museum" / "prints" / "b.png", 2)
    return tmp_path / "museum"


@pytest.fixture
def whole_graph(cypher):
    def read():
        nodes = cypher("MATCH (n) WHERE NOT n:Library RETURN properties(n) AS n ORDER BY n.id")
        edges = cypher("MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id ORDER BY a.id, b.id")
        return nodes, edges

    return read
