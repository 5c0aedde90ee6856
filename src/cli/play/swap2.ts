import type { Analysis, Game, Mark, Take } from '../../client/index.js';
import { other } from '../../rules/rules.js';
import { SWAP2_STONES } from '../../rules/swap2.js';
import type { Sides } from './words.js';

/** What may be typed for each choice. The first is the one that the prompt offers. */
const SPELLINGS: Record<Take, string[]> = {
  black: ['black', 'b'],
  white: ['white', 'w'],
  placeTwo: ['two', '2', 'placetwo', 'place two'],
};

/** Whether a swap2 game's colours are still undecided. */
export function isInOpening({ openingRule, taken }: Game): boolean {
  return openingRule !== null && taken.every((take) => take === 'placeTwo');
}

/** How many of the game's first moves were placed before anyone had a colour. */
export function openingStones({ openingRule, taken }: Game): number {
  if (openingRule === null) return 0;
  return taken[0] === 'placeTwo' ? SWAP2_STONES.extended : SWAP2_STONES.opening;
}

export function openingPrompt(game: Game, placer: Mark, sides: Sides): string {
  const count = game.moves.length;
  const stone = count % 2 === 0 ? `black ${sides.sign(game.first)}` : `white ${sides.sign(other(game.first))}`;
  const who = sides.seat === null ? `Player ${sides.sign(placer)}, place` : 'Place';
  return `${who} opening stone ${count + 1} of ${openingStones(game)}, a ${stone} (row col): `;
}

export function choicePrompt({ first, choices }: Game, chooser: Mark, sides: Sides): string {
  const who = sides.seat === null ? `Player ${sides.sign(chooser)}, take` : 'Take';
  const more = choices.includes('placeTwo') ? ', or type two to place two more' : '';
  return `${who} black (the ${sides.sign(first)} stones) or white (moves next)${more}: `;
}

export function readChoice(line: string, { choices }: Game): Take | undefined {
  return choices.find((take) => SPELLINGS[take].includes(line));
}

export function askAgainForChoice({ choices }: Game): string {
  return `Type ${choices.map((take) => SPELLINGS[take][0]).join(', ')} or help.`;
}

/** Advises on swap2's choice. The analysis is from white's viewpoint, since white moves next. */
export function colourHint({ value, moves: [{ score }] }: Analysis): string {
  if (value === 'win' || value === 'loss') return `Take ${value === 'win' ? 'white' : 'black'}: it can force a win.`;
  if (score === null || score === 0) return 'The colours look even.';
  return `Try ${score > 0 ? 'white' : 'black'}: it looks better.`;
}
