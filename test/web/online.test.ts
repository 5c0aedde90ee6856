import { expect, test } from 'vitest';
import { bodyOf, FIRST_SIDE_WINS, startApi, useApi } from '../support/api.js';
import { expectText, useBrowser } from './browser.js';
import { button, expectBoard, fillIn, gameOf, holding, join, play, press, resign } from './page.js';

const api = useApi();
const visit = useBrowser();

const visitAs = (player, hash = '', options = {}) =>
  visit(`${api.url}/#${hash}`, { ...holding(api.url, player), ...options });

test('an invitation shows its clock beside Join, Copy confirms, and only the mover’s clock runs', async () => {
  const host = await api.player();
  const game = await api.create({ opponent: 'online', totalSeconds: 180, incrementSeconds: 2 }, host);
  const hosting = await visitAs(host, game.id, { permissions: ['clipboard-read', 'clipboard-write'] });
  await press(hosting, 'Copy');
  await expectText(hosting, '#invitation').toContain('The link is copied.');

  const page = await visit(await hosting.evaluate('navigator.clipboard.readText()'));
  await expectText(page, '#invitation #terms').toBe(
    '3 × 3, 3 in a row, 3:00 each + 2\u00a0s a move. Your opponent starts.',
  );
  await join(page, 'Ann');
  await expectText(page, '#host-clock').toMatch(/^2:5\d$/);
  await expectText(page, '#guest-clock').toBe('3:00');
});

test('offers of a draw and a takeback are made, withdrawn, declined and accepted', async () => {
  const { game, host, guest } = await api.online();
  const page = await visitAs(host, game.id);
  await play(page, [1, 1]);
  await press(page, 'Take back');
  await expectText(page, '#question p').toBe('You ask to take back a move.');
  await press(page, 'Withdraw');
  await expect.poll(() => api.read(game)).toMatchObject({ offer: null });

  await api.move(game, 2, 2, guest);
  await api.act(game, 'takeback', guest);
  await press(page, 'Accept');
  await expectBoard(page).toEqual(['*..', '...', '...']);
  await api.act(game, 'draw', guest);
  await expectText(page, '#question p').toBe('Guest offers a draw.');
  await press(page, 'Decline');
  await press(page, 'Offer draw');
  await expectText(page, '#question p').toBe('You offer a draw.');
  await api.act(game, 'draw', guest);
  await expectText(page, '#status').toBe('It is a draw by agreement.');
});

test('an abandoned game says whose time ran out', async () => {
  const { game, guest } = await api.online({ moveSeconds: 1 });
  const page = await visitAs(guest, game.id);
  await expectText(page, '#status').toBe('Host ran out of time: game abandoned.');
});

test('the front page has the result and the rematch that came while the player was away', async () => {
  const { game, host, guest } = await api.online();
  await api.play(game, FIRST_SIDE_WINS, [host, guest]);
  const rematch = bodyOf(await api.act(game, 'rematch', host), 201);
  const page = await visitAs(guest);
  await expect
    .poll(() => page.locator('#own .title').allTextContents())
    .toEqual(['Host wants a rematch', 'You lost to Host']);
  await expectText(page, 'nav .badge').toBe('1 waiting for you');

  await page.getByRole('link', { name: 'wants a rematch' }).click();
  await press(page, 'Join the game');
  await expectText(page, '#status').toBe('Your turn');
  expect(gameOf(page).id).toBe(rematch.id);
});

test("a challenge from a player's page arrives at once, and is declined", async () => {
  const [ann, bob] = [await api.player('Ann'), await api.player('Bob')];
  const challenged = await visitAs(bob, '/online');
  await expectText(challenged, '#challenges').toContain('None now.');
  const page = await visitAs(ann, `/players/${bob.id}`);
  await fillIn(page.locator('#challenge'), { Game: 'renju' });
  await press(page, 'Send the challenge');
  await expectText(page, '#status').toBe('Waiting for your opponent to accept…');

  await challenged.getByRole('link', { name: 'challenges you' }).click();
  await expectText(challenged, '#terms').toContain("renju's fouls, 5:00 each");
  await press(challenged, 'Decline');
  await expectText(page, '#status').toBe('Bob declined your challenge.');
  await expectText(challenged, '#status').toBe('You declined the challenge.');
  await press(page, 'New challenge');
  await expectText(page, '#ratings h2').toBe('Bob');
});

test('a quick match is given up, then found, and its result moves the ratings and the leaderboard', async () => {
  const terms = { variant: 'classic', totalSeconds: 300, incrementSeconds: 3, rated: true };
  const [ann, rival] = [await api.player('Ann'), await api.player('Rival')];
  for (let round = 0; round < 4; round++) {
    const game = await api.create({ opponent: 'online', ...terms }, rival);
    await api.act(game, 'join', ann);
    await api.play(game, FIRST_SIDE_WINS, [rival, ann]);
  }
  const page = await visitAs(ann, '/online');
  const seeks = async () => (await api.get('/v1/me/games?finished=false', ann)).body.items.length;
  await fillIn(page.locator('#match'), { Game: 'classic', Rated: true });
  await press(page, 'Find an opponent');
  await press(page, 'Stop looking');
  await expect.poll(seeks).toBe(0);

  await press(page, 'Find an opponent');
  await button(page, 'Stop looking').waitFor();
  const game = bodyOf(await api.post('/v1/matches', terms, rival), 200);
  await expect.poll(() => gameOf(page).id).toBe(game.id);
  await resign(page);
  await expectText(page, '#status').toBe('Rival wins by resignation.');
  const { ratingChange } = await api.read(game);
  await expectText(page, '#sides .loss').toBe(`Rating −${-ratingChange.host}`);

  await page.getByRole('link', { name: 'Online' }).click();
  const [{ rating }] = (await api.get('/v1/me', ann)).body.ratings;
  await expectText(page, '#ratings').toContain(`0 wins, 0 draws and 5 losses`);
  await expectText(page, '#ratings tbody').toContain(`Tic-tac-toe${rating}`);
  await expect.poll(() => page.locator('#leaderboard tbody .who').allTextContents()).toEqual(['Rival', 'Ann']);
  await expect
    .poll(() => page.locator('#finished .title').allTextContents())
    .toEqual(Array(5).fill('You lost to Rival'));
  await expectText(page, '#finished li .note >> nth=0').toMatch(/rated · \d+ \w+ \d{4}, \d\d:\d\d$/);
});

test('the lobby has games of every kind, a page at a time', async () => {
  const server = await startApi();
  for (let number = 1; number <= 10; number++) {
    const settings = { opponent: 'online', listed: true, variant: 'renju', openingRule: 'swap2' };
    await server.create(settings, await server.player(`Host ${number}`));
  }
  const page = await visit(`${server.url}/#/online`);
  const names = expect.poll(() => page.locator('#lobby .title').allTextContents());
  await names.toHaveLength(8);
  await press(page, 'Next');
  await names.toEqual(['Host 2', 'Host 1']);
  await press(page, 'Previous');
  await names.toContain('Host 10');
});
