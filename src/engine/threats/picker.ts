import { NO_MOVE } from '../search/hash-table.js';
import { MoveList } from '../search/move-list.js';
import type { Square } from './board.js';
import type { MoveFinder } from './moves.js';

const KNOWN_MOVE = 0;
const NEAR_MOVES = 1;
const ALL_MOVES = 2;

/** Hands out one node's moves. It lists them only when asked, since the known move often settles the node. */
export class MovePicker {
  private readonly list = new MoveList();
  private stage = KNOWN_MOVE;
  private knownMove: Square = NO_MOVE;
  private isThreatened = false;
  private topPriority = 0;

  /** How much less promising the last move is than the first that was listed. */
  get gap(): number {
    return this.topPriority - this.list.priority;
  }

  start(knownMove: Square, isThreatened: boolean): void {
    this.stage = KNOWN_MOVE;
    this.knownMove = knownMove;
    this.isThreatened = isThreatened;
    this.list.clear();
    if (knownMove !== NO_MOVE) this.list.add(knownMove, 0);
  }

  /** The next move, or `NO_MOVE`. Far moves come only if all others lose, for a proof must try them too. */
  next(finder: MoveFinder, haveAllLost: boolean): Square {
    const { list } = this;
    let square = list.take();
    if (this.stage === KNOWN_MOVE) {
      if (square !== NO_MOVE) return square;
      if (this.isThreatened) finder.addDefences(list);
      else finder.addNearMoves(list);
      this.stage = this.isThreatened ? ALL_MOVES : NEAR_MOVES;
      square = list.take();
      this.topPriority = list.priority;
    }
    if (square === NO_MOVE && this.stage === NEAR_MOVES && haveAllLost) {
      finder.addFarMoves(list);
      this.stage = ALL_MOVES;
      square = list.take();
    }
    return square !== NO_MOVE && square === this.knownMove ? this.next(finder, haveAllLost) : square;
  }
}
