import { useEffect, useRef, useState } from 'preact/hooks';
import type { Cell } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { emptyScene, type Look, type Scene } from '../model/scene.js';
import { Board, useZoom } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { Lobby, OwnGames } from '../parts/game-lists.js';
import { Heading } from '../parts/heading.js';
import { useSettings } from '../parts/settings-fields.js';
import { Notice } from '../parts/text.js';
import { useTitle } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { api } from '../state/server.js';
import { gameSettings, lookOf, requestOf, type Settings } from '../state/settings.js';
import { useTask } from '../state/task.js';
import { TOO_EARLY } from '../words/refusals.js';
import { hintWanted } from './hint.js';
import { NewGameForm } from './new-game-form.js';
import { RecordForm } from './record-form.js';

/** The first screen: an empty board of the chosen game, which one click starts. */
export function StartScreen({ notice = '' }: { notice?: string }) {
  const { settings } = useSettings(gameSettings);
  const look = lookOf(settings);
  useTitle('');
  return (
    <>
      <section id="play" aria-label="The game">
        {look ? <EmptyBoard settings={settings} look={look} notice={notice} /> : <p id="status">Loading the board…</p>}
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

function EmptyBoard({ settings, look, notice }: { settings: Settings; look: Look; notice: string }) {
  const { isZoomed, zoomButton } = useZoom(look);
  const task = useTask();
  /** The board of the game that is being created, which a change in the form no longer alters. */
  const [starting, setStarting] = useState<Scene | null>(null);
  const [remark, setRemark] = useState('');
  const wasTooEarly = useRef(false);
  useEffect(task.dismiss, [settings]);
  useEffect(() => setRemark(''), [settings, task.isBusy]);
  const isOnline = settings.opponent === 'online';
  const what = look.rules.gravity ? 'column' : 'cell';

  function start(pending: Scene['pending'], then: (live: LiveGame) => void) {
    wasTooEarly.current = task.isBusy;
    if (task.isBusy) return setRemark(TOO_EARLY);
    if (isOnline) return setRemark('An online game needs an opponent first. Press “New game” to invite one.');
    if (!document.querySelector<HTMLFormElement>('#setup')?.reportValidity()) return;
    setStarting({ ...emptyScene(look), pending });
    task.run(
      (options) => api().createGame(requestOf(settings), options),
      (game) => {
        const live = openGame(game);
        then(live);
        if (wasTooEarly.current) live.remark(TOO_EARLY);
      },
    );
  }

  function startAt(cell: Cell) {
    if (settings.opponent === 'computer' && look.first === '#')
      start(null, (live) => live.remark(`The computer moved first, so your ${what} was not played. Pick one now.`));
    else start({ ...cell, mark: look.first }, (live) => live.send({ kind: 'move', cell }));
  }

  const scene = (task.isBusy && starting) || emptyScene(look);
  const invitation = isOnline ? 'Press “New game” to invite someone' : `Pick a ${what} to start`;
  const status = task.isDelayed ? 'Waiting for the server…' : task.isBusy ? 'Starting…' : invitation;
  return (
    <>
      <Heading status={status} look={scene} game={null} />
      <Board scene={scene} isZoomed={isZoomed} isOpen={!task.isBusy && !isOnline} onPress={startAt} />
      <div id="actions">
        <Button isEnabled={!isOnline} onPress={() => start(null, (live) => hintWanted.set(live.model.value.game))}>
          Hint
        </Button>
        {zoomButton}
      </div>
      <div id="messages">
        <Notice id="notice" text={remark || task.notice || notice} />
      </div>
    </>
  );
}
