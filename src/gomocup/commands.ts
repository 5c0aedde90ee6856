import { MAX_SIDE } from '../rules/rules.js';
import type { Brain } from './brain.js';
import { quoted } from './protocol.js';
import { BadCommand } from './stones.js';

const COMMANDS = new Map<string, (brain: Brain, text: string) => string>([
  ['ABOUT', (brain) => brain.about()],
  ['START', (brain, text) => brain.start(text)],
  ['RECTSTART', (brain, text) => brain.rectStart(text)],
  ['RESTART', (brain) => brain.restart()],
  ['BEGIN', (brain) => brain.begin()],
  ['TURN', (brain, text) => brain.turn(text)],
  ['TAKEBACK', (brain, text) => brain.takeBack(text)],
  ['PLAY', (brain, text) => brain.play(text)],
]);

/** The commands that are followed by a line for each stone, and then `DONE`. */
const LIST_COMMANDS = new Map<string, (brain: Brain, lines: string[]) => string>([
  ['BOARD', (brain, lines) => brain.board(lines)],
  ['SWAP2BOARD', (brain, lines) => brain.swap2Board(lines)],
]);

/** Caps the buffered lines of a list at one more than any board holds, so a longer list is still refused. */
const LONGEST_LIST = MAX_SIDE * MAX_SIDE + 1;

/** Dispatches a manager's lines to a `Brain`. Bad input never makes it throw, or stop before `END`. */
export class CommandReader {
  hasEnded = false;

  private list: { name: string; lines: string[]; run: (brain: Brain, lines: string[]) => string } | null = null;

  constructor(
    private readonly brain: Brain,
    private readonly say: (line: string) => void,
  ) {}

  read(line: string): void {
    const [word] = line.split(/\s/, 1);
    const [name, text] = [word.toUpperCase(), line.slice(word.length).trim()];
    this.hasEnded ||= name === 'END';
    if (this.hasEnded) return;
    if (name === 'INFO') return this.brain.info(text);

    const { list } = this;
    const [command, listCommand] = [COMMANDS.get(name), LIST_COMMANDS.get(name)];
    if (list && name !== 'DONE' && !command && !listCommand) {
      if (list.lines.length < LONGEST_LIST) list.lines.push(line);
      return;
    }
    this.list = null;
    if (list && name === 'DONE') return this.answer(() => list.run(this.brain, list.lines));
    if (list) this.say(`ERROR ${list.name} needs DONE after its stones`);

    if (command) this.answer(() => command(this.brain, text));
    else if (listCommand) this.list = { name, lines: [], run: listCommand };
    else this.say(`UNKNOWN command ${quoted(word)}`);
  }

  private answer(command: () => string): void {
    try {
      this.say(command());
    } catch (error) {
      // Report even our own bugs as `ERROR`, so that they lose one game and not the whole tournament.
      this.say(`ERROR ${error instanceof BadCommand ? error.message : `the engine failed: ${quoted(String(error))}`}`);
    }
  }
}
