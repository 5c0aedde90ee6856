import type { Swap2Turn } from '../engine/levels.js';
import type { CellIndex } from '../rules/board.js';
import { IllegalMove, play, playAll, type Position } from '../rules/position.js';
import type { Rules } from '../rules/rules.js';
import { SWAP2_STONES } from '../rules/swap2.js';
import { Connection, ProgramFault } from './connection.js';
import { formatCell, parseCell, quoted, ruleCodeOf, UNLIMITED_MS } from './protocol.js';

export { ProgramFault };

export interface ProgramOptions {
  args?: string[];
  /** More `INFO` for every game, such as `{ max_node: 10000 }`. */
  info?: Record<string, string | number>;
  /** How far past its time a program may go before it counts as hung. */
  graceMs?: number;
  /** How long it may take to answer `START`. Some load large files first. */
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
const ASK_AGAIN_MS = 5;

/**
 * Another engine that speaks the Gomocup protocol, as a player of one game at a time. It is started when first
 * asked. Whatever goes wrong is a `ProgramFault` and ends that run of it; the next question starts it afresh.
 */
export class Program {
  private connection: Connection | null = null;
  private answersAbout: boolean | null = null;
  /** The game as the program has it, after its own last move. */
  private known: Position | null = null;
  /** A program that takes white in swap2 names its move at once. */
  private promised: { position: Position; cell: CellIndex } | null = null;
  /** Settles when the program is ready for another question. */
  private idle: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly path: string,
    private readonly options: ProgramOptions = {},
  ) {}

  /** Whether the protocol can say these rules. The program itself may still refuse them. */
  static canPlay(rules: Rules): boolean {
    return ruleCodeOf(rules) !== null;
  }

  /** Checks that the program runs and takes this board. Optional, but it keeps the start out of a move's time. */
  prepare(rules: Rules): Promise<void> {
    return this.inTurn((connection) => this.startGame(connection, rules));
  }

  /** The program's move, which is legal, in a position that is not finished. */
  move(position: Position, time: Time): Promise<CellIndex> {
    return this.inTurn(async (connection) => {
      const { known, promised } = this;
      this.promised = null;
      if (promised && isSameGame(promised.position, position, 0)) return promised.cell;

      const { rules, moves } = position;
      let question = moves.length === 0 ? ['BEGIN'] : ['BOARD', ...stonesOf(position), 'DONE'];
      if (known && isSameGame(known, position, 1))
        question = [`TURN ${formatCell(rules, moves[moves.length - 1].cell)}`];
      else await this.startGame(connection, rules);

      const answer = await this.think(connection, question, MOVE, time);
      const [cell] = this.legalCells(position, answer);
      if (/^SUGGEST/i.test(answer)) await this.think(connection, [`PLAY ${formatCell(rules, cell)}`], MOVE, time);
      this.known = play(position, cell);
      return cell;
    });
  }

  /** The program's part in swap2, with 0, 3 or 5 stones on the board. After `white`, ask for its move as ever. */
  async swap2(position: Position, time: Time): Promise<Swap2Turn> {
    const cells = position.moves.map(({ cell }) => formatCell(position.rules, cell));
    try {
      return await this.askSwap2(position, cells, time);
    } catch (error) {
      if (!(error instanceof ProgramFault && error.isRefusal) || cells.length === 0) throw error;
      // Some programs want each stone's side here too, as after BOARD.
      return this.askSwap2(position, stonesOf(position), time);
    }
  }

  /** Ends the program for good. A question that is still open fails. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.disconnect(), this.idle]);
  }

  private askSwap2(position: Position, lines: string[], time: Time): Promise<Swap2Turn> {
    return this.inTurn(async (connection) => {
      const { rules, moves } = position;
      await this.startGame(connection, rules);
      const answer = await this.think(connection, ['SWAP2BOARD', ...lines, 'DONE'], SWAP2_ANSWER, time);
      const stones = this.legalCells(position, answer);
      if (moves.length === 0) {
        if (stones.length === SWAP2_STONES.opening) return { take: null, stones };
      } else if (stones.length === 0) {
        return { take: 'black', stones };
      } else if (stones.length === 1) {
        this.promised = { position, cell: stones[0] };
        return { take: 'white', stones: [] };
      } else if (moves.length + stones.length === SWAP2_STONES.extended) {
        return { take: 'placeTwo', stones };
      }
      throw new ProgramFault(`${this.path} answered SWAP2BOARD of ${moves.length} stones with ${quoted(answer)}`);
    });
  }

  /** Questions wait for each other, since the protocol cannot tell their answers apart. */
  private inTurn<Answer>(ask: (connection: Connection) => Promise<Answer>): Promise<Answer> {
    const answer = this.idle.then(async () => {
      if (this.connection?.isOpen === false) await this.disconnect();
      if (this.isStopped) throw new ProgramFault(`${this.path} was stopped`);
      return ask((this.connection ??= new Connection(this.path, this.options.args ?? [])));
    });
    this.idle = answer.then(() => this.untilListening()).catch(() => this.disconnect());
    return answer;
  }

  private async disconnect(): Promise<void> {
    const { connection } = this;
    this.connection = this.known = this.promised = null;
    await connection?.close();
  }

  private async startGame(connection: Connection, rules: Rules): Promise<void> {
    const rule = ruleCodeOf(rules);
    if (rule === null) throw new ProgramFault(`${this.path} cannot be told these rules by the Gomocup protocol`, true);
    this.known = this.promised = null;
    const start = rules.rows === rules.cols ? `START ${rules.rows}` : `RECTSTART ${rules.cols},${rules.rows}`;
    await connection.ask([start], /^OK\b/i, this.options.startMs ?? 30_000);
    this.answersAbout ??= ABOUT_ANSWER.test(await connection.ask(['ABOUT'], /./, ABOUT_MS).catch(() => ''));
    connection.send(...Object.entries({ rule, ...this.options.info }).map(([key, value]) => `INFO ${key} ${value}`));
  }

  private think(connection: Connection, question: string[], answer: RegExp, time: Time): Promise<string> {
    const leftMs = Math.max(1, Math.floor(Math.min(time.leftMs ?? Infinity, UNLIMITED_MS)));
    const turnMs = Math.floor(Math.max(0, Math.min(time.turnMs, leftMs)));
    // Some programs take a `timeout_match` of 0 for no time at all.
    const limits = [`INFO timeout_match ${leftMs}`, `INFO timeout_turn ${turnMs}`, `INFO time_left ${leftMs}`];
    const withinMs = Math.min(turnMs + (this.options.graceMs ?? 5000), UNLIMITED_MS);
    return connection.ask([...limits, ...question], answer, withinMs);
  }

  private legalCells(position: Position, answer: string): CellIndex[] {
    const cells = (answer.match(new RegExp(CELL, 'g')) ?? []).map((text) => parseCell(position.rules, text) ?? -1);
    try {
      playAll(position, cells);
    } catch (error) {
      if (!(error instanceof IllegalMove)) throw error;
      throw new ProgramFault(`${this.path} played ${quoted(answer)}, which is illegal: ${error.fault}`);
    }
    return cells;
  }

  /** Some programs drop what is sent just after their move, so this asks until one listens again. */
  private async untilListening(): Promise<void> {
    const { connection } = this;
    if (!connection || !this.answersAbout) return;
    const asking = setInterval(() => connection.send('ABOUT'), ASK_AGAIN_MS);
    await connection.ask(['ABOUT'], ABOUT_ANSWER, ABOUT_MS).finally(() => clearInterval(asking));
  }
}

/** `x,y,1` for each stone of the side to move, and `x,y,2` for the other's, in the order of play. */
function stonesOf({ rules, moves, next }: Position): string[] {
  return moves.map(({ cell, mark }) => `${formatCell(rules, cell)},${mark === next ? 1 : 2}`);
}

/** Whether `later` is the game of `earlier` after so many more moves. */
function isSameGame(earlier: Position, later: Position, moreMoves: number): boolean {
  return (
    later.moves.length === earlier.moves.length + moreMoves &&
    later.rules.rows === earlier.rules.rows &&
    later.rules.cols === earlier.rules.cols &&
    ruleCodeOf(later.rules) === ruleCodeOf(earlier.rules) &&
    earlier.moves.every(({ cell }, index) => later.moves[index].cell === cell)
  );
}
