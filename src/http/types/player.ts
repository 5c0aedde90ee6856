export interface Token {
  /** Send it as `Authorization: Bearer TOKEN`. It is shown only this once. */
  token: string;
}

export interface NewPlayer extends Token {
  id: string;
  name: string;
}

/** Finished online games that were not abandoned. */
export interface PlayerRecord {
  /** @isInt */
  wins: number;
  /** @isInt */
  losses: number;
  /** @isInt */
  draws: number;
}

export interface Profile {
  id: string;
  name: string;
  record: PlayerRecord;
}
