import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';

export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return candidates.find(existsSync) ?? expect.fail(`There is no ${names[0]} on the PATH.`);
}

/** The shell is quickest: the whole browser builds a window, with its address bar, for every visit. */
const CHROMIUMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: findProgram(...CHROMIUMS) }),
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  firefox: () => firefox.launch({ channel: 'moz-firefox', executablePath: findProgram('firefox-esr', 'firefox') }),
};

/**
 * A browser for the tests of a file. Each `visit` is a new person with storage of their own, and fails
 * its test on an error in the console that is not `expected`, on a dialog, or on a request to another host.
 */
export function useBrowser(name = 'chromium') {
  let browser;
  beforeAll(async () => void (browser = await LAUNCHERS[name]()));
  afterAll(() => browser?.close());

  return async function visit(url, { expected = /^$/, ...options } = {}) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(20_000);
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

/** With SCREENSHOTS set to a folder, leaves a picture of the page there. */
export async function saveScreenshot(page, name, options) {
  const folder = process.env.SCREENSHOTS;
  // Hiding the caret takes an inline style, which the page's policy refuses.
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), caret: 'initial', ...options });
}

export function expectText(page, selector) {
  return expect.poll(() => page.locator(selector).textContent());
}

export const EVERY_IMPACT = ['minor', 'moderate', 'serious', 'critical'];

/** Fails on whatever axe-core finds that has one of these impacts, within the elements of a selector. */
export async function expectAccessible(page, impacts = ['serious', 'critical'], within = 'html') {
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(`axe.run('${within}', { resultTypes: ['violations'] })`);
  const found = violations.filter(({ impact }) => impacts.includes(impact));
  expect(found.map(({ id, nodes }) => `${id} at ${nodes.map(({ target }) => target)}`)).toEqual([]);
}
