import type { Swap2Turn } from '../engine/levels.js';
import type { CellIndex } from '../rules/board.js';
import { IllegalMove, play, playAll, type Position } from '../rules/position.js';
import { areSameRules, type Rules } from '../rules/rules.js';
import { SWAP2_STONES } from '../rules/swap2.js';
import { Subprocess, ProgramError } from './subprocess.js';
import { formatCell, parseCell, quoted, ruleCodeOf, UNLIMITED_MS } from './protocol.js';

export { ProgramError };

export interface ProgramOptions {
  args?: string[];
  /** More `INFO` for every game, such as `{ max_node: 10000 }`. */
  info?: Record<string, string | number>;
  /** How far past its time a program may go before it counts as hung. */
  graceMs?: number;
  /** How long the program may take to answer `START`. Some load large files first. */
  startMs?: number;
}

/** The time for one answer, and what is left on the program's clock if it has one. */
export interface Time {
  turnMs: number;
  leftMs?: number | null;
}

const CELL = String.raw`-?\d+\s*,\s*-?\d+`;
const MOVE = new RegExp(String.raw`^(SUGGEST\s+)?${CELL}$`, 'i');
const SWAP2_ANSWER = new RegExp(String.raw`^(SWAP|${CELL}(\s+${CELL})*)$`, 'i');
const ABOUT_ANSWER = /name\s*=/i;
const ABOUT_MS = 1000;
/** Short, since in a tournament the clock already runs. */
const RESTART_MS = 1000;
const ASK_AGAIN_MS = 5;
const OK = /^OK\b/i;
const GRACE_MS = 5000;

/**
 * An external Gomocup engine, which plays one game at a time. Its process starts on first use. Any failure throws
 * `ProgramError` and ends the process; the next request starts a new one.
 */
export class Program {
  private subprocess: Subprocess | null = null;
  private answersAbout: boolean | null = null;
  private answersRestart = true;
  /** The command that gave the process its board, and whether that board is still empty. */
  private board: { start: string; isEmpty: boolean } | null = null;
  /** The game as the program has it, after its own last move. */
  private known: Position | null = null;
  /** The move that the program sent when taking white in swap2, kept for the next `move` call. */
  private swap2Move: { position: Position; cell: CellIndex } | null = null;
  /** Settles when the program is ready for another request. */
  private idle: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly path: string,
    private readonly options: ProgramOptions = {},
  ) {}

  /** Whether the protocol can express these rules. The program may still refuse them. */
  static canPlay(rules: Rules): boolean {
    return ruleCodeOf(rules) !== null;
  }

  /** Checks that the program runs and accepts this board. Optional, but it keeps startup out of a move's time. */
  prepare(rules: Rules): Promise<void> {
    return this.enqueue(() => this.startGame(rules));
  }

  /** The program's move, which is legal, in a position that is not finished. */
  move(position: Position, time: Time): Promise<CellIndex> {
    return this.enqueue(async () => {
      const { known, swap2Move } = this;
      this.swap2Move = null;
      if (swap2Move && isSameGame(swap2Move.position, position, 0)) return swap2Move.cell;

      const { rules, moves } = position;
      let request = moves.length === 0 ? ['BEGIN'] : ['BOARD', ...stonesOf(position), 'DONE'];
      if (known && isSameGame(known, position, 1))
        request = [`TURN ${formatCell(rules, moves[moves.length - 1].cell)}`];
      else await this.startGame(rules);

      const answer = await this.think(request, MOVE, time);
      const [cell] = this.legalCells(position, answer);
      if (/^SUGGEST/i.test(answer)) await this.think([`PLAY ${formatCell(rules, cell)}`], MOVE, time);
      this.known = play(position, cell);
      return cell;
    });
  }

  /** The program's swap2 turn, with 0, 3 or 5 stones on the board. If it takes white, call `move` next. */
  async swap2(position: Position, time: Time): Promise<Swap2Turn> {
    const cells = position.moves.map(({ cell }) => formatCell(position.rules, cell));
    try {
      return await this.askSwap2(position, cells, time);
    } catch (error) {
      if (!(error instanceof ProgramError && error.isRefusal) || cells.length === 0) throw error;
      // Some programs want each stone's side here too, as after BOARD.
      return this.askSwap2(position, stonesOf(position), time);
    }
  }

  /** Ends the program for good. A pending request fails. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.closeSubprocess(), this.idle]);
  }

  private askSwap2(position: Position, lines: string[], time: Time): Promise<Swap2Turn> {
    return this.enqueue(async () => {
      const { rules, moves } = position;
      await this.startGame(rules);
      const answer = await this.think(['SWAP2BOARD', ...lines, 'DONE'], SWAP2_ANSWER, time);
      const stones = this.legalCells(position, answer);
      if (moves.length === 0) {
        if (stones.length === SWAP2_STONES.opening) return { take: null, stones };
      } else if (stones.length === 0) {
        return { take: 'black', stones };
      } else if (stones.length === 1) {
        this.swap2Move = { position, cell: stones[0] };
        return { take: 'white', stones: [] };
      } else if (moves.length + stones.length === SWAP2_STONES.extended) {
        return { take: 'placeTwo', stones };
      }
      throw new ProgramError(`${this.path} answered SWAP2BOARD of ${moves.length} stones with ${quoted(answer)}`);
    });
  }

  /** Runs requests one at a time, since the protocol cannot tell their answers apart. */
  private enqueue<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const answer = this.idle.then(async () => {
      if (this.subprocess?.isOpen === false) await this.closeSubprocess();
      return ask();
    });
    this.idle = answer.then(() => this.untilListening()).catch(() => this.closeSubprocess());
    return answer;
  }

  /** The program's process, which is started if there is none. */
  private running(): Subprocess {
    if (this.isStopped) throw new ProgramError(`${this.path} was stopped`);
    return (this.subprocess ??= new Subprocess(this.path, this.options.args ?? []));
  }

  private async closeSubprocess(): Promise<void> {
    const { subprocess } = this;
    this.subprocess = this.board = this.known = this.swap2Move = null;
    await subprocess?.close();
  }

  private async startGame(rules: Rules): Promise<void> {
    const rule = ruleCodeOf(rules);
    if (rule === null) throw new ProgramError(`${this.path} cannot be told these rules by the Gomocup protocol`, true);
    this.known = this.swap2Move = null;
    const start = rules.rows === rules.cols ? `START ${rules.rows}` : `RECTSTART ${rules.cols},${rules.rows}`;
    // A program need not empty its board on a second `START`, so a process gets only one.
    const isReusable = this.board?.start === start && (this.board.isEmpty || (await this.restart()));
    if (!isReusable) await this.closeSubprocess();
    const subprocess = this.running();
    if (!isReusable) await subprocess.ask([start], OK, this.options.startMs ?? 30_000);
    this.board = { start, isEmpty: true };
    this.answersAbout ??= ABOUT_ANSWER.test(await subprocess.ask(['ABOUT'], /./, ABOUT_MS).catch(() => ''));
    subprocess.send(...Object.entries({ rule, ...this.options.info }).map(([key, value]) => `INFO ${key} ${value}`));
  }

  /** Whether the program has emptied its board. `RESTART` is optional in the protocol. */
  private async restart(): Promise<boolean> {
    this.answersRestart &&= await this.running()
      .ask(['RESTART'], OK, RESTART_MS)
      .then(Boolean, () => false);
    return this.answersRestart;
  }

  private think(request: string[], answer: RegExp, time: Time): Promise<string> {
    if (this.board) this.board.isEmpty = false;
    const leftMs = Math.max(1, Math.floor(Math.min(time.leftMs ?? Infinity, UNLIMITED_MS)));
    const turnMs = Math.floor(Math.max(0, Math.min(time.turnMs, leftMs)));
    // Some programs take a `timeout_match` of 0 for no time at all.
    const limits = [`INFO timeout_match ${leftMs}`, `INFO timeout_turn ${turnMs}`, `INFO time_left ${leftMs}`];
    const withinMs = Math.min(turnMs + (this.options.graceMs ?? GRACE_MS), UNLIMITED_MS);
    return this.running().ask([...limits, ...request], answer, withinMs);
  }

  private legalCells(position: Position, answer: string): CellIndex[] {
    const cells = (answer.match(new RegExp(CELL, 'g')) ?? []).map((text) => parseCell(position.rules, text) ?? -1);
    try {
      playAll(position, cells);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      throw new ProgramError(`${this.path} played ${quoted(answer)}, which is illegal: ${error.fault}`);
    }
    return cells;
  }

  /** Polls with `ABOUT` until the program answers, since some drop input sent just after their move. */
  private async untilListening(): Promise<void> {
    const { subprocess } = this;
    if (!subprocess || !this.answersAbout) return;
    const asking = setInterval(() => subprocess.send('ABOUT'), ASK_AGAIN_MS);
    await subprocess.ask(['ABOUT'], ABOUT_ANSWER, ABOUT_MS).finally(() => clearInterval(asking));
  }
}

/** `x,y,1` for each stone of the side to move, and `x,y,2` for the other's, in the order of play. */
function stonesOf({ rules, moves, next }: Position): string[] {
  return moves.map(({ cell, mark }) => `${formatCell(rules, cell)},${mark === next ? 1 : 2}`);
}

/** Whether `later` is `earlier` plus exactly `moreMoves` moves. */
function isSameGame(earlier: Position, later: Position, moreMoves: number): boolean {
  return (
    later.moves.length === earlier.moves.length + moreMoves &&
    areSameRules(later.rules, earlier.rules) &&
    earlier.moves.every(({ cell }, index) => later.moves[index].cell === cell)
  );
}
