"""The tables of a campaign file. `migration` brings an older file to the same."""

import secrets

APPLICATION_ID = int.from_bytes(b"hxnb")
FORMAT_VERSION = 2

CAMPAIGN_TABLE = """CREATE TABLE campaign (
    rules TEXT NOT NULL, seed TEXT NOT NULL, frame TEXT NOT NULL, id TEXT NOT NULL,
    shares_map INTEGER,            -- NULL until the GM says
    first_format INTEGER NOT NULL, -- the format that it was begun in
    file_name TEXT NOT NULL        -- when last opened; blank if that was in format 1
)"""
NEW_IN_FORMAT_2 = {
    # An entry's facts, as `batches` stores them.
    "batches": """(
        id INTEGER PRIMARY KEY, entry INTEGER NOT NULL REFERENCES entries, facts BLOB NOT NULL
    )""",
    # A batch is tagged with each kind of event in it, and each cell where one happened.
    "tags": "(id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
    "batch_tags": """(
        tag INTEGER NOT NULL REFERENCES tags, batch INTEGER NOT NULL REFERENCES batches,
        PRIMARY KEY (tag, batch)
    ) WITHOUT ROWID""",
    "exports": "(origin TEXT PRIMARY KEY, changes BLOB NOT NULL) WITHOUT ROWID",
    "images": "(digest TEXT PRIMARY KEY, image BLOB)",  # NULL in a backup
    "revisions": "(revision INTEGER PRIMARY KEY, stamp INTEGER NOT NULL)",
    "submissions": """(
        number INTEGER PRIMARY KEY, author TEXT NOT NULL, id TEXT NOT NULL,
        day INTEGER NOT NULL, watch TEXT NOT NULL, after INTEGER NOT NULL, content TEXT NOT NULL,
        UNIQUE (author, id)
    )""",
}
NEW_TABLES = [
    *(f"CREATE TABLE {name} {columns}" for name, columns in NEW_IN_FORMAT_2.items()),
    "CREATE INDEX batches_by_entry ON batches (entry)",
]
ONLY_IN_FORMAT_1 = [
    ("table", "facts", "facts"),
    *(("index", f"facts_by_{column}", "facts") for column in ("cell", "entry", "kind")),
]
"""As `sqlite_master` lists them."""
ADD_REVISION = "INSERT INTO revisions VALUES (?, random())"
"""Two copies that were played apart reach the same revision with different stamps."""
AT_NEWEST_REVISION = "campaign, revisions WHERE revision = (SELECT max(revision) FROM revisions)"

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
{CAMPAIGN_TABLE};
{";".join(NEW_TABLES)};
CREATE TABLE sheets (name TEXT PRIMARY KEY, columns TEXT NOT NULL);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    history TEXT NOT NULL,  -- play, prep
    status TEXT NOT NULL,   -- done, undone (can be redone), dropped
    action TEXT NOT NULL, params TEXT NOT NULL, rolls TEXT NOT NULL, title TEXT NOT NULL,
    day INTEGER NOT NULL, watch TEXT NOT NULL, cell TEXT NOT NULL,
    session INTEGER, expedition INTEGER
);
CREATE INDEX entries_by_status ON entries (history, status, id);
CREATE TABLE snapshots (entry INTEGER PRIMARY KEY REFERENCES entries, state BLOB NOT NULL);
"""
"""An upgraded file keeps format 1's text for these tables, so their comments say too little:
a free roll's history is `rolls`, and a snapshot may be of prep.
"""


def new_id() -> str:
    return secrets.token_hex(8)
