import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  return candidates.find(existsSync) ?? expect.fail('There is no chromium on the PATH.');
}

/**
 * A browser for the tests of a file. Each `visit` is a new person with storage of their own, and fails
 * its test on an error in the console that is not `expected`, on a dialog, or on a request to another host.
 */
export function useBrowser() {
  let browser;
  beforeAll(async () => void (browser = await chromium.launch({ executablePath: findChromium() })));
  afterAll(() => browser?.close());

  return async function visit(url, { expected = /^$/, ...options } = {}) {
    const context = await browser.newContext(options);
    const faults = [];
    const isOutside = ({ hostname }) => hostname !== '127.0.0.1';
    await context.route(isOutside, (route) => faults.push(`asked for ${route.request().url()}`) && route.abort());
    const page = await context.newPage();
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push('opened a dialog') && dialog.dismiss());
    onTestFinished(async () => {
      const unexpected = faults.filter((fault) => !expected.test(fault));
      await context.close();
      expect(unexpected).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export function expectText(page, selector) {
  return expect.poll(() => page.locator(selector).textContent());
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target)}`)).toEqual([]);
}
