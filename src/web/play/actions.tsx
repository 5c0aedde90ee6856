import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Game } from '../../client/index.js';
import { maySend } from '../model/game-model.js';
import type { LiveGame } from '../model/live-game.js';
import { focusBoard } from '../parts/board.js';
import { Button } from '../parts/button.js';
import { lookBack } from '../parts/move-list.js';
import type { Task } from '../state/hooks.js';
import { openGame } from '../state/open-game.js';
import { clientFor, isWaiting, ownMark } from '../state/players.js';
import { go } from '../state/router.js';
import { hintWanted } from './hint.js';

/** An action that ends the game at once, and so needs confirmation. */
export type EndingAction = 'resign' | 'draw';

interface ActionsProps {
  live: LiveGame;
  game: Game;
  task: Task;
  onConfirm: (action: EndingAction) => void;
  children: ComponentChildren;
}

/** The buttons under the board. The game's `actions` say which can be pressed. */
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
      {phase === 'over' && <WhenOver {...props} />}
      {phase !== 'waiting' && children}
    </div>
  );
}

type RowProps = Omit<ActionsProps, 'children'>;

function isAllowed(live: LiveGame, game: Game, kind: 'move' | 'undo' | 'resign' | 'draw' | 'takeback'): boolean {
  return game.actions.includes(kind) && maySend(live.model.value, kind);
}

function WhileRunning({ live, game, onConfirm }: RowProps) {
  const may = (kind: Parameters<typeof isAllowed>[2]) => isAllowed(live, game, kind);
  // Disabled while an offer is open, since they would accept or replace it. `Question` answers offers.
  const offer = (kind: 'draw' | 'takeback') => ({
    isEnabled: may(kind) && game.offer === null,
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
          <Button isEnabled={may('move')} onPress={() => hintWanted.set(game)}>
            Hint
          </Button>
          <Undo live={live} game={game} />
        </>
      )}
      {game.opponent === 'local' && (
        <Button isEnabled={may('draw')} onPress={() => onConfirm('draw')}>
          Draw
        </Button>
      )}
      <Button isEnabled={may('resign')} onPress={() => onConfirm('resign')}>
        Resign
      </Button>
    </>
  );
}

function WhenOver({ live, game, task }: RowProps) {
  const { id, rematchId } = game;
  const isSeated = ownMark(game) !== null;
  const rematch = () => task.run((options) => clientFor(game).rematch(id, options), openGame);
  return (
    <>
      {isSeated && game.actions.includes('rematch') && (
        <Button id="again" isPrimary isEnabled={!task.isBusy} onPress={rematch}>
          {rematchId ? 'Play the rematch' : 'Play again'}
        </Button>
      )}
      {!isSeated && rematchId && (
        <Button id="again" isPrimary onPress={() => go({ screen: 'game', gameId: rematchId })}>
          Watch the rematch
        </Button>
      )}
      {isSeated && game.opponent !== 'online' && <Undo live={live} game={game} />}
      {game.moves.length > 0 && <Button onPress={() => lookBack(game, game.moves.length)}>Review</Button>}
    </>
  );
}

function Undo({ live, game }: { live: LiveGame; game: Game }) {
  return (
    <Button isEnabled={isAllowed(live, game, 'undo')} onPress={() => live.send({ kind: 'undo' })}>
      Undo
    </Button>
  );
}
