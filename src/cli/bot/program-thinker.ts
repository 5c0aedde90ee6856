import { Program, ProgramError } from '../../gomocup/program.js';
import { startPosition } from '../../rules/position.js';
import { VARIANTS } from '../../rules/variants.js';
import { CommandError } from '../command-error.js';
import type { Plan, ThinkRequest, Terms, Thinker } from './thinker.js';

/** How many times a failing program is tried for one request. */
const MOST_TRIES = 3;
/** The time for a trial swap2 turn, which only checks that the program supports swap2. */
const TRIAL_MS = 100;

/** A Gomocup-protocol engine. The protocol knows one game at a time, so each game has a process of its own. */
export class ProgramThinker implements Thinker {
  readonly capacity = Infinity;
  private readonly programs = new Map<string, Program>();
  /** An idle program kept running for the next game, since a tournament's clock does not wait for one to load. */
  private spare: Program | null = null;
  private readonly stopping = new Set<Promise<void>>();

  constructor(
    private readonly path: string,
    private readonly warn: (line: string) => void,
  ) {}

  async start(): Promise<void> {
    const program = (this.spare = new Program(this.path));
    try {
      await this.withRestarts(program, () => program.prepare(VARIANTS.gomoku.rules));
    } catch (error) {
      if (!(error instanceof ProgramError)) throw error;
      // A refusal of this board still shows that the program runs, and it may accept others.
      if (!error.isRefusal) throw new CommandError(`--program ${error.message}.`);
    }
  }

  async prepare(gameId: string, { rules, openingRule }: Terms): Promise<string | null> {
    if (!Program.canPlay(rules)) return 'the Gomocup protocol has no name for its rules';
    const program = this.programFor(gameId);
    try {
      await this.withRestarts(program, async () => {
        await program.prepare(rules);
        if (openingRule !== null) await program.swap2(startPosition(rules, '*'), { turnMs: TRIAL_MS });
      });
      return null;
    } catch (error) {
      if (error instanceof ProgramError) return error.message;
      throw error;
    }
  }

  async think({ gameId, position, isSwap2, thinkMs, leftMs, signal }: ThinkRequest): Promise<Plan> {
    const program = this.programFor(gameId);
    const startedAt = performance.now();
    // The protocol cannot cancel a request, so a program that is too late is stopped.
    const giveUp = () => {
      if (this.programs.get(gameId) === program) this.programs.delete(gameId);
      this.stop(program);
    };
    signal.addEventListener('abort', giveUp);
    try {
      return await this.withRestarts(program, async () => {
        const time = { turnMs: thinkMs, leftMs: leftMs === null ? null : leftMs - (performance.now() - startedAt) };
        return isSwap2 ? program.swap2(position, time) : { take: null, stones: [await program.move(position, time)] };
      });
    } finally {
      signal.removeEventListener('abort', giveUp);
    }
  }

  release(gameId: string): void {
    const program = this.programs.get(gameId);
    if (!program) return;
    this.programs.delete(gameId);
    if (this.spare) this.stop(program);
    else this.spare = program;
  }

  async close(): Promise<void> {
    for (const program of [...this.programs.values(), this.spare]) if (program) this.stop(program);
    this.programs.clear();
    this.spare = null;
    await Promise.all(this.stopping);
  }

  private programFor(gameId: string): Program {
    const program = this.programs.get(gameId) ?? this.spare ?? new Program(this.path);
    if (program === this.spare) this.spare = null;
    this.programs.set(gameId, program);
    return program;
  }

  /** Retries a failed request. `Program` restarts its process by itself after a failure. */
  private async withRestarts<Answer>(program: Program, request: () => Promise<Answer>): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof ProgramError) || error.isRefusal || tries === MOST_TRIES) throw error;
        const isInGame = [...this.programs.values()].includes(program);
        if (isInGame) this.warn(`${error.message}; starting it again.`);
      }
    }
  }

  private stop(program: Program): void {
    const stopped = program.stop().finally(() => this.stopping.delete(stopped));
    this.stopping.add(stopped);
  }
}
