import { useState } from 'preact/hooks';
import type { Game, Mark, NewGameRequest, ReviewedMove } from '../../client/index.js';
import { hasStones, markAfter, openingLength, other } from '../model/scene.js';
import { Button } from '../parts/button.js';
import { Select } from '../parts/fields.js';
import { notePractice } from '../state/ladder.js';
import { openGame } from '../state/open-game.js';
import { ownMark } from '../state/seats.js';
import { api } from '../state/server.js';
import type { Task } from '../state/task.js';
import { figureSide, isInOpening } from '../words/game.js';

interface TryAgainProps {
  game: Game;
  ply: number;
  /** The move that is shown, if the review found fault with it. */
  marked: ReviewedMove | null;
  isDecided: boolean;
  task: Task;
}

/**
 * Plays on from a past position against the computer: from before the move that is shown, if it is the player's own.
 * Someone who had no side of their own chooses one.
 */
export function TryAgain({ game, ply, marked, isDecided, task }: TryAgainProps) {
  const [chosen, setChosen] = useState<Mark | null>(null);
  const seat = game.opponent === 'local' ? null : ownMark(game);
  const loser = game.status === '*' || game.status === '#' ? other(game.status) : null;
  const side = seat ?? chosen ?? marked?.mark ?? loser ?? markAfter(game, ply);
  const isOwnMove = ply > openingLength(game) && game.moves[ply - 1].mark === side;
  const start = isOwnMove ? ply - 1 : ply;

  const tryAgain = () =>
    task.run(
      (options) => api().createGame(gameFrom(game, start, side), options),
      (created) => {
        if (start > 0 && !isWithinOpening(game, start)) notePractice(created);
        // Against the computer the player is always `*`. Stones keep their colour, but other marks change sides.
        const hasChanged = !hasStones(game) && side === '#';
        openGame(created).remark(hasChanged ? `You now have the ${game.rules.gravity ? 'red discs' : 'crosses'}.` : '');
      },
    );

  const sides = { '*': figureSide(game, '*'), '#': figureSide(game, '#') };
  const label = isOwnMove ? 'Try this move again' : 'Try again from here';
  return (
    <>
      <Button class="wide" isEnabled={(isOwnMove || !isDecided) && !task.isBusy} onPress={tryAgain}>
        {ply > 0 && isWithinOpening(game, ply) ? 'Try the opening again' : label}
      </Button>
      {seat === null && <Select label="Try again as" options={sides} value={side} onChange={setChosen} isWide />}
    </>
  );
}

function isWithinOpening(game: Game, ply: number): boolean {
  return isInOpening(game) || ply < openingLength(game);
}

/** A game from the position after `ply` moves, in which the player's `*` stands for `side`. */
function gameFrom(game: Game, ply: number, side: Mark): NewGameRequest {
  const { rules, origin, moves, level, thinkMs, strength, openingRule, opener } = game;
  const skill = strength === null ? { level: level ?? 'expert', thinkMs } : { strength };
  const settings = { rules, origin: origin === 0 ? 0 : 1, ...skill } as const;
  // The server takes no moves with swap2, so its opening can only be played from the start.
  if (isWithinOpening(game, ply)) return { ...settings, openingRule, first: opener === side ? '*' : '#' };
  const played = moves.slice(0, ply).map(({ row, col }) => ({ row, col }));
  return { ...settings, moves: played, first: game.first === side ? '*' : '#' };
}
