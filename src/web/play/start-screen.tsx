import { useEffect, useRef } from 'preact/hooks';
import type { Cell } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { emptyScene, isSameCell, stackedOn } from '../model/scene.js';
import { Board, useZoom } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { Lobby, OwnGames } from '../parts/game-lists.js';
import { Heading } from '../parts/heading.js';
import { useSettings } from '../parts/settings-fields.js';
import { Notice } from '../parts/text.js';
import { useTask, useTitle } from '../state/hooks.js';
import { gameSettings, lookOf } from '../state/settings.js';
import { hintWanted } from './hint.js';
import { NewGameForm, startGame } from './new-game-form.js';
import { RecordForm } from './record-form.js';

/** The first screen: an empty board of the chosen game, which one click starts. */
export function StartScreen({ notice = '' }: { notice?: string }) {
  const { settings } = useSettings(gameSettings);
  const look = lookOf(settings);
  const scene = emptyScene(look);
  const { isZoomed, zoomButton } = useZoom(look);
  const task = useTask();
  const picked = useRef<Cell[]>([]);
  useTitle('');
  useEffect(task.dismiss, [settings]);

  const start = (then: (live: LiveGame) => void) =>
    document.querySelector<HTMLFormElement>('#setup')?.reportValidity() && startGame(task, then);

  const takesCells = !task.isBusy || settings.opponent === 'local';
  function startAt(pressed: Cell) {
    // At one screen, the second player may pick a cell before the game has been created.
    if (!task.isBusy) picked.current = [];
    const cell = stackedOn(look, pressed, picked.current);
    if (takesCells && !picked.current.some((other) => isSameCell(cell, other))) picked.current.push(cell);
    start((live) => playPicked(live, picked.current));
  }

  const invitation = `Pick a ${look.rules.gravity ? 'column' : 'cell'} to start`;
  const status = task.isDelayed ? 'Waiting for the server…' : task.isBusy ? 'Starting…' : invitation;
  return (
    <>
      <section id="play" aria-label="The game">
        <Heading status={status} look={look} game={null} />
        <Board scene={scene} isZoomed={isZoomed} isOpen={takesCells} onPress={startAt} />
        <div id="actions">
          <Button
            isEnabled={settings.opponent !== 'online'}
            onPress={() => start((live) => hintWanted.set(live.model.value.game))}
          >
            Hint
          </Button>
          {zoomButton}
        </div>
        <div id="messages">
          <Notice id="notice" text={task.notice || notice} />
        </div>
      </section>
      <div class="column">
        <NewGameForm />
        <OwnGames />
        <Lobby pageSize={5} />
        <RecordForm />
      </div>
    </>
  );
}

/** Plays the cells that were picked on the empty board, or says why the new game cannot take them. */
function playPicked(live: LiveGame, cells: Cell[]): void {
  const { game } = live.model.value;
  const what = game?.rules.gravity ? 'column' : 'cell';
  if (game?.opponent === 'online') live.remark(`Your ${what} was not played, since the game has no opponent yet.`);
  else if (game?.moves.length) live.remark(`The computer moved first, so your ${what} was not played. Pick one now.`);
  else for (const cell of cells) live.send({ kind: 'move', cell });
}
