import type { Cell } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { emptyScene } from '../model/scene.js';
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
  useTitle('');

  const start = (then: (live: LiveGame) => void) =>
    document.querySelector<HTMLFormElement>('#setup')?.reportValidity() && startGame(task, then);

  /** Starts a game and plays `cell`, unless the board differs from the one clicked, as when the computer starts. */
  const startAt = (cell: Cell) =>
    start((live) => {
      const { game } = live.model.value;
      const isAsShown = game?.board.join() === scene.board.join();
      if (isAsShown && game.actions.includes('move')) void live.send({ kind: 'move', cell });
    });

  const status = task.isDelayed ? 'Waiting for the server…' : task.isBusy ? 'Starting…' : 'Pick a cell to start';
  return (
    <>
      <section id="play" aria-label="The game">
        <Heading status={status} look={look} game={null} />
        <Board scene={scene} isZoomed={isZoomed} isOpen={!task.isBusy} onPress={startAt} />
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
