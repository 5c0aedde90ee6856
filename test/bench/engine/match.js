import { cellAt, pointOf } from '../../../dist/rules/board.js';
import { play, playAll, startPosition } from '../../../dist/rules/position.js';
import { eloOf, scoreOf } from './statistics.js';

/** Plays on from `position`, with `mover` to move, and returns 1, 0.5 or 0 for `mover`. */
export async function playOut(position, mover, waiter) {
  const mark = position.next;
  await mover.newGame(position.rules);
  await waiter.newGame(position.rules);
  while (!position.result) position = play(position, await (position.next === mark ? mover : waiter).move(position));
  return position.result.winner === null ? 0.5 : Number(position.result.winner === mark);
}

/**
 * Each opening twice, with colours swapped, until they run out or `isDecided` says so. The counts are `player`'s.
 * The second game is the first's mirror image, so that a kept hash table knows nothing of it.
 */
export async function playMatch(openings, player, rival, isDecided = () => false) {
  const [ours, theirs] = [timed(player), timed(rival)];
  const [points, pairs] = [[], []];
  for (const opening of openings) {
    const both = [await playOut(opening, ours, theirs), 1 - (await playOut(mirrored(opening), theirs, ours))];
    points.push(...both);
    pairs.push((both[0] + both[1]) / 2);
    if (isDecided(pairs)) break;
  }
  const [wins, losses, draws] = [1, 0, 0.5].map((point) => points.filter((each) => each === point).length);
  const { score, margin } = scoreOf(pairs);
  return {
    wins,
    losses,
    draws,
    score: `${(100 * score).toFixed(1)}% ± ${(100 * margin).toFixed(1)}`,
    elo: Math.round(eloOf(score)),
    'ms a move': ours.meanMs(),
    "rival's": theirs.meanMs(),
  };
}

function mirrored({ rules, first, moves }) {
  const points = moves.map(({ cell }) => pointOf(rules, cell));
  const cells = points.map(({ row, col }) => cellAt(rules, row, rules.cols - 1 - col));
  return playAll(startPosition(rules, first), cells);
}

/** Shows whether equal time was equal. */
function timed(player) {
  let [moves, ms] = [0, 0];
  return {
    ...player,
    async move(position) {
      const startedAt = performance.now();
      const cell = await player.move(position);
      ms += performance.now() - startedAt;
      moves++;
      return cell;
    },
    meanMs: () => Math.round(ms / moves),
  };
}
