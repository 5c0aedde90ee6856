import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MOST_ENTRANTS } from '../../src/competition/round-robin.js';
import { bodyOf, useApi } from '../support/api.js';
import { openTournament } from '../support/tournaments.js';
import { expectText, saveScreenshot, useBrowser } from './browser.js';
import {
  button,
  expectAll,
  expectTold,
  expectUsable,
  fillIn,
  follow,
  gameOf,
  holding,
  LOST,
  press,
  pressByKeyboard,
  resign,
  SMALL_DARK_PHONE,
  tabTo,
} from './page.js';
import { startRelay } from './relay.js';

const api = useApi();
const visit = useBrowser();

async function startTournament(settings, organiser, entrants) {
  const request = { name: 'Evening', totalSeconds: 600, dropIn: true, ...settings };
  const { id } = bodyOf(await api.post('/v1/tournaments', request, organiser), 201);
  for (const entrant of entrants) await api.post(`/v1/tournaments/${id}/join`, undefined, entrant);
  await api.post(`/v1/tournaments/${id}/start`, undefined, organiser);
  return id;
}

test('a tournament is made, joined by its link and started, and takes its players from game to game', async () => {
  const ann = await visit(`${api.url}/#/tournaments`);
  await fillIn(ann.locator('#new-tournament'), { 'Its name': '<b>Cup</b>', Game: 'classic', 'Your name': 'Ann' });
  await press(ann, 'Create the tournament');
  await expectText(ann, '#tournament h2').toBe('<b>Cup</b>');
  expect(await button(ann, 'Start the tournament').isEnabled()).toBe(false);
  const link = await ann.locator('.link').inputValue();

  const [bob, spectator] = [await visit(link), await visit(link)];
  await fillIn(bob.locator('#join'), { 'Your name': 'Bob' });
  await press(bob, 'Join the tournament');
  await expectText(ann, '#state').toBe('Open to join, with 2 players.');
  // Wherever on the site a player waits.
  await bob.getByRole('link', { name: 'Play', exact: true }).click();
  await press(ann, 'Start the tournament');

  const played = [];
  for (const points of ['1', '2']) {
    await expect.poll(() => played.includes(gameOf(bob).id) || gameOf(bob).id).toMatch(/^\w+$/);
    await expect.poll(() => gameOf(ann)).toEqual(gameOf(bob));
    played.push(gameOf(bob).id);
    await resign(bob);
    await expect
      .poll(() => spectator.locator('#standings tbody tr:first-child td').allTextContents())
      .toEqual(['1', 'Ann', points, '0', `${points}–0–0`]);
  }
  await expectText(bob, '#next p >> nth=0').toBe('The tournament is over. Ann wins.');
  await button(bob, 'Play again').waitFor();
  await follow(ann, 'The tournament');
  await expectText(ann, '#state').toBe('Finished. Ann wins.');
  await expectAll(ann, '#games .title').toEqual(Array(2).fill('You beat Bob without play'));
});

test('a player leaves, and the organiser deletes a tournament after being asked', async () => {
  const organiser = await api.player('Olga');
  const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Open', moveSeconds: 30 }, organiser), 201);
  const page = await visit(`${api.url}/#/tournaments`, { expected: /status of 404/, ...holding(api.url, organiser) });
  await page.getByRole('link', { name: 'Open to join' }).click();
  await button(page, 'Join the tournament').dblclick();
  await expectText(page, '#standings li').toBe('Olga');
  // However slow a second click on Join is, it lands on a button that only asks.
  await press(page, 'Leave the tournament');
  await press(page, 'No');
  expect((await api.get(`/v1/tournaments/${id}`)).body.standings).toHaveLength(1);
  await press(page, 'Leave the tournament');
  await press(page, 'Yes, leave');
  await expectText(page, '#state').toBe('Open to join, with 0 players.');
  await expectText(page, '#entered').toContain('You are no longer on the list');

  await press(page, 'Delete the tournament');
  await press(page, 'Yes, delete it for everyone');
  await expectText(page, '#own-tournaments').toContain('None yet.');
  await page.goto(`${api.url}/#/tournaments/${id}`);
  await expectText(page, '#notice').toContain('There is no tournament at this link.');
});

test('a tournament is drop-in unless that is switched off, and a long name is told its own limit', async () => {
  const page = await visit(`${api.url}/#/tournaments`, { expected: /status of 422/ });
  const form = page.locator('#new-tournament');
  await fillIn(form, { 'Its name': 'x'.repeat(81), 'Your name': 'Olga' });
  await press(page, 'Create the tournament');
  await expectText(page, '#new-tournament .notice').toContain('80 for a tournament');
  await fillIn(form, { 'Its name': 'Club' });
  await expectText(page, '#new-tournament .notice').toBe('');
  await press(page, 'Create the tournament');
  await expectText(page, '#tournament').toContain('Players may join late');

  await follow(page, 'Tournaments');
  await fillIn(form, { 'Its name': 'Cup', 'Players may join late and take breaks': false });
  await press(page, 'Create the tournament');
  await expectText(page, '#tournament h2').toBe('Cup');
  await expectText(page, '#tournament').not.toContain('Players may join late');
});

test('by keyboard, a latecomer joins, takes a break and withdraws, and the organiser removes a player', async () => {
  const [olga, ann, bob, cleo] = await Promise.all(['Olga', 'Ann', 'Bob', 'Cleo'].map((name) => api.player(name)));
  const id = await startTournament({}, olga, [ann, bob]);
  const organiser = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, olga));
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, cleo));
  await pressByKeyboard(page, 'Join the tournament');
  await expectText(page, '#entered').toContain('You have 4 games left');
  await pressByKeyboard(page, 'Take a break');
  await expectText(page, '#entered').toContain('You are on a break');
  await expectAll(organiser, '#standings .who:has(.away)').toEqual(['Cleoon a break']);

  await fillIn(organiser, { 'Player to remove': bob.id });
  await pressByKeyboard(organiser, 'Remove the player');
  await pressByKeyboard(organiser, 'Yes, remove');
  await expectAll(organiser, '#standings .who:has(.away)').toContain('Bobremoved by the organiser');
  await expectText(organiser, '#games .title').toMatch(/ without play$/);

  await pressByKeyboard(page, 'End the break');
  await expectText(page, '#next p >> nth=0').toBe('After this game you have 1 more.');
  await follow(page, 'The tournament');
  await pressByKeyboard(page, 'Withdraw');
  await pressByKeyboard(page, 'Yes, withdraw');
  await expectText(page, '#state').toBe('Finished. Ann wins.');
  await expectAll(page, '#standings tbody tr:first-child td').toEqual(['1', 'Ann', '4', '0', '4–0–0']);
});

test('a game of a running tournament offers a break and no rematch, and tells of a deletion', async () => {
  const [olga, ann] = [await api.player('Olga'), await api.player('Ann')];
  const id = await startTournament({}, olga, [olga, ann]);
  const page = await visit(api.url, { expected: /status of 404/, ...holding(api.url, ann) });
  await press(page, 'Take a break');
  await expectText(page, '#status').toBe('The game was put back, and does not count.');
  await expectText(page, '#next').toContain('away before it began. You are on a break');
  expect(await button(page, 'Play again').count()).toBe(0);

  await api.delete(`/v1/tournaments/${id}`, olga);
  await expectText(page, '#next').toBe('The tournament was deleted, so no more games come.');
});

test('the organiser finishes it, and a leader who was removed has not won', async () => {
  const [olga, ann, bob, cleo] = await Promise.all(['Olga', 'Ann', 'Bob', 'Cleo'].map((name) => api.player(name)));
  const id = await startTournament({}, olga, [ann, bob, cleo]);
  const path = `/v1/tournaments/${id}`;
  await api.post(`${path}/pause`, undefined, cleo);
  const resignFor = async (player) => api.act((await api.get(`${path}/games`)).body.items[0], 'resign', player);
  await resignFor(bob);
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, olga));
  await press(page, 'Finish the tournament');
  await press(page, 'Yes, finish');
  await expectText(page, '#state').toBe('Finishing: the games that are running are the last.');
  await page.getByLabel('Player to remove').selectOption(ann.id);
  await press(page, 'Remove the player');
  await expectText(page, '.question > p').toBe('Remove Ann? They rank last.');
  await press(page, 'Yes, remove');
  await expectText(page, '#state').toBe('Finished. Bob wins.');
});

test('a player who is removed while it is finishing is told of no lost games', async () => {
  const players = await api.players(5);
  const cup = await openTournament(api, players, { gamesPerPair: 1 });
  await cup.start();
  await cup.finish();
  const seated = (await cup.running()).flatMap(({ host, guest }) => [host.id, guest.id]);
  const idle = players.find(({ id }) => !seated.includes(id));
  await cup.withdraw(idle, cup.organiser);
  const page = await visit(`${api.url}/#/tournaments/${cup.id}`, holding(api.url, idle));
  await expectText(page, '#entered').toBe('You were removed by the organiser.');
});

test('a second player of the browser joins for themselves, and "Leave?" does not turn into "Withdraw?"', async () => {
  const [olga, ann, bob] = await Promise.all(['Olga', 'Ann', 'Bob'].map((name) => api.player(name)));
  const { id } = bodyOf(await api.post('/v1/tournaments', { name: 'Club', moveSeconds: 600, dropIn: true }, olga), 201);
  const act = (action, player) => api.post(`/v1/tournaments/${id}/${action}`, undefined, player);
  await act('join', ann);
  const page = await visit(`${api.url}/#/tournaments/${id}`, holding(api.url, bob, ann));
  await press(page, 'Join the tournament');
  await press(page, 'Leave the tournament');
  await act('pause', bob);
  await act('start', olga);
  await button(page, 'Withdraw').waitFor();
  await expectAll(page, '#tournament .question').toEqual([]);
});

test.each(['gomoku', 'connect4', 'classic'])(
  'its running games of %s are live boards that fit a projector',
  async (variant) => {
    const players = await api.players(24);
    const cup = await openTournament(api, players, { variant, dropIn: true });
    await cup.start();
    const page = await visit(`${api.url}/#/tournaments/${cup.id}`, { viewport: { width: 1280, height: 720 } });
    await expectAll(page, '#live-boards .note').toEqual(Array(12).fill(expect.stringMatching(/^\d\d:\d\dNot begun$/)));

    const game = (await cup.running()).at(-1);
    const [host, guest] = [game.host, game.guest].map(({ id }) => players.find((player) => player.id === id));
    const row = variant === 'connect4' ? 6 : 2;
    await api.play(
      game,
      [
        [row, 2],
        [row, 3],
        [row, 1],
      ],
      [host, guest],
    );
    const board = page.locator(`#live-boards a[href="#${game.id}"]`);
    await expect.poll(() => board.locator('.small-board .mark').count()).toBe(3);
    expect(await board.locator('.active').textContent()).toBe(`${guest.name} to move`);
    await expectUsable(page, `projector-${variant}`);
    const { y, height } = await page.locator('#live-boards').boundingBox();
    expect(y + height).toBeLessThan(720);

    await page.setViewportSize(SMALL_DARK_PHONE.viewport);
    await page.emulateMedia({ colorScheme: 'dark' });
    await tabTo(page, board);
    await expectUsable(page, `live-${variant}`);
    await page.keyboard.press('Enter');
    await expectText(page, '#status').toContain('You are watching.');
  },
);

test('a game that was put back is no draw, and the player who alone holds the rest up is told on any screen', async () => {
  const players = await Promise.all(['Ann', 'Bob', 'Cleo'].map((name) => api.player(name)));
  const [ann, bob] = players;
  const cup = await openTournament(api, players, { dropIn: true, gamesPerPair: 1 });
  await cup.start();
  await cup.pause(ann);
  const spectator = await visit(`${api.url}/#/tournaments/${cup.id}`);
  await expectAll(spectator, '#games .title').toEqual([expect.stringMatching(/^Put back: \w+ against \w+$/)]);
  await expectText(spectator, '#awaited').toBe('Waiting for Ann to come back from a break.');

  const page = await visit(`${api.url}/#/tournaments/${cup.id}`, { ...SMALL_DARK_PHONE, ...holding(api.url, ann) });
  await expectText(page, '#entered').toBe('You are on a break, and get no new game until you end it.');
  await follow(page, 'Play');
  await expectAll(page, '#hold-up').toEqual([]);
  await api.act((await cup.running())[0], 'resign', bob);
  await expectTold(page, '#hold-up', 'Cup is waiting only for you.');
  await expectUsable(page, 'hold-up');
  await tabTo(page, page.locator('#hold-up a'));
  await page.keyboard.press('Enter');
  await expectText(page, '#entered').toBe('You are on a break, and everyone else is waiting for you.');
  await pressByKeyboard(page, 'End the break');
  await button(page, 'Resign').waitFor();
  await expectAll(page, '#hold-up').toEqual([]);
});

test('a player who was removed is told by whom, and the results can be downloaded', async () => {
  const players = await api.players(3);
  const cup = await openTournament(api, players, { gamesPerPair: 1 });
  await cup.start();
  await api.act((await cup.running())[0], 'resign', players[0]);
  await cup.withdraw(players[0], cup.organiser);
  const options = { ...SMALL_DARK_PHONE, ...holding(api.url, players[0]) };
  const page = await visit(`${api.url}/#/tournaments/${cup.id}`, options);
  await expectText(page, '#entered').toBe(
    'You were removed by the organiser. The games that you still had count as lost.',
  );
  await expectUsable(page, 'removed');

  for (const [name, format] of [
    ['the results', 'csv'],
    ['the games', 'sgf'],
  ]) {
    await tabTo(page, page.getByRole('link', { name }));
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
    expect(download.suggestedFilename()).toMatch(new RegExp(`\\.${format}$`));
    expect(readFileSync(await download.path(), 'utf8')).toContain(players[0].name);
  }
});

test.each([
  ['It has started, and takes no latecomers.', 2, {}, (cup) => cup.start()],
  ['It is finishing, so nobody more can join.', 2, { dropIn: true }, (cup) => cup.start().then(() => cup.finish())],
  ['Its organiser has been deleted, so it cannot start.', 0, {}, (cup) => api.delete('/v1/me', cup.organiser)],
  [`It is full: a tournament has at most ${MOST_ENTRANTS} players.`, MOST_ENTRANTS, {}, () => null],
])('one who cannot join is told why: %s', async (words, count, settings, close) => {
  const cup = await openTournament(api, await api.players(count), settings);
  await close(cup);
  const page = await visit(`${api.url}/#/tournaments/${cup.id}`, SMALL_DARK_PHONE);
  await expectTold(page, '#closed', words);
  await expectAll(page, '#join').toEqual([]);
  await expectUsable(page, 'closed');
});

test('once its organiser is deleted, a player finishes it', async () => {
  const players = await api.players(2);
  const cup = await openTournament(api, players, { dropIn: true });
  await cup.pause(players[1]);
  await cup.start();
  await api.delete('/v1/me', cup.organiser);
  const options = { ...SMALL_DARK_PHONE, ...holding(api.url, players[0]) };
  const page = await visit(`${api.url}/#/tournaments/${cup.id}`, options);
  await pressByKeyboard(page, 'Finish the tournament');
  await expectUsable(page, 'finish');
  await pressByKeyboard(page, 'Yes, finish');
  await expectText(page, '#state').toMatch(/^Finished\./);
});

test('a lost connection is said once, whatever waits for it', async () => {
  const cup = await openTournament(api, await api.players(2), { dropIn: true });
  await cup.start();
  const relay = await startRelay(api.url);
  const options = { expected: /net::ERR_/, ...holding(relay.url, cup.organiser) };
  const page = await visit(`${relay.url}/#/tournaments/${cup.id}`, options);
  await button(page, 'Join the tournament').waitFor();
  relay.cut();
  const before = relay.sent(/GET .*tournaments\/\w+$/).length;
  await press(page, 'Join the tournament');
  await expect.poll(() => relay.sent(/GET .*tournaments\/\w+$/).length).toBeGreaterThan(before + 1);
  await saveScreenshot(page, 'lost');
  expect(await page.getByText(LOST).count()).toBe(1);
});

test('a player on a break is not awaited for the game that they are playing, nor alone if another is', async () => {
  const players = await api.players(2);
  const cup = await openTournament(api, players, { dropIn: true, gamesPerPair: 2 });
  await cup.start();
  await api.act((await cup.running())[0], 'resign', players[0]);
  const [last] = await cup.running();
  const host = players.find(({ id }) => id === last.host.id);
  await api.move(last, 1, 1, host);
  await cup.pause(host);
  const page = await visit(`${api.url}/#/tournaments/${cup.id}`);
  await expectAll(page, '#live-boards .small-board .mark').toHaveLength(1);
  await expectAll(page, '#awaited, .away').toEqual(['', 'on a break']);

  await cup.pause(players.find((player) => player !== host));
  const own = await visit(`${api.url}/#/tournaments/${cup.id}`, holding(api.url, host));
  await expectText(own, '#awaited').toMatch(/^Waiting for Player . and Player . to come back/);
  await expectText(own, '#entered').toBe('You are on a break, and get no new game until you end it.');
});
