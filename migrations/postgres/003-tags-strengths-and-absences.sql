-- Null is the plain case in every new column, so old rows need no change.
ALTER TABLE games ADD COLUMN strength INTEGER;
ALTER TABLE games ADD COLUMN tag TEXT;
ALTER TABLE games ADD COLUMN under_way_ply INTEGER; -- the moves that show that both sides have played; null for 2
ALTER TABLE tournaments ADD COLUMN absences TEXT;  -- JSON: the players who have paused, withdrawn or left

CREATE INDEX tagged_games_of_host ON games (host_id, tag, status, to_move, created_at, sequence) WHERE tag IS NOT NULL;
CREATE INDEX tagged_games_of_guest ON games (guest_id, tag, status, to_move, created_at, sequence)
  WHERE tag IS NOT NULL AND guest_id IS NOT NULL;
CREATE INDEX running_games_of_tournament ON games (tournament_id) WHERE tournament_id IS NOT NULL AND status = 'C';
