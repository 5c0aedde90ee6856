import type { EntrantState } from '../../competition/standings.js';
import type { TournamentState } from '../../competition/round-robin.js';
import type { OpeningRule } from '../../game/game.js';
import type { Rules } from '../../rules/rules.js';
import type { VariantName } from '../../rules/variants.js';
import type { Cell, Seat } from '../games/answers.js';
import type { MoveRequest, TermsRequest } from '../games/requests.js';

/** A round robin. It needs a clock, `moveSeconds` or `totalSeconds`, so that every game ends. */
export interface NewTournamentRequest extends TermsRequest {
  /** 1 to 80 characters of any script. */
  name: string;
  /**
   * The first move alternates between a pair's games. The default is 2.
   * @isInt
   * @minimum 1
   * @maximum 20
   */
  gamesPerPair?: number;
  /**
   * Lists of moves that leave the game running. A pair plays two games from each in turn, and starts again from the
   * first if it runs out. Not with `openingRule`.
   * @maxItems 100
   */
  openings?: MoveRequest[][];
  /** Lets players join while it runs, and take breaks. The default is false. */
  dropIn?: boolean;
}

export interface Standing {
  /**
   * By points, then by Sonneborn-Berger, but removed players come last. Players who are level share a rank.
   * @isInt
   */
  rank: number;
  player: Seat;
  /** One for a win, and a half for a draw. */
  points: number;
  /** @isInt */
  wins: number;
  /** @isInt */
  draws: number;
  /** @isInt */
  losses: number;
  /** The Sonneborn-Berger score: each point counts as much as the opponent has scored. */
  tieBreak: number;
  state: EntrantState;
  /** Whether the organiser removed the player. */
  removed: boolean;
}

/** A tournament without its openings, as lists show it. */
export interface TournamentSummary {
  /** Whoever knows it may read the tournament, and join it while it is open or, with `dropIn`, running. */
  id: string;
  /** It is the organiser's own text: escape it where you show it. */
  name: string;
  organiser: Seat;
  state: TournamentState;
  /** Every player, best first. */
  standings: Standing[];
  variant: VariantName | null;
  rules: Rules;
  openingRule: OpeningRule | null;
  /** @isInt */
  origin: number;
  /** @isInt */
  moveSeconds: number | null;
  /** @isInt */
  totalSeconds: number | null;
  /** @isInt */
  incrementSeconds: number | null;
  rated: boolean;
  /** @isInt */
  gamesPerPair: number;
  /** @format date-time */
  createdAt: string;
  /** @format date-time */
  updatedAt: string;
  dropIn: boolean;
  /** Whether it has been told to finish, and waits only for its running games. */
  finishing: boolean;
}

/** A round robin: its state, its standings and its settings. */
export interface Tournament extends TournamentSummary {
  openings: Cell[][];
}

export interface TournamentList {
  items: TournamentSummary[];
  /** Send it as `cursor` for the next page. Null on the last. */
  nextCursor: string | null;
}
