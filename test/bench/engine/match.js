import { chooseMove } from '../../../dist/engine/choose.js';
import { play } from '../../../dist/rules/position.js';

export function levelPlayer(level, thinkMs = null) {
  let seed = 0;
  return {
    newGame: () => seed++,
    move: (position) => chooseMove(position, { level, seed, thinkMs }),
  };
}

/** Plays on from `position`, with `mover` to move, and returns 1, 0.5 or 0 for `mover`. */
export async function playOut(position, mover, waiter) {
  const mark = position.next;
  await mover.newGame();
  await waiter.newGame();
  while (!position.result) position = play(position, await (position.next === mark ? mover : waiter).move(position));
  return position.result.winner === null ? 0.5 : Number(position.result.winner === mark);
}

/** Each opening twice, with colours swapped. The counts are `player`'s. */
export async function playMatch(openings, player, rival) {
  const points = [];
  for (const opening of openings) {
    points.push(await playOut(opening, player, rival), 1 - (await playOut(opening, rival, player)));
  }
  const [wins, losses, draws] = [1, 0, 0.5].map((point) => points.filter((each) => each === point).length);
  return { wins, losses, draws, score: `${Math.round((100 * (wins + draws / 2)) / points.length)}%` };
}
