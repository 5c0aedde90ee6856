import { useMemo, useRef, useState } from 'preact/hooks';
import type { Cell, Game } from '../../client/index.js';
import { maySend, type GameModel } from '../model/game-model.js';
import type { LiveGame } from '../model/live-game.js';
import { isSameCell, liveScene, markAt } from '../model/scene.js';
import { Board, useZoom } from '../parts/board.js';
import { classes } from '../parts/button.js';
import { Lobby, OwnGames } from '../parts/game-lists.js';
import { Heading } from '../parts/heading.js';
import { Loading } from '../parts/loading.js';
import { MoveList } from '../parts/move-list.js';
import { Notice, Sentence } from '../parts/text.js';
import { useStore, useTask, useTitle } from '../state/hooks.js';
import { ownGames } from '../state/own-games.js';
import { isChallenge, isWaiting, ownMark } from '../state/players.js';
import { hrefOf } from '../state/router.js';
import { FOUL_NAMES } from '../words/board.js';
import { describeListed, describeMove, describeStatus, isInOpening } from '../words/game.js';
import { describeError } from '../words/refusals.js';
import { describeTerms, SWAP2 } from '../words/terms.js';
import { Actions, type EndingAction } from './actions.js';
import { useHint } from './hint.js';
import { Invitation } from './invitation.js';
import { NewGameForm } from './new-game-form.js';
import { Question } from './question.js';
import { RecordForm } from './record-form.js';

export function GameScreen({ live }: { live: LiveGame }) {
  const model = useStore(live.model);
  const { game } = model;
  if (!game) return <Loading notice={describeError(model)} />;
  return (
    <>
      <Play live={live} model={model} game={game} />
      <div class="column">
        <NewGameForm />
        {game.moves.length > 0 && <MoveList game={game} />}
        <OwnGames except={game.id} />
        <Lobby pageSize={5} />
        <RecordForm />
      </div>
    </>
  );
}

function Play({ live, model, game }: { live: LiveGame; model: GameModel; game: Game }) {
  const rematch = useStore(ownGames).find((other) => other.id === game.rematchId && isChallenge(other));
  const { isZoomed, zoomButton } = useZoom(game);
  const { hint, advice } = useHint(game);
  const task = useTask();
  const [confirming, setConfirming] = useState<EndingAction | null>(null);
  /** A local message about a click, such as "That cell is taken", shown until the game changes. */
  const [remark, setRemark] = useState({ about: game, text: '' });
  const status = describeStatus(game, model);
  useTitle(status);

  const isOnTurn = game.turn !== null && game.turn === ownMark(game);
  const mayMove = isOnTurn && game.actions.includes('move') && maySend(model, 'move');
  function play(cell: Cell) {
    if (!mayMove) return;
    const reason = whyUnplayable(cell, game);
    setRemark({ about: game, text: reason });
    setConfirming(null);
    if (!reason) void live.send({ kind: 'move', cell });
  }

  const scene = liveScene(game, model.pending, hint);
  const isComputersTurn = scene.pending !== null && game.opponent === 'computer' && !isInOpening(game);
  const notice = (remark.about === game ? remark.text : '') || task.notice || describeError(model);
  return (
    <section id="play" class={classes(game.guest && 'joined')} aria-label="The game">
      <Heading status={status} look={game} game={game} active={isComputersTurn ? '#' : game.turn} />
      <Board scene={scene} isZoomed={isZoomed} isOpen={mayMove} onPress={play}>
        {isWaiting(game) && <Invitation live={live} game={game} task={task} />}
      </Board>
      <Announcer game={game} />
      <Actions live={live} game={game} task={task} onConfirm={setConfirming}>
        {zoomButton}
      </Actions>
      <div id="messages">
        <Question live={live} game={game} confirming={confirming} onAnswered={() => setConfirming(null)} />
        <Notice id="notice" text={notice} />
        <p id="advice" aria-live="polite">
          {rematch ? <Sentence text={`${describeListed(rematch)}.`} /> : advice}
        </p>
        {game.turn && isInOpening(game) && <p class="note">Swap2: {SWAP2}</p>}
        {!isWaiting(game) && (
          <p id="terms" class="note">
            {describeTerms(game)}
          </p>
        )}
        {game.tournamentId && <a href={hrefOf({ screen: 'tournament', id: game.tournamentId })}>The tournament</a>}
      </div>
    </section>
  );
}

/** Why a cell cannot be played, or '', from the game's own data, which saves a request. */
function whyUnplayable(cell: Cell, game: Game): string {
  if (markAt(game, cell)) return 'That cell is taken.';
  const forbidden = game.forbidden.find((other) => isSameCell(cell, other));
  return forbidden ? `Black may not play there: it would make ${withArticle(FOUL_NAMES[forbidden.foul])}.` : '';
}

function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** Announces new moves to screen readers. */
function Announcer({ game }: { game: Game }) {
  const plies = game.moves.length;
  const known = useRef(Math.max(0, plies - 1));
  const text = useMemo(() => {
    const fresh = game.moves.map((_, index) => index + 1).slice(known.current);
    const isTakenBack = plies < known.current;
    known.current = plies;
    return isTakenBack ? 'The move was taken back.' : fresh.map((ply) => describeMove(game, ply)).join(' ');
  }, [plies]);
  return (
    <p id="announcer" class="unseen" aria-live="polite">
      {text}
    </p>
  );
}
