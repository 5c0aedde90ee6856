-- Null is the plain case in every new column, so old rows need no change and a classic game takes no more room.
ALTER TABLE games ADD COLUMN blocked_wins INTEGER;      -- 0, or null for true
ALTER TABLE games ADD COLUMN fouls TEXT;
ALTER TABLE games ADD COLUMN opening_rule TEXT;
ALTER TABLE games ADD COLUMN total_seconds INTEGER;
ALTER TABLE games ADD COLUMN increment_seconds INTEGER;
ALTER TABLE games ADD COLUMN rated INTEGER;             -- 1, or null for false
ALTER TABLE games ADD COLUMN tournament_id TEXT;
ALTER TABLE games ADD COLUMN swap2 TEXT;                -- this and the next three are JSON
ALTER TABLE games ADD COLUMN clock TEXT;
ALTER TABLE games ADD COLUMN offers TEXT;
ALTER TABLE games ADD COLUMN rating_change TEXT;

-- Each filter of the lobby reads its page from an index. The first holds the games that any client can play.
CREATE INDEX plain_games_in_lobby ON games (created_at, sequence)
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL
    AND blocked_wins IS NULL AND fouls IS NULL AND opening_rule IS NULL AND total_seconds IS NULL AND rated IS NULL;
CREATE INDEX lobby_by_variant ON games (variant, (coalesce(rated, 0)), created_at, sequence)
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL;
CREATE INDEX lobby_by_rated ON games ((coalesce(rated, 0)), created_at, sequence)
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL;
CREATE INDEX challenges ON games (reserved_for, created_at, sequence)
  WHERE reserved_for IS NOT NULL AND guest_id IS NULL AND status = 'C';
CREATE INDEX games_of_tournament ON games (tournament_id, created_at, sequence) WHERE tournament_id IS NOT NULL;

-- A receipt holds a game or a tournament. It has no foreign key, since deleting a game would then have to wait
-- for any number of receipts. One whose subject is gone is ignored until it expires.
ALTER TABLE receipts RENAME TO old_receipts;
CREATE TABLE receipts (
  key           TEXT PRIMARY KEY,
  fingerprint   TEXT NOT NULL,
  game_id       TEXT,
  game          TEXT, -- the game's row as it was, in JSON
  is_new        INTEGER NOT NULL,
  expires_at    INTEGER NOT NULL,
  tournament_id TEXT,
  tournament    TEXT  -- the tournament's progress as it was, in JSON
) STRICT;
INSERT INTO receipts SELECT key, fingerprint, game_id, game, is_new, expires_at, NULL, NULL FROM old_receipts;
DROP TABLE old_receipts;
CREATE INDEX receipts_by_expiry ON receipts (expires_at);

-- A deleted player's ratings stay for the games that they leave running.
CREATE TABLE ratings (
  player_id  TEXT NOT NULL,
  variant    TEXT NOT NULL,
  rating     REAL NOT NULL,
  deviation  REAL NOT NULL,
  volatility REAL NOT NULL,
  games      INTEGER NOT NULL,
  retired    INTEGER NOT NULL DEFAULT 0, -- 1 once the player is deleted
  PRIMARY KEY (player_id, variant)
) STRICT;

CREATE INDEX leaderboard ON ratings (variant, rating, player_id) WHERE games >= 5 AND retired = 0;

-- A player's last call for a match, until they have learnt of its game.
CREATE TABLE seeks (
  player_id  TEXT PRIMARY KEY,
  game_id    TEXT NOT NULL,
  terms      TEXT NOT NULL,
  is_open    INTEGER NOT NULL, -- 0 once the game is joined
  expires_at INTEGER NOT NULL
) STRICT;

-- Of two who seek at the same moment, this refuses the second, who then joins the first.
CREATE UNIQUE INDEX open_seeks ON seeks (terms) WHERE is_open = 1;
CREATE INDEX seeks_by_expiry ON seeks (expires_at) WHERE is_open = 1;

CREATE TABLE tournaments (
  sequence     INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  version      INTEGER NOT NULL,
  organiser_id TEXT NOT NULL,
  settings     TEXT NOT NULL, -- JSON
  state        TEXT NOT NULL,
  entrants     TEXT NOT NULL, -- a JSON array of player ids
  busy         TEXT NOT NULL, -- a JSON array of the places in entrants of those who are playing
  scores       TEXT NOT NULL, -- three digits in base 36 for each pair
  created_at   INTEGER NOT NULL,
  updated_at   INTEGER NOT NULL
) STRICT;

-- The organiser and the entrants, so that a player's tournaments can be listed.
CREATE TABLE members (
  player_id  TEXT NOT NULL,
  tournament INTEGER NOT NULL REFERENCES tournaments (sequence) ON DELETE CASCADE,
  PRIMARY KEY (player_id, tournament)
) STRICT;

CREATE INDEX members_of_tournament ON members (tournament);
