import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useApi } from '../support/api.js';
import { startProgram } from '../support/command.js';
import { ROOT, tempPath } from '../support/files.js';

const api = useApi();
const SPEC = join(ROOT, 'openapi.json');

/**
 * Each generator's command, and the lines with which a program takes up its client. They leave the client's
 * default address in `defaultUrl`, and then aim it at `url`.
 */
const GENERATORS = {
  'swagger-typescript-api': {
    command: ['swagger-typescript-api/dist/cli.mjs', 'generate', '--path', SPEC, '--output', 'client'],
    setUp: `
      import { Api, Level, Mark, Status, type Game, type Move, type MoveRequest, type Outcome, type PingEvent } from './client/Api';
      const api = new Api();
      const defaultUrl = api.baseUrl;
      api.baseUrl = url;
      const create = async (level: Level, moves: MoveRequest[]) => (await api.v1.createGame({ level, moves })).data;
      const move = async (id: string, cell: MoveRequest) => (await api.v1.makeMove(id, cell)).data;
      const EXPERT = Level.Expert;`,
  },
  'openapi-typescript-codegen': {
    command: ['openapi-typescript-codegen/bin/index.js', '--input', SPEC, '--output', 'client'],
    setUp: `
      import { GamesService, Level, Mark, OpenAPI, Status } from './client';
      import type { Game, Move, MoveRequest, Outcome, PingEvent } from './client';
      const defaultUrl = OpenAPI.BASE;
      OpenAPI.BASE = url;
      const create = (level: Level, moves: MoveRequest[]) => GamesService.createGame(undefined, { level, moves });
      const move = (id: string, cell: MoveRequest) => GamesService.makeMove(id, cell);
      const EXPERT = Level.EXPERT;`,
  },
};

const PLAY = `
  async function play() {
    let game: Game = await create(EXPERT, []);
    const starts = game.turn === game.first && game.turn === Mark.Star;
    const replies: (Move | null)[] = [];
    while (game.status === Status.Continue) {
      const row = game.board.findIndex((cells) => cells.includes('.'));
      game = await move(game.id, { row: row + 1, col: game.board[row].indexOf('.') + 1 });
      replies.push(game.reply);
    }
    const outcome: Outcome | null = game.outcome;
    const copy = await create(EXPERT, game.moves);
    console.log(JSON.stringify({ defaultUrl, starts, replies, outcome, turn: game.turn, id: game.id, copied: copy.board }));
  }
  // @ts-expect-error A finished game has no turn.
  const turnOf = (game: Game): Mark => game.turn;
  const timeOf = (ping: PingEvent): string => ping.now;
  play();`;

test.each(Object.entries(GENERATORS))(
  '%s makes a client that compiles strictly and plays a game',
  async (_, generator) => {
    const cwd = dirname(tempPath());
    async function node(script, ...args) {
      const { status, stdout, stderr } = await startProgram(process.execPath, [script, ...args], { cwd }).ended;
      expect(status, stdout + stderr).toBe(0);
      return stdout;
    }
    const tool = (script, ...args) => node(join(ROOT, 'node_modules', script), ...args);

    await tool(...generator.command);
    writeFileSync(join(cwd, 'play.ts'), `const url = '${api.url}';${generator.setUp}${PLAY}`);
    await tool(
      'typescript/bin/tsc',
      '--strict',
      '--skipLibCheck',
      '--target',
      'es2022',
      '--module',
      'commonjs',
      'play.ts',
    );
    const played = JSON.parse(await node('play.js'));

    const { board, moves, outcome } = await api.read(played);
    expect(played).toMatchObject({
      defaultUrl: 'http://127.0.0.1:3000',
      starts: true,
      turn: null,
      outcome,
      copied: board,
    });
    expect(played.replies).toEqual(moves.filter(({ mark }) => mark === '#'));
  },
);
