-- Times are milliseconds since 1970, and booleans are 0 or 1.

CREATE TABLE players (
  id                 TEXT PRIMARY KEY,
  name               TEXT NOT NULL,
  token_hash         TEXT NOT NULL UNIQUE,
  offered_token_hash TEXT UNIQUE,          -- replaces token_hash when it is first used
  wins               INTEGER NOT NULL DEFAULT 0,
  losses             INTEGER NOT NULL DEFAULT 0,
  draws              INTEGER NOT NULL DEFAULT 0,
  created_at         INTEGER NOT NULL
) STRICT;

-- A game outlives its players, so their ids are not foreign keys.
CREATE TABLE games (
  sequence      INTEGER PRIMARY KEY,       -- orders games created in the same millisecond
  id            TEXT NOT NULL UNIQUE,
  version       INTEGER NOT NULL,
  variant       TEXT,
  row_count     INTEGER NOT NULL,
  col_count     INTEGER NOT NULL,
  win_length    INTEGER NOT NULL,
  overline_wins INTEGER NOT NULL,
  max_marks     INTEGER,
  vanish        TEXT,
  opponent      TEXT NOT NULL,
  level         TEXT,
  think_ms      INTEGER,
  first_mark    TEXT NOT NULL,
  origin        INTEGER NOT NULL,
  seed          INTEGER,
  listed        INTEGER,
  move_seconds  INTEGER,
  reserved_for  TEXT,
  moves         TEXT NOT NULL,             -- a JSON array of row * col_count + col, from 0
  ending        TEXT,                      -- resignation, timeout or abandoned
  status        TEXT NOT NULL,
  to_move       TEXT NOT NULL,             -- host, guest or nobody
  host_id       TEXT,
  guest_id      TEXT,
  deadline      INTEGER,
  rematch_id    TEXT,
  rematch_of    TEXT,
  created_at    INTEGER NOT NULL,
  updated_at    INTEGER NOT NULL
) STRICT;

-- All partial, so that a game without players costs none of them.
CREATE INDEX games_of_host ON games (host_id, status, to_move, created_at, sequence) WHERE host_id IS NOT NULL;
CREATE INDEX games_of_guest ON games (guest_id, status, to_move, created_at, sequence) WHERE guest_id IS NOT NULL;
CREATE INDEX games_in_lobby ON games (created_at, sequence)
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- What a call with an idempotency key answered.
CREATE TABLE receipts (
  key         TEXT PRIMARY KEY,
  fingerprint TEXT NOT NULL,
  game_id     TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
  game        TEXT NOT NULL,               -- the game's row as it was, in JSON
  is_new      INTEGER NOT NULL,
  expires_at  INTEGER NOT NULL
) STRICT;

CREATE INDEX receipts_of_game ON receipts (game_id);
CREATE INDEX receipts_by_expiry ON receipts (expires_at);
