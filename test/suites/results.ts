import { expect, test } from 'vitest';
import { bodyOf, FIRST_SIDE_WINS, startApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';

const HEADER = '\uFEFFgameId,endedAt,firstId,firstName,secondId,secondName,firstPoints,secondPoints,reason,moves';

/** A tournament's results, which every store must serve. */
export function testResults(newDatabase) {
  const start = async () => startApi({ database: await newDatabase() });
  const linesOf = async (api, { path }) => {
    const response = await fetch(`${api.url}${path}/record`);
    expect(response.headers.get('Content-Type')).toBe('text/csv; charset=utf-8');
    return Buffer.from(await response.arrayBuffer())
      .toString()
      .split('\r\n')
      .slice(0, -1);
  };

  test('results have every finished game, oldest first, however many parts that takes', async () => {
    const api = await start();
    const players = await api.players(3);
    const cup = await openTournament(api, players, { gamesPerPair: 10 });
    expect(await linesOf(api, cup)).toEqual([HEADER]);
    await cup.start();
    const rows = [];
    while (rows.length < 28) {
      const [{ id, host, guest, first }] = await cup.running();
      const [one, two] = first === '*' ? [host, guest] : [guest, host];
      const [beginner, follower] = [one, two].map((seat) => players.find((player) => player.id === seat.id));
      const isPlayed = rows.length === 0;
      for (const [ply, [row, col]] of isPlayed ? FIRST_SIDE_WINS.entries() : []) {
        bodyOf(await api.post(`/v1/games/${id}/moves`, { row, col }, ply % 2 === 0 ? beginner : follower), 200);
      }
      if (!isPlayed) await api.act({ id }, 'resign', beginner);
      const { updatedAt } = await api.read({ id });
      if (isPlayed) bodyOf(await api.post(`/v1/games/${id}/rematch`, undefined, beginner), 201);
      rows.push(
        [id, updatedAt, one.id, one.name, two.id, two.name, isPlayed ? '1,0,line,5' : '0,1,resignation,0'].join(),
      );
    }
    expect(await linesOf(api, cup)).toEqual([HEADER, ...rows]);

    const { text } = await api.get(`${cup.path}/record?format=sgf`);
    expect(text.match(/^\(;FF/gm)).toHaveLength(28);
    const imported = await api.post('/v1/games/import?game=1', text, { headers: { 'Content-Type': 'text/plain' } });
    expect(imported.body.outcome.reason).toBe('line');
  });

  test('clients that leave while their results wait are no fault of the server', async () => {
    const api = await startApi({ database: await newDatabase(), rateLimit: 6000 });
    const cup = await openTournament(api, []);
    const leave = async () => (await fetch(`${api.url}${cup.path}/record`)).body.cancel();
    await Promise.all(Array.from({ length: 30 }, leave));
    expect(await linesOf(api, cup)).toEqual([HEADER]);
    expect(JSON.stringify(api.logLines)).not.toContain('internal-error');
  });

  test.each([
    ['=1+1', "'=1+1"],
    ['@home', "'@home"],
    ['007', "'007"],
    ['Jan 5', "'Jan 5"],
    ['Mark 2', 'Mark 2'],
    ['Li, "Mei"', '"Li, ""Mei"""'],
    ['五子棋', '五子棋'],
  ])('in the results, the name %s stays text, and a game that was put back has no row', async (name, field) => {
    const api = await start();
    const players = [await api.player(name), await api.player('Plain')];
    const cup = await openTournament(api, players, { dropIn: true });
    await cup.start();
    await cup.pause(players[0]);
    await cup.resume(players[0]);
    await api.act((await cup.running())[0], 'resign', players[0]);
    expect(await linesOf(api, cup)).toEqual([HEADER, expect.stringContaining(`,${players[0].id},${field},`)]);
  });
}
