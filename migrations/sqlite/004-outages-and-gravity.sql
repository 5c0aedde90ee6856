-- Null is the plain case in every new column.
ALTER TABLE games ADD COLUMN imported INTEGER; -- 1 if its moves were not played here, so that their date is unknown
ALTER TABLE games ADD COLUMN gravity INTEGER;  -- 1, or null for false

DROP INDEX plain_games_in_lobby;
CREATE INDEX plain_games_in_lobby ON games (created_at, sequence)
  WHERE listed = 1 AND guest_id IS NULL AND reserved_for IS NULL AND blocked_wins IS NULL AND fouls IS NULL
    AND opening_rule IS NULL AND total_seconds IS NULL AND rated IS NULL AND gravity IS NULL;

-- A move that is played raises the version, so a game with too low a version began with moves from elsewhere.
UPDATE games SET imported = 1 WHERE opponent = 'local' AND version <= json_array_length(moves);

-- One row: when a server was last known to take moves. It is renewed only while a clock runs.
CREATE TABLE heartbeat (alive_at INTEGER NOT NULL) STRICT;

INSERT INTO heartbeat SELECT coalesce(max(changed_at), 0) FROM (
  SELECT max(updated_at) AS changed_at FROM games
  UNION ALL SELECT max(updated_at) FROM tournaments
  UNION ALL SELECT max(created_at) FROM players
) AS changes;

-- Receipts in the shapes of schemas 1 and 2, which would expire within a day.
DELETE FROM receipts WHERE game NOT LIKE '%"cells":%' OR tournament NOT LIKE '%"absences":%';
