import { expect, test } from 'vitest';
import { FairQueue } from '../../src/concurrency/fair-queue.js';

/** An item's name is its address, its client and a number. */
function queueOf(...items) {
  const queue = new FairQueue();
  for (const item of items) queue.add(item[0], item[1], item);
  return queue;
}

test('addresses take turns, and so do the clients at each', () => {
  const queue = queueOf('Aa1', 'Aa2', 'Aa3', 'Ab1', 'Bc1', 'Bc2');
  expect(Array.from({ length: 7 }, () => queue.take())).toEqual(['Aa1', 'Bc1', 'Ab1', 'Bc2', 'Aa2', 'Aa3', undefined]);
});

test('one address can be served alone, without what was removed', () => {
  const queue = queueOf('Aa1', 'Bb1', 'Bb2');
  expect([queue.remove('B', 'b', 'Bb1'), queue.remove('B', 'b', 'Bb1')]).toEqual([true, false]);
  expect([queue.take('B'), queue.take('B'), queue.size]).toEqual(['Bb2', undefined, 1]);
});
