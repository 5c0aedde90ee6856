import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Game } from '../../client/index.js';
import type { LiveGame } from '../model/live-game.js';
import { focusBoard } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { isPractice, skillAt, stepOf, TOP_STEP } from '../state/ladder.js';
import { openGame } from '../state/open-game.js';
import { isMe } from '../state/players.js';
import { go } from '../state/router.js';
import { clientFor, isDeclined, isWaiting, may, ownMark } from '../state/seats.js';
import { api } from '../state/server.js';
import { gameSettings } from '../state/settings.js';
import type { Task } from '../state/task.js';
import { hintWanted } from './hint.js';

/** An action that ends the game at once, and so needs confirmation. */
export type EndingAction = 'resign' | 'draw';

interface ActionsProps {
  live: LiveGame;
  game: Game;
  task: Task;
  /** False while the game's tournament runs, whose next games a rematch would get in the way of. */
  mayRematch: boolean;
  onConfirm: (action: EndingAction) => void;
  children: ComponentChildren;
}

/** The buttons under the board. The game's `actionsFor` says which can be pressed. */
export function Actions({ children, ...props }: ActionsProps) {
  const { game } = props;
  const phase = game.status !== 'C' ? 'over' : isWaiting(game) ? 'waiting' : 'running';
  const lastPhase = useRef(phase);
  useLayoutEffect(() => {
    // A new phase removes buttons, so move the focus to the board if one of them had it.
    if (phase !== lastPhase.current && document.activeElement === document.body) focusBoard();
    lastPhase.current = phase;
  }, [phase]);

  // The key remounts the row for each phase, so that `.settling` briefly blocks clicks meant for the old buttons.
  return (
    <div id="actions" key={phase} class="settling">
      {phase === 'running' && ownMark(game) && <WhileRunning {...props} />}
      {phase === 'over' && (isDeclined(game) ? <WhenDeclined game={game} /> : <WhenOver {...props} />)}
      {phase !== 'waiting' && children}
    </div>
  );
}

type RowProps = Omit<ActionsProps, 'children'>;

function WhileRunning({ live, game, onConfirm }: RowProps) {
  // Disabled while an offer is open, since they would accept or replace it. `Question` answers offers.
  const offer = (kind: 'draw' | 'takeback') => ({
    isEnabled: may(game, kind) && game.offer === null,
    onPress: () => live.send({ kind }),
  });
  return (
    <>
      {game.opponent === 'online' ? (
        <>
          {!game.rated && !game.tournamentId && <Button {...offer('takeback')}>Take back</Button>}
          <Button {...offer('draw')}>Offer draw</Button>
        </>
      ) : (
        <>
          <Button isEnabled={may(game, 'move') && !live.model.value.pending} onPress={() => hintWanted.set(game)}>
            Hint
          </Button>
          <Undo live={live} game={game} />
        </>
      )}
      {game.opponent === 'local' && (
        <Button isEnabled={may(game, 'draw')} onPress={() => onConfirm('draw')}>
          Draw
        </Button>
      )}
      <Button isEnabled={may(game, 'resign')} onPress={() => onConfirm('resign')}>
        Resign
      </Button>
    </>
  );
}

function WhenOver({ live, game, task, mayRematch }: RowProps) {
  const { id, rematchId } = game;
  const isSeated = ownMark(game) !== null;
  const isFree = !task.isBusy && !live.model.value.pending;
  const rematch = () => task.run((options) => clientFor(game).rematch(id, options), openGame);
  const stronger = isSeated ? nextStep(game) : null;
  function playAt(step: number) {
    const { rules, openingRule } = game;
    const request = { rules, openingRule, ...skillAt(step), first: game.opener ?? game.first };
    gameSettings.set({ ...gameSettings.value, step });
    task.run((options) => api().createGame(request, options), openGame);
  }
  const review = () => go({ screen: 'lookBack', gameId: id, ply: game.moves.length, goesToTurningPoint: true });
  return (
    <>
      {stronger !== null && (
        <Button isPrimary isEnabled={isFree} onPress={() => playAt(stronger)}>
          {stronger === TOP_STEP ? 'Try the expert' : `Try strength ${stronger}`}
        </Button>
      )}
      {mayRematch && may(game, 'rematch') && (
        <Button id="again" isPrimary={stronger === null} isEnabled={isFree} onPress={rematch}>
          {rematchId ? 'Play the rematch' : 'Play again'}
        </Button>
      )}
      {!isSeated && rematchId && (
        <Button id="again" isPrimary onPress={() => go({ screen: 'game', gameId: rematchId })}>
          Watch the rematch
        </Button>
      )}
      {isSeated && game.opponent !== 'online' && <Undo live={live} game={game} />}
      {game.moves.length > 0 && <Button onPress={review}>Review</Button>}
    </>
  );
}

/** A declined game has no rematch, so this leads to where another can be asked for. */
function WhenDeclined({ game: { host, reservedFor, rematchOf } }: { game: Game }) {
  const rivalId = isMe(host?.id) ? reservedFor : isMe(reservedFor) && host?.id;
  return (
    <>
      {rematchOf && <Button onPress={() => go({ screen: 'game', gameId: rematchOf })}>Back to the last game</Button>}
      {rivalId && <Button onPress={() => go({ screen: 'player', id: rivalId })}>New challenge</Button>}
    </>
  );
}

/** The step of the ladder to offer after a win against the computer. */
function nextStep(game: Game): number | null {
  const step = stepOf(game);
  return game.status === '*' && step !== null && step < TOP_STEP && !isPractice(game) ? step + 1 : null;
}

function Undo({ live, game }: { live: LiveGame; game: Game }) {
  return (
    <Button isEnabled={may(game, 'undo')} repeats="inRuns" onPress={() => live.send({ kind: 'undo' })}>
      Undo
    </Button>
  );
}
