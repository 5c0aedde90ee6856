import type { Computer } from '../engine/skill.js';
import { move, swap2 } from '../engine/worker.js';
import type { CellIndex } from '../rules/board.js';
import type { Level } from '../rules/level.js';
import { cellCount, MAX_SIDE, MIN_SIDE, other, type Mark, type Rules } from '../rules/rules.js';
import { SWAP2_STONES } from '../rules/swap2.js';
import { Clock } from './clock.js';
import { formatCell, parseNumbers, quoted, RULE_CODES } from './protocol.js';
import { BadCommand, OWN, positionOf, requireCell, THEIRS, withStone, type Stone } from './stones.js';

export interface BrainOptions {
  version: string;
  level: Level;
  /** Called at the start of each game. */
  newSeed: () => number;
}

const FIVE = 5;

/** The engine as the Gomocup protocol sees it. Each public method is a command, and returns the answer. */
export class Brain {
  private readonly clock = new Clock();
  private size: Pick<Rules, 'rows' | 'cols'> | null = null;
  private rule = '0';
  private stones: Stone[] = [];
  private seed = 0;

  constructor(private readonly options: BrainOptions) {}

  about(): string {
    return `name="Inarow", version="${this.options.version}"`;
  }

  /** Handles `INFO`, which has no reply. An unsupported rule is therefore refused only when a move is due. */
  info(text: string): void {
    const [key, ...words] = text.toLowerCase().split(/\s+/);
    const value = words.join(' ');
    const [number] = parseNumbers(value, 1) ?? [null];
    if (key === 'rule') this.rule = value;
    else if (number !== null) this.clock.inform(key, number);
  }

  start(text: string): string {
    const [side] = parseNumbers(text, 1) ?? [0];
    if (side >= FIVE && side <= MAX_SIDE) return this.newGame({ rows: side, cols: side });
    throw new BadCommand(`the size must be from ${FIVE} to ${MAX_SIDE}, but is ${quoted(text)}`);
  }

  rectStart(text: string): string {
    const [cols, rows] = parseNumbers(text, 2) ?? [0, 0];
    const [shorter, longer] = [Math.min(rows, cols), Math.max(rows, cols)];
    if (shorter >= MIN_SIDE && longer >= FIVE && longer <= MAX_SIDE) return this.newGame({ rows, cols });
    throw new BadCommand(
      `give width,height from ${MIN_SIDE} to ${MAX_SIDE}, one of them at least ${FIVE}, not ${quoted(text)}`,
    );
  }

  restart(): string {
    return this.newGame(this.requireSize());
  }

  begin(): string {
    if (this.stones.length > 0) throw new BadCommand('BEGIN is for an empty board; send RESTART first');
    return this.answerWithMove([]);
  }

  turn(text: string): string {
    // Store the stone even if it ends the game, so that `TAKEBACK` can remove it.
    this.stones = withStone(this.rules(), this.stones, text, THEIRS);
    return this.answerWithMove(this.stones);
  }

  board(lines: readonly string[]): string {
    const rules = this.rules();
    let stones: Stone[] = [];
    for (const line of lines) {
      const [x, y, field] = parseNumbers(line, 3) ?? [0, 0, 0];
      if (field !== 1 && field !== 2) throw new BadCommand(`${quoted(line)} is not x,y,1 (own) or x,y,2 (opponent's)`);
      stones = withStone(rules, stones, `${x},${y}`, field === 1 ? OWN : THEIRS);
    }
    return this.answerWithMove(stones);
  }

  swap2Board(lines: readonly string[]): string {
    const rules = this.rules();
    if (![0, SWAP2_STONES.opening, SWAP2_STONES.extended].includes(lines.length)) {
      throw new BadCommand(`SWAP2BOARD takes 0, 3 or 5 stones, not ${lines.length}`);
    }
    const placed = lines.reduce<Stone[]>((stones, line) => withStone(rules, stones, line, OWN), []);
    const cells = placed.map(({ cell }) => cell);
    // A choice gets half the time, since taking white also needs a move in the same turn.
    const share = cells.length === 0 ? 1 : 0.5;
    const position = positionOf(rules, alternating(cells, OWN), cells.length === 0 ? OWN : THEIRS);
    const { take, stones } = this.think(cells.length, share, (opponent) => swap2({ position, opponent }));
    if (take === 'white') return this.answerWithMove(alternating(cells, THEIRS), share);

    // Store the stones as if we play black: an opponent who answers with a move has taken white.
    this.stones = alternating([...cells, ...stones], OWN);
    return take === 'black' ? 'SWAP' : stones.map((cell) => formatCell(rules, cell)).join(' ');
  }

  takeBack(text: string): string {
    const cell = requireCell(this.rules(), text);
    if (!this.stones.some((stone) => stone.cell === cell)) throw new BadCommand(`${quoted(text)} has no stone`);
    this.stones = this.stones.filter((stone) => stone.cell !== cell);
    return 'OK';
  }

  /** The manager makes a move for the engine. */
  play(text: string): string {
    const rules = this.rules();
    this.stones = withStone(rules, this.stones, text, OWN);
    return formatCell(rules, requireCell(rules, text));
  }

  private newGame(size: Pick<Rules, 'rows' | 'cols'>): string {
    this.size = size;
    this.stones = [];
    this.seed = this.options.newSeed();
    this.clock.startMatch();
    return 'OK';
  }

  private answerWithMove(stones: readonly Stone[], share = 1): string {
    const rules = this.rules();
    const position = positionOf(rules, stones, OWN);
    const cell = this.think(stones.length, share, (opponent) => move({ position, opponent }));
    this.stones = [...stones, { cell, mark: OWN }];
    return formatCell(rules, cell);
  }

  private think<Answer>(stoneCount: number, share: number, search: (computer: Computer) => Answer): Answer {
    const startedAt = performance.now();
    const thinkMs = this.clock.thinkMs(cellCount(this.rules()) - stoneCount) * share;
    const answer = search({ level: this.options.level, seed: this.seed, thinkMs });
    this.clock.charge(performance.now() - startedAt);
    return answer;
  }

  private rules(): Rules {
    const size = this.requireSize();
    const rules = RULE_CODES.get(parseNumbers(this.rule, 1)?.[0] ?? -1);
    if (rules) return { ...rules, ...size };
    throw new BadCommand(`rule ${quoted(this.rule)} is not played here; give ${[...RULE_CODES.keys()].join(', ')}`);
  }

  private requireSize(): Pick<Rules, 'rows' | 'cols'> {
    if (!this.size) throw new BadCommand('there is no board yet; send START first');
    return this.size;
  }
}

function alternating(cells: readonly CellIndex[], black: Mark): Stone[] {
  return cells.map((cell, index) => ({ cell, mark: index % 2 === 0 ? black : other(black) }));
}
