import { describe, expect, test } from 'vitest';
import { FIRST_SIDE_WINS, firstLegalCell, useApi } from '../support/api.js';
import { expectText, saveScreenshot, useBrowser } from './browser.js';
import { startNginx } from './nginx.js';
import { cellAt, expectBoard, expectCell, gameOf, join, play, press, settle, startGame } from './page.js';
import { startRelay } from './relay.js';

/* The main ways through the page, in each browser. */

const MARKUP = '<img src=x onerror=alert(1)>';

const api = useApi();

describe.each(['chromium', 'firefox'])('in %s', (browser) => {
  const visit = useBrowser(browser);

  test('one click starts a game against the computer, which is played out, reviewed and played again', async () => {
    const page = await visit(api.url);
    await play(page, [2, 2]);
    let game = await api.read(gameOf(page));
    await expectCell(page, [game.reply.row, game.reply.col]).toBe('circle, last move');
    while (game.status === 'C') {
      await play(page, firstLegalCell(game));
      game = await api.read(game);
    }
    const words = { '*': 'You win!', '#': 'The computer wins!', Q: 'It is a draw.' };
    await expectText(page, '#status').toBe(words[game.status]);

    await press(page, 'Review');
    await page.locator('#graph').waitFor();
    await page.keyboard.press('Home');
    await page.keyboard.press('ArrowRight');
    await expectBoard(page).toEqual(['...', '.*.', '...']);

    await press(page, 'Back to the game');
    await press(page, 'Play again');
    await expectText(page, '#status').toBe('Your turn');
    expect(await api.read(gameOf(page))).toMatchObject({ first: '#', version: 1 });
  });

  test('connect four is played to its end against the expert', async () => {
    const page = await visit(api.url);
    await startGame(page, { Game: 'connect4', Strength: 'Expert', 'Who starts': '#' });
    await expectCell(page, [6, 4]).toBe('yellow, last move');
    for (let game; (game = await api.read(gameOf(page))).status === 'C';)
      await play(page, [1, game.board[0].indexOf('.') + 1]);
    await expectText(page, '#status').toBe('The computer wins!');
    await settle(page);
    await saveScreenshot(page, `connect4-${browser}`);
    expect(await page.locator('.winning-line .yellow').count()).toBeGreaterThanOrEqual(4);
  });

  test('a game is set up and won by keyboard alone, with its moves announced', async () => {
    const page = await visit(api.url);
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const focused = () => page.evaluate('document.activeElement.labels?.[0]?.textContent');
    for (let stops = 0; (await focused()) !== 'Opponent' && stops < 20; stops++) await keys('Tab');
    await keys('ArrowDown', 'Tab', 'Tab', 'Enter');
    await expectText(page, '#status').toBe('Crosses to move');

    const steps = [['ArrowUp', 'Home'], ['ArrowDown'], ['ArrowUp', 'ArrowRight'], ['ArrowDown'], ['PageUp', 'End']];
    for (const [index, [row, col]] of FIRST_SIDE_WINS.entries()) {
      await keys(...steps[index], index % 2 === 0 ? 'Enter' : 'Space');
      const side = ['Crosses', 'Circles'][index % 2];
      await expectText(page, '#announcer').toBe(`${side} played row ${row}, column ${col}.`);
    }
    await expectText(page, '#status').toBe('Crosses win!');
    await expectCell(page, [1, 1]).toBe('cross, winning line');
  });

  test('behind nginx with a prefix, two people meet in the lobby and play while a third watches', async () => {
    const url = await startNginx(api.url);
    const host = await visit(url);
    await startGame(host, { Opponent: 'online', 'Your name': MARKUP, 'Time for a move': '120' });
    await expectText(host, '#status').toBe('Waiting for an opponent…');
    const link = await host.locator('.link').inputValue();
    expect(link).toBe(`${url}#${gameOf(host).id}`);

    const guest = await visit(url);
    await guest.locator('#lobby').getByText(MARKUP).click();
    await join(guest, 'Guest');
    await expectText(host, '#status').toBe('Your turn');
    await expectText(guest, '#host-name').toBe(MARKUP);
    await expectText(guest, '#clock').toMatch(/^1:\d\d$/);
    expect(await guest.locator('main img').count()).toBe(0);
    expect(await host.getByRole('button', { name: 'Hint' }).count()).toBe(0);

    const spectator = await visit(link);
    await expectText(spectator, '#status').toContain('You are watching.');
    expect(await cellAt(spectator, [1, 1]).isEnabled()).toBe(false);

    await guest.reload();
    for (const [index, cell] of FIRST_SIDE_WINS.entries()) await play([host, guest][index % 2], cell);
    await expectText(host, '#status').toBe('You win!');
    await expectText(guest, '#status').toContain(MARKUP);
    await settle(host);
    await saveScreenshot(host, `online-${browser}`);
    await expectCell(spectator, [1, 3]).toBe('cross, last move, winning line');
    await host.getByText('Save', { exact: true }).click();
    const record = await host.getByRole('link', { name: 'SGF' }).getAttribute('href');
    expect(await (await fetch(record)).text()).toMatch(/^\(;/);

    await press(guest, 'Play again');
    await press(host, 'Play the rematch');
    await expectText(guest, '#status').toBe('Your turn');
    await expect.poll(() => gameOf(host)).toEqual(gameOf(guest));
  });

  test("a move whose answer is lost shows the server's board, and play goes on", async () => {
    const relay = await startRelay(api.url);
    const page = await visit(relay.url, { expected: /net::ERR_/ });
    await startGame(page, { Strength: 'Expert' });
    for (const how of ['stallAnswer', 'dropAnswer']) {
      relay.spoil(/POST .*moves/, how);
      await play(page, firstLegalCell(await api.read(gameOf(page))));
      await expectText(page, '#status').toBe('Your turn');
      await expectBoard(page).toEqual((await api.read(gameOf(page))).board);
    }
    expect((await api.read(gameOf(page))).moves).toHaveLength(4);
  });
});
