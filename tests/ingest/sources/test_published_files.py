"""What museums really publish. Nothing here is downloaded."""

from pathlib import Path

import pytest

CATALOGUES = Path(__file__).parents[4] / "shared/data/catalogues"

pytestmark = pytest.mark.skipif(not CATALOGUES.is_dir(), reason="needs ../shared/data/catalogues")


@pytest.mark.parametrize(
    ("source", "works", "pictures", "problems"),
    [
        ("exports/met/MetObjects_excel_semicolon_cp1252.csv", 883, 660, 116),
        ("exports/met/api_object.json", 1, 1, 0),
        ("exports/aic", 432, 432, 0),
        ("exports/cleveland", 100, 100, 0),
        ("exports/nga", 5, 0, 0),
        ("exports/tate", 63, 60, 0),
        ("exports/wikidata", 300, 219, 0),
        ("iiif/cookbook", 21, 20, 0),
        ("iiif/v2/heidelberg_schinkel.json", 51, 51, 0),
        ("iiif/v2/nga_highlights.json", 26, 26, 0),
        ("iiif/v3-draft-converted", 6, 6, 0),
        ("lido", 36, 36, 0),
        ("linked-art", 5, 3, 0),
    ],
)
def test_every_work_is_read_with_its_title(web, read_all, source, works, pictures, problems):
    web.cancel()
    entries, reported = read_all(CATALOGUES / source)
    assert (len(entries), sum(entry.has_picture for entry in entries)) == (works, pictures)
    assert len(reported) == problems
    assert sum(not entry.title for entry in entries) <= works // 20  # Wikidata has blank ones
