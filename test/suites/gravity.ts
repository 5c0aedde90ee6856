import { expect, test } from 'vitest';
import { bodyOf, startApi, withKey } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';

/** Gravity in all that is stored, which every store must serve. */
export function testGravity(newDatabase) {
  test('a rated tournament of connect4 is played from an opening of columns, and each move may be repeated', async () => {
    const api = await startApi({ database: await newDatabase() });
    const players = await api.players(2);
    const cup = await openTournament(api, players, {
      variant: 'connect4',
      rated: true,
      gamesPerPair: 1,
      openings: [[{ col: 4 }, { col: 4 }]],
    });
    expect(await cup.start()).toMatchObject({
      rules: { gravity: true },
      openings: [
        [
          { row: 6, col: 4 },
          { row: 5, col: 4 },
        ],
      ],
    });
    const [game] = await cup.running();
    for (const [index, col] of [1, 1, 2, 2, 3].entries()) {
      const call = [`/v1/games/${game.id}/moves`, { col }, withKey(players[index % 2])];
      expect(bodyOf(await api.post(...call), 200)).toEqual((await api.post(...call)).body);
    }
    expect(await api.read(game)).toMatchObject({
      status: '*',
      variant: 'connect4',
      outcome: { direction: 'horizontal' },
    });
    expect((await api.get('/v1/me', players[0])).body.ratings).toMatchObject([{ variant: 'connect4', rating: 1662 }]);
  });

  test('the lobby lists games with gravity only when asked, and a match is found only with equal gravity', async () => {
    const api = await startApi({ database: await newDatabase() });
    const [a, b, c] = await api.players(3);
    await api.create({ opponent: 'online', listed: true, variant: 'connect4' }, a);
    const counts = ['', 'all=true', 'variant=connect4'].map(
      async (query) => (await api.get(`/v1/lobby?${query}`)).body.items.length,
    );
    expect(await Promise.all(counts)).toEqual([0, 1, 1]);

    const rules = { rows: 6, cols: 7, winLength: 4 };
    const seek = async (terms, player) => (await api.post('/v1/matches', terms, player)).status;
    expect([
      await seek({ variant: 'connect4' }, a),
      await seek({ rules }, b),
      await seek({ rules: { ...rules, gravity: true } }, c),
    ]).toEqual([201, 201, 200]);
  });
}
