import pytest

from graph.records import Place
from ingest.catalogue.places import Gazetteer


@pytest.mark.parametrize(
    ("texts", "latitude", "longitude"),
    [
        (
            ["Florence", "Firenze", "Florenz", "Italy, Florence", "probably Florence (Italy)"],
            43.8,
            11.2,
        ),
        (["Venice", "Venezia", "Venedig", "Made in Venice, Italy"], 45.4, 12.3),
        (["Antwerp", "Anvers", "Antwerpen, Flanders"], 51.2, 4.4),
        (["Cologne", "Köln", "Koln"], 50.9, 7.0),
        (["The Hague", "Den Haag", "'s-Gravenhage"], 52.1, 4.3),
        (["Toledo", "Toledo, Spain"], 39.9, -4.0),
        (["Toledo, Ohio", "Toledo, OH"], 41.7, -83.6),
        (["New York", "New York, NY", "New York, New York, United States"], 40.7, -74.0),
        (["Washington", "Washington, D.C."], 38.9, -77.0),
        (["Paris", "Musée du Louvre, Paris"], 48.9, 2.3),
        (["Hagenau", "Haguenau, Alsace"], 48.8, 7.8),
        (["San Gimignano"], 43.5, 11.0),
        (["Holland"], 52.3, 4.7),
        (["Italy", "Italien", "Nowhere in particular, Italy"], 42.8, 12.8),
    ],
)
def test_a_place_is_one_under_all_its_names(texts, latitude, longitude):
    [place] = {Gazetteer().locate(text) for text in texts}
    assert (place.latitude, place.longitude) == pytest.approx((latitude, longitude), abs=0.1)


def test_an_unknown_or_uncertain_place_gets_no_coordinates():
    assert Gazetteer().locate("Antwerp or Brussels") == Place("Antwerp or Brussels")
    assert Gazetteer().locate("Private collection") == Place("Private collection")
    assert Gazetteer().locate("Unknown") is None
