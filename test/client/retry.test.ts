import { expect, onTestFinished, test, vi } from 'vitest';
import { pause, retry } from '../../src/client/retry.js';

test('a short first timeout grows until a slow answer gets through', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const slowCall = vi.fn(() => pause(3000).then(() => 'answer'));
  const answer = retry(slowCall, { signal: new AbortController().signal, firstTimeoutMs: 1000 });
  await vi.advanceTimersByTimeAsync(10_000);
  expect([await answer, slowCall.mock.calls.length]).toEqual(['answer', 3]);
});
