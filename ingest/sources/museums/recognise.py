"""Tell whose export a table is."""

from ingest.sources.document import Document
from ingest.sources.museums.chicago import Chicago
from ingest.sources.museums.cleveland import Cleveland
from ingest.sources.museums.met import Met
from ingest.sources.museums.nga import Nga
from ingest.sources.museums.tate import Tate
from ingest.sources.museums.wikidata import Wikidata
from ingest.sources.tables.dialect import Dialect
from ingest.sources.tables.table import Table


def dialect_of(table: Table, document: Document) -> Dialect:
    for export in (Met, Tate, Nga, Cleveland, Chicago, Wikidata):
        if export.recognises(table):
            return export(table, document)
    return Dialect(table, document)
