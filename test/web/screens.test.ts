import { beforeAll, expect, test } from 'vitest';
import { bodyOf, FIRST_SIDE_WINS, points, useApi } from '../support/api.js';
import { EVERY_IMPACT, expectAccessible, saveScreenshot, useBrowser } from './browser.js';
import { cellAt, fillIn, holding, press, stones } from './page.js';

/* Every screen, full of content. With SCREENSHOTS set to a folder, each also leaves its pictures there. */

const LOOKS = [
  { colorScheme: 'light', width: 1280, height: 800 },
  { colorScheme: 'dark', width: 360, height: 560 },
];
const RATED = { variant: 'classic', totalSeconds: 3000, incrementSeconds: 3, rated: true };
const GOMOKU = 'h8 i7 i9 g7 h7 h9 j10 k11 h6 h5 g8 a1 i8 j8 f8 f9 e8';

const api = useApi();
const visit = useBrowser();
let ann, bob, wide;

async function online(settings, host, guest) {
  const game = await api.create({ opponent: 'online', ...settings }, host);
  if (guest) await api.act(game, 'join', guest);
  return game;
}

async function tournament(organiser, entrants) {
  const settings = { name: 'Friday evening cup', variant: 'gomoku', totalSeconds: 3000, dropIn: true };
  const { id } = bodyOf(await api.post('/v1/tournaments', settings, organiser), 201);
  for (const entrant of entrants) await api.post(`/v1/tournaments/${id}/join`, undefined, entrant);
  return id;
}

beforeAll(async () => {
  [ann, bob, wide] = [await api.player('Ann'), await api.player('Bob'), await api.player('W'.repeat(40))];
  for (const players of [
    [ann, bob],
    [wide, ann],
    [bob, wide],
  ]) {
    for (let round = 0; round < 5; round++) await api.play(await online(RATED, ...players), FIRST_SIDE_WINS, players);
  }
  for (let count = 0; count < 9; count++)
    await online({ listed: true, variant: count % 2 ? 'renju' : 'caro', moveSeconds: 30 }, count ? bob : wide);
  await online({ reservedFor: ann.id, ...RATED }, wide);
});

/** Each gives its address, a text that shows when it is whole, and what is to be done on it first. */
const SCREENS = {
  start: () => ['', 'Bob'],
  forms: () => [
    '',
    'Or paste one',
    async (page) => {
      await fillIn(page.locator('#setup'), { Game: 'custom', 'Open by swap2': true, Opponent: 'online' });
      await page.getByText('Open a record').click();
    },
  ],
  hint: async () => [
    (
      await api.create({
        moves: points([
          [2, 2],
          [1, 2],
        ]),
      })
    ).id,
    'That cell is taken.',
    async (page) => {
      await press(page, 'Hint');
      await page.getByText('Best is').waitFor();
      await cellAt(page, [2, 2]).click({ force: true });
    },
  ],
  renju: async () => {
    const game = await online({ variant: 'renju', totalSeconds: 3000, moveSeconds: 1200 }, ann, wide);
    await api.play(
      game,
      stones('f8 g9 g8 f6 h6 i9 h7 j5').map(({ row, col }) => [row, col]),
      [ann, wide],
    );
    await api.act(game, 'draw', wide);
    return [game.id, 'offers a draw'];
  },
  swap2: async () => [(await api.create({ variant: 'gomoku8', openingRule: 'swap2', first: '#' })).id, 'Take black'],
  largest: async () => [
    (await api.create({ rules: { rows: 26, cols: 26, winLength: 4 }, opponent: 'local', moves: points([[26, 26]]) }))
      .id,
    'Circles to move',
  ],
  inviting: async () => [(await online({ variant: 'gomoku', totalSeconds: 300 }, ann)).id, 'Cancel game'],
  invited: async () => [(await online(RATED, wide)).id, 'Join the game'],
  challenged: async () => [(await api.create({ opponent: 'online', reservedFor: ann.id }, wide)).id, 'Decline'],
  result: async () => [(await api.play(await online(RATED, wide, ann), FIRST_SIDE_WINS, [wide, ann])).id, 'Play again'],
  review: async () => [
    `${(await api.create({ variant: 'gomoku', opponent: 'local', moves: stones(GOMOKU) })).id}/12`,
    'Better for black',
  ],
  online: () => ['/online', 'Player', (page) => page.getByLabel('The best at').selectOption('classic')],
  player: () => [`/players/${wide.id}`, 'Send the challenge'],
  'open-tournament': async () => [`/tournaments/${await tournament(ann, [ann, bob, wide])}`, 'Start the tournament'],
  'running-tournament': async () => {
    const id = await tournament(ann, [bob, wide, await api.player('Cleo'), await api.player('Cleo'), ann]);
    await api.post(`/v1/tournaments/${id}/pause`, undefined, ann);
    await api.post(`/v1/tournaments/${id}/start`, undefined, ann);
    await api.delete(`/v1/tournaments/${id}/players/${wide.id}`, ann);
    return [`/tournaments/${id}`, 'Waiting for Ann to come back', (page) => press(page, 'Withdraw')];
  },
  me: () => ['/me', 'Open this secret link', (page) => press(page, 'Show the link')],
  'sign-in': () => [`/sign-in/${wide.token}`, 'Not now'],
  puzzle: () => ['/puzzles', 'Play [a-o]\\d', (page) => press(page, 'Hint')],
  won: async () => [(await api.create({ strength: 4, moves: points(FIRST_SIDE_WINS) })).id, 'Try strength 5'],
  tournaments: () => ['/tournaments', 'Your tournaments'],
  nowhere: () => ['/players/nobody', 'There is no player'],
  // Last, since a player's running tournament game takes them away from any other screen.
  'tournament-game': async () => {
    await api.post(`/v1/tournaments/${await tournament(ann, [ann, await api.player('Dora')])}/start`, undefined, ann);
    return ['', 'Take a break'];
  },
};

const cutLabels = (buttons) =>
  buttons.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent);

test.each(Object.keys(SCREENS))('%s fits the screen, and axe-core finds nothing, in light and dark', async (name) => {
  const [hash, text, prepare] = await SCREENS[name]();
  const options = { expected: /status of 404/, reducedMotion: 'reduce', ...holding(api.url, ann) };
  const page = await visit(`${api.url}/#${hash}`, options);
  await prepare?.(page);
  await page.getByText(new RegExp(text)).first().waitFor();

  for (const { colorScheme, width, height } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await saveScreenshot(page, `${name}-${width}-${colorScheme}`, { fullPage: true });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
    expect(await page.locator('button.button').evaluateAll(cutLabels)).toEqual([]);
    await expectAccessible(page, EVERY_IMPACT);
  }
});
