-- Null is the plain case in every new column.
ALTER TABLE games ADD COLUMN imported INTEGER; -- 1 if its moves were not played here, so that their date is unknown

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
