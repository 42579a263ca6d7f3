import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from spolia import cli

ROOT = Path(__file__).parents[2]
HEAVY = {"cv2", "numba", "numpy", "pandas", "sklearn", "streamlit", "torch"}
COMMANDS = sorted(file.stem for file in cli.COMMANDS.glob("[a-z]*.py"))


@pytest.mark.parametrize("words", [["--help"], ["query", "RETURN 1"]])
def test_quick_commands_import_nothing_heavy(library, words):
    script = (
        "import sys; from spolia.cli import app; app(standalone_mode=False); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not HEAVY & set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_is_in_the_manual(spolia, name):
    assert f"  {name} " in spolia("--help").stdout
    assert spolia(name, "--help").exit_code == 0
    assert f"spolia {name}" in (ROOT / "docs" / "commands.md").read_text("utf-8")


def test_json_is_a_list_of_objects_with_plain_values(spolia, cypher):
    cypher("CREATE (:Spolia:Artwork {id: 'a/1'})-[:HELD_BY]->(:Spolia:Collection {name: 'a'})")
    query = "MATCH p = (:Artwork)-->() RETURN p, date('1507-01-02') AS day, 0.0 / 0 AS nan, $n AS n"
    result = spolia("query", query, "--param", "n=3", "--format", "json")
    path = [
        {"_labels": ["Artwork"], "id": "a/1"},
        {"_type": "HELD_BY"},
        {"_labels": ["Collection"], "name": "a"},
    ]
    assert json.loads(result.stdout) == [{"p": path, "day": "1507-01-02", "nan": None, "n": 3}]


def test_a_title_stays_text_in_a_terminal_and_in_a_spreadsheet(library, spolia):
    titles = ["=1+1", "[red]Judith[/]\x1b[2J", 'a, "b"\nc']
    words = (
        "query",
        "UNWIND $t AS title RETURN title, -5 AS year",
        "--param=t=" + json.dumps(titles),
    )
    assert "[red]Judith[/]\\x1b[2J" in spolia(*words).stdout
    rows = list(csv.reader(io.StringIO(spolia(*words, "--format", "csv").stdout)))
    assert rows == [["title", "year"], ["'=1+1", "-5"], [titles[1], "-5"], [titles[2], "-5"]]


def test_every_row_is_printed_unless_there_is_a_limit(library, spolia):
    words = "query", "UNWIND range(1, 12000) AS n RETURN n", "--format", "csv"
    assert len(spolia(*words).stdout.splitlines()) == 12001
    cut = spolia(*words, "--limit", 2)
    assert (cut.stdout, cut.stderr) == ("n\n1\n2\n", "Cut at 2 rows: there are more.\n")


def test_no_rows_still_have_their_header(library, spolia):
    words = "query", "MATCH (a:Artwork) RETURN a.id AS id", "--format"
    assert (spolia(*words, "csv").stdout, spolia(*words, "json").stdout) == ("id\n", "[]\n")
    assert list(library.query(words[1]).columns) == ["id"]


def test_a_number_too_large_for_neo4j_is_a_sentence(library, spolia):
    assert "can't be sent" in spolia("query", "RETURN $n", "--param", f"n={2**64}").stderr


def test_a_folder_with_files_of_its_own_is_not_taken_for_a_library(library, spolia, tmp_path):
    (tmp_path / "thesis" / "files").mkdir(parents=True)
    result = spolia("--library", tmp_path / "thesis", "status")
    assert "is not a library" in result.stderr
    assert [path.name for path in (tmp_path / "thesis").iterdir()] == ["files"]


def test_a_refused_query_is_a_sentence_and_a_failing_status(library, spolia):
    result = spolia("query", "-", input="MATCH (n) DETACH DELETE n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: Only reading is allowed")


def test_status_counts_only_spolias_nodes_and_lists_failures_until_mended(library, spolia, cypher):
    cypher("CREATE (:Spolia:Artwork {id: 'a/1'}), (:Artwork {id: 'not ours'})")
    library.failures.update({"torn.jpg": "truncated", "void.jpg": "empty"})
    library.failures.update({}, succeeded=["void.jpg"])
    [status] = json.loads(spolia("status", "--format", "json").stdout)
    assert (status["artworks"], status["failures"]) == (1, {"torn.jpg": "truncated"})
    assert "torn.jpg  truncated" in spolia("status").stdout


def test_a_server_of_the_users_own_is_not_ours_to_stop(library, spolia):
    result = spolia("db", "stop")
    assert result.exit_code == 1
    assert "a server of your own" in result.stderr
