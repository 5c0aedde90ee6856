/** A player's request for an opponent. A player has at most one seek, and no two open seeks have the same terms. */
export interface Seek {
  playerId: string;
  gameId: string;
  /** A hash of the game's terms, by which seeks are matched. */
  terms: string;
  /** False once the game is joined. The seek then stays until its player's next call, which returns that game. */
  isOpen: boolean;
  expiresAt: number;
}

/** A commit conflicts if `add` would break the rules above, `update` finds no open seek, or `remove` a changed one. */
export interface SeekChange {
  change: 'add' | 'update' | 'remove';
  seek: Seek;
}

export interface SeekStore {
  ofPlayer(playerId: string): Promise<Seek | null>;
  findOpen(terms: string): Promise<Seek | null>;
  expired(now: number, limit: number): Promise<Seek[]>;
}
