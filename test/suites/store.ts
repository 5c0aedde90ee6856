import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { apply } from '../../src/game/apply.js';
import { nextVersion } from '../../src/game/game.js';
import { startGame } from '../../src/game/start.js';
import { playOpening } from '../../src/service/games/coordinates.js';
import { settingsFrom } from '../../src/service/games/settings.js';
import { newId } from '../../src/service/ids.js';
import { openStore } from '../../src/store/open.js';

const NOW = 1_800_000_000_000;

export function gameRecord(request = {}, { host = null, at = NOW } = {}) {
  const settings = settingsFrom(request);
  const opening = playOpening(settings, request.first ?? '*', request.moves ?? []);
  return startGame(newId(), { settings, opening, host }, at).game;
}

const resigned = (game, by, now) => nextVersion(apply(game, by, { type: 'resign' }, { now, arrivedAt: now }).game, now);
const withGuest = (game, guest, now) =>
  nextVersion(apply(game, '#', { type: 'join', guest }, { now, arrivedAt: now }).game, now);
const withRematch = (game, rematchId, now) => nextVersion({ ...game, rematchId }, now);

/** No play leads to it, but no store looks that closely. */
function gameWithEveryField(host, guest) {
  const rules = {
    rows: 26,
    cols: 25,
    winLength: 5,
    overlineWins: false,
    maxMarks: 9,
    vanish: 'beforeWinCheck',
    blockedWins: false,
    fouls: 'renju',
    gravity: true,
  };
  const clock = { moveSeconds: 7, totalSeconds: 86_400, incrementSeconds: 0 };
  const computer = { level: 'expert', thinkMs: 11, seed: 2 ** 32 - 1, strength: 20, tag: '#general' };
  const online = { opponent: 'online', listed: true, reservedFor: guest.id, rated: true };
  return {
    version: 5,
    settings: { variant: 'renju', rules, openingRule: 'swap2', origin: 0, ...clock, ...computer, ...online },
    first: '#',
    moves: [...Array(650).keys()],
    swap2: { opener: '*', takes: ['placeTwo', 'white'] },
    status: 'Q',
    ending: 'agreement',
    host,
    guest,
    deadline: NOW + 3,
    clock: { timeLeft: { host: 0, guest: 86_400_000 }, turnBeganAt: null },
    offers: { standing: null, made: [{ kind: 'draw', by: '#' }], sameBoardSince: 2 },
    underWayPly: 0,
    ratingChange: { host: -4, guest: 0 },
    tournamentId: 'tournament',
    rematchId: 'later',
    rematchOf: 'earlier',
    isImported: true,
    createdAt: NOW + 1,
    updatedAt: NOW + 2,
  };
}

/** The fields of `plain`, at any depth, that `full` lacks or has the same value in. */
function fieldsLeftAsIn(plain, full) {
  return Object.entries(plain).flatMap(([field, value]) => {
    if (full[field] === undefined || full[field] === value) return [field];
    return value?.constructor === Object ? fieldsLeftAsIn(value, full[field]) : [];
  });
}

function receiptOf(game, key = 'key', now = NOW) {
  return { key, fingerprint: 'print', game, isNew: true, expiresAt: now + 1000, now };
}

/** What every store must do. `newDatabase` gives the location of an empty one. */
export function testStore(newDatabase) {
  async function open(location) {
    const store = await openStore(location ?? (await newDatabase()));
    onTestFinished(() => store.close());
    return Object.assign(store, {
      async add(game) {
        expect(await store.commit({ created: game })).toBe(true);
        return game;
      },
      async deletePlayer(id, now) {
        const gameIds = [];
        for await (const batch of store.players.delete(id, now)) gameIds.push(...batch);
        return gameIds;
      },
      async addPlayer(name = 'Name') {
        const player = { id: newId(), name };
        await store.players.create(player, `hash of ${player.id}`, NOW);
        return player;
      },
    });
  }

  describe('games', () => {
    test('read back as they were written, also in another process', async () => {
      const location = await newDatabase();
      const store = await open(location);
      const [host, guest] = [await store.addPlayer('五子棋 😀'), await store.addPlayer()];
      const online = { opponent: 'online', listed: true, moveSeconds: 604800, reservedFor: guest.id };
      const games = [
        gameRecord({
          level: 'expert',
          thinkMs: 5000,
          seed: 2 ** 32 - 1,
          first: '#',
          origin: 0,
          moves: [{ row: 0, col: 0 }],
        }),
        gameRecord({ opponent: 'local', variant: 'infinite' }),
        resigned(gameRecord({ rules: { rows: 26, cols: 4, overlineWins: false } }), '*', NOW + 1),
        withGuest(gameRecord(online, { host }), guest, NOW + 1),
      ];
      for (const game of games) await store.add(game);
      const other = await open(location);
      for (const game of games) expect(await other.games.find(game.id)).toEqual(game);
      expect(await other.games.find(newId())).toBeNull();
    });

    test('keep every field, whether it is created, changed or in a receipt', async () => {
      const store = await open();
      const [host, guest] = [await store.addPlayer('Host'), await store.addPlayer('Guest')];
      const plain = gameRecord({ opponent: 'local' });
      const full = { ...gameWithEveryField(host, guest), id: newId() };
      // A new field has to be added to the full game, and with a value that no default could stand in for.
      expect(fieldsLeftAsIn(plain, full)).toEqual([]);

      await store.commit({ created: full, receipt: receiptOf(full) });
      expect(await store.games.find(full.id)).toEqual(full);
      const nameless = { host: { id: host.id, name: null }, guest: { id: guest.id, name: null } };
      expect((await store.receipts.find('key', NOW)).game).toEqual({ ...full, ...nameless });
      const changed = { ...plain, id: full.id, isImported: true, settings: full.settings, version: full.version + 1 };
      expect([await store.commit({ updated: changed }), await store.games.find(full.id)]).toEqual([true, changed]);
    });

    test('take one of many changes to the same version', async () => {
      const store = await open();
      const game = await store.add(gameRecord());
      const changes = Array.from({ length: 8 }, (_, index) => resigned(game, '*', NOW + index));
      const outcomes = await Promise.all(changes.map((updated) => store.commit({ updated })));
      expect(outcomes.filter(Boolean)).toHaveLength(1);
      expect(await store.games.find(game.id)).toEqual(changes[outcomes.indexOf(true)]);
      expect(await store.commit({ deleted: game })).toBe(false);
    });

    test('are written whole or not at all, and a write that fails spares its neighbours', async () => {
      const store = await open();
      const old = await store.add(gameRecord());
      await store.commit({ receipt: receiptOf(old) });
      const [before, rematch, after] = [gameRecord(), gameRecord(), gameRecord()];
      const outcomes = await Promise.allSettled([
        store.commit({ created: before }),
        store.commit({ created: rematch, updated: withRematch(old, rematch.id, NOW), receipt: receiptOf(rematch) }),
        store.commit({ updated: resigned(old, '*', NOW), created: old }),
        store.commit({ created: after }),
      ]);
      expect(outcomes.map(({ value, status }) => value ?? status)).toEqual([true, false, 'rejected', true]);
      const stored = await Promise.all([before, old, rematch, after].map(({ id }) => store.games.find(id)));
      expect(stored).toEqual([before, old, null, after]);
    });

    test('give their deadlines soonest first', async () => {
      const store = await open();
      const [host, guest] = [await store.addPlayer(), await store.addPlayer()];
      const games = [];
      for (const moveSeconds of [30, null, 10, 20]) {
        games.push(await store.add(withGuest(gameRecord({ opponent: 'online', moveSeconds }, { host }), guest, NOW)));
      }
      expect(await store.games.overdue(NOW + 20_000)).toEqual([games[2].id, games[3].id]);
      const next = await Promise.all([0, 10_000, 30_000].map((ms) => store.games.nextDeadline(NOW + ms)));
      expect(next).toEqual([NOW + 10_000, NOW + 20_000, null]);
    });

    test('that another process changes are reported to the watcher', async () => {
      const location = await newDatabase();
      const [store, other] = [await open(location), await open(location)];
      const game = await store.add(gameRecord());
      const versionsSeen = [];
      const look = vi.fn(async () => versionsSeen.push((await store.games.find(game.id))?.version));
      store.watch({ gameChanged: look, missedChanges: look });
      await other.commit({ updated: resigned(game, '*', NOW) });
      await expect.poll(() => versionsSeen).toContain(2);
      await other.commit({ deleted: resigned(game, '*', NOW) });
      await expect.poll(() => versionsSeen).toContain(undefined);
    });
  });

  describe('lists', () => {
    async function allPages(read) {
      const ids = [];
      for (let after = null, isFirst = true; isFirst || after; isFirst = false) {
        const page = await read({ limit: 2, after });
        ids.push(...page.items.map(({ id }) => id));
        after = page.next;
      }
      return ids;
    }

    test('page through both seats and every state, also within one millisecond', async () => {
      const store = await open();
      const [me, rival] = [await store.addPlayer(), await store.addPlayer()];
      const online = (host, at) => gameRecord({ opponent: 'online', listed: true }, { host, at });
      const games = [
        online(me, NOW - 1),
        withGuest(online(rival, NOW), me, NOW),
        withGuest(online(me, NOW), rival, NOW),
        resigned(withGuest(online(rival, NOW), me, NOW), '*', NOW),
        online(me, NOW),
        online(rival, NOW),
        online(rival, NOW + 1),
      ];
      for (const game of games) await store.add(game);
      const idsOf = (...indexes) => indexes.map((index) => games[index].id);
      expect(await allPages((page) => store.games.ofPlayer(me.id, {}, page))).toEqual(idsOf(4, 3, 2, 1, 0));
      expect(await allPages((page) => store.games.ofPlayer(me.id, { status: 'C', myTurn: false }, page))).toEqual(
        idsOf(4, 1, 0),
      );
      expect(await allPages((page) => store.games.ofPlayer(me.id, { myTurn: true }, page))).toEqual(idsOf(2));
      expect(await allPages((page) => store.games.inLobby(NOW, page))).toEqual(idsOf(6, 5, 4));
    });
  });

  describe('receipts', () => {
    test('hold their key until they expire, and can then be forgotten', async () => {
      const store = await open();
      const [first, second] = [await store.add(gameRecord()), await store.add(gameRecord())];
      const { now, ...kept } = receiptOf(first);
      await store.commit({ receipt: receiptOf(first) });
      expect([await store.receipts.find('key', NOW + 999), await store.receipts.find('key', NOW + 1000)]).toEqual([
        kept,
        null,
      ]);
      expect(await store.commit({ receipt: receiptOf(second, 'key', NOW + 999) })).toBe(false);
      expect(await store.commit({ receipt: receiptOf(second, 'key', NOW + 1000) })).toBe(true);

      await store.receipts.deleteExpired(NOW + 1999);
      expect((await store.receipts.find('key', NOW)).game).toEqual(second);
      await store.receipts.deleteExpired(NOW + 2000);
      expect(await store.receipts.find('key', NOW)).toBeNull();
    });

    test('give their key to one of two processes that each create a game with it at once', async () => {
      const location = await newDatabase();
      const stores = [await open(location), await open(location)];
      for (let round = 0; round < 30; round++) {
        const create = (store, created = gameRecord()) =>
          store.commit({ created, receipt: receiptOf(created, `key ${round}`) });
        expect((await Promise.all(stores.map((store) => create(store)))).sort()).toEqual([false, true]);
      }
    });

    test('go with their game, which frees their key', async () => {
      const store = await open();
      const game = gameRecord();
      await store.commit({ created: game, receipt: receiptOf(game) });
      await store.commit({ deleted: game });
      expect(await store.receipts.find('key', NOW)).toBeNull();
      expect(await store.commit({ receipt: receiptOf(await store.add(gameRecord())) })).toBe(true);
    });
  });

  describe('players', () => {
    test('keep a token until its successor is used, however many use it at once', async () => {
      const store = await open();
      const player = await store.addPlayer();
      await store.players.offerToken(player.id, 'next');
      expect(await store.players.useToken(`hash of ${player.id}`)).toEqual(player);
      expect(await Promise.all([store.players.useToken('next'), store.players.useToken('next')])).toEqual([
        player,
        player,
      ]);
      expect(await store.players.useToken(`hash of ${player.id}`)).toBeNull();
    });

    test('gain a result only with the change that brings it', async () => {
      const store = await open();
      const [player, game] = [await store.addPlayer(), await store.add(gameRecord())];
      const finish = () =>
        store.commit({ updated: resigned(game, '#', NOW), results: [{ playerId: player.id, result: 'wins' }] });
      await Promise.all([finish(), finish()]);
      expect(await store.players.find(player.id)).toEqual({ ...player, wins: 1, losses: 0, draws: 0 });
    });

    test('may have more games than one commit takes', async () => {
      const store = await open();
      const host = await store.addPlayer();
      const games = await Promise.all(Array.from({ length: 450 }, () => store.add(gameRecord({}, { host }))));
      expect((await store.deletePlayer(host.id, NOW)).sort()).toEqual(games.map(({ id }) => id).sort());
      for (const { id } of games) expect((await store.games.find(id)).version).toBe(2);
    });

    test('have overdue games in either seat, and none of other players', async () => {
      const store = await open();
      const [host, guest, stranger] = [await store.addPlayer(), await store.addPlayer(), await store.addPlayer()];
      const { id } = await store.add(
        withGuest(gameRecord({ opponent: 'online', moveSeconds: 1 }, { host }), guest, NOW),
      );
      const overdueAt = (now) =>
        Promise.all([host, guest, stranger].map((each) => store.games.overdueOf(each.id, now)));
      expect(await overdueAt(NOW + 999)).toEqual([[], [], []]);
      expect(await overdueAt(NOW + 1000)).toEqual([[id], [id], []]);
    });

    test('leave their games nameless, and the unfinished ones one version on', async () => {
      const store = await open();
      const host = await store.addPlayer();
      const game = await store.add(gameRecord({}, { host }));
      const finished = await store.add(resigned(gameRecord({}, { host }), '*', NOW));
      expect(await store.deletePlayer(host.id, NOW + 5)).toEqual([game.id]);
      expect(await store.games.find(finished.id)).toEqual({ ...finished, host: { id: host.id, name: null } });
      expect(await store.games.find(game.id)).toEqual({
        ...game,
        host: { id: host.id, name: null },
        version: 2,
        updatedAt: NOW + 5,
      });
      expect([await store.players.find(host.id), await store.deletePlayer(host.id, NOW + 6)]).toEqual([null, []]);
    });
  });

  test('pruning takes idle games that belong to no player or were never joined, and a dry run only counts them', async () => {
    const store = await open();
    const [host, guest] = [await store.addPlayer(), await store.addPlayer()];
    const gone = { id: newId(), name: null };
    const [old, online] = [{ at: NOW - 1 }, { opponent: 'online' }];
    const played = withGuest(gameRecord(online, { host, ...old }), guest, NOW - 1);
    const unjoinedRematch = { ...gameRecord(online, { host, ...old }), rematchOf: played.id };
    const doomed = [gameRecord({}, old), gameRecord({}, { host: gone, ...old }), unjoinedRematch];
    const spared = [
      { ...played, rematchId: unjoinedRematch.id },
      gameRecord(),
      resigned(gameRecord({}, old), '*', NOW),
      gameRecord({}, { host, ...old }),
      { ...gameRecord(online, { host: gone, ...old }), guest },
    ];
    for (const game of [...doomed, ...spared]) await store.add(game);
    await Promise.all(Array.from({ length: 1100 }, () => store.add(gameRecord({}, old))));
    const prune = async (dryRun) => {
      const reports = [];
      for await (const progress of store.games.prune(NOW, { dryRun })) reports.push(progress);
      return reports;
    };
    const stored = (games) => Promise.all(games.map(({ id }) => store.games.find(id)));

    expect(await prune(true)).toEqual([
      { done: 1000 / 1108, games: 995 },
      { done: 1, games: 1103 },
    ]);
    expect(await stored(doomed)).toEqual(doomed);
    expect((await prune(false)).at(-1)).toEqual({ done: 1, games: 1103 });
    expect(await stored(doomed)).toEqual([null, null, null]);
    expect(await stored(spared)).toEqual([{ ...played, version: played.version + 1 }, ...spared.slice(1)]);
  });
}
