import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Cell, Game } from '../../client/index.js';
import { accepts, pendingCell, type GameModel } from '../model/game-model.js';
import type { LiveGame } from '../model/live-game.js';
import { liveScene, undoneScene } from '../model/scene.js';
import { Board, useZoom } from '../parts/board.js';
import { classes } from '../parts/button.js';
import { Lobby, OwnGames } from '../parts/game-lists.js';
import { Heading } from '../parts/heading.js';
import { Loading } from '../parts/loading.js';
import { MoveList } from '../parts/move-list.js';
import { Notice, Sentence } from '../parts/text.js';
import { useModel, useStore, useTitle } from '../state/hooks.js';
import { ownGames } from '../state/own-games.js';
import { hrefOf } from '../state/router.js';
import { hasLost, isChallenge, isWaiting, may, ownMark } from '../state/seats.js';
import { useTask } from '../state/task.js';
import { TournamentNote, useTournament } from '../tournaments/tournament-note.js';
import { whyUnplayable } from '../words/board.js';
import { describeMove, describeStatus, isInOpening } from '../words/game.js';
import { describeListed } from '../words/lists.js';
import { describeNews } from '../words/news.js';
import { describeSetback } from '../words/refusals.js';
import { describeDate, describeTerms, SWAP2 } from '../words/terms.js';
import { Actions, type EndingAction } from './actions.js';
import { useHint } from './hint.js';
import { Invitation } from './invitation.js';
import { NewGameForm } from './new-game-form.js';
import { Question } from './question.js';
import { RecordForm } from './record-form.js';

export function GameScreen({ live }: { live: LiveGame }) {
  const model = useModel(live);
  const { game } = model;
  if (!game) return <Loading />;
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
  const { hint, advice, notice: hintNotice } = useHint(game);
  const tournament = useTournament(game.tournamentId, game.status);
  const task = useTask();
  const [confirming, setConfirming] = useState<EndingAction | null>(null);
  // At one screen the question is for the side to move, so it must not outlive that side's turn.
  useLayoutEffect(() => setConfirming(null), [game.opponent === 'local' && game.moves.length, game.status]);
  useEffect(task.dismiss, [game.moves.length, game.status]);
  const status = describeStatus(game, model);
  useTitle(status);

  const isOpen = may(game, 'move') && accepts(model, 'move');
  const pending = pendingCell(model);
  function play(cell: Cell) {
    if (!ownMark(game) || (game.turn === null && model.pending?.change.kind !== 'undo')) return;
    // While another change is in flight, the board is not yet the one to judge by, and the model refuses the move.
    const reason = accepts(model, 'move') ? whyRefused(game, cell) : '';
    setConfirming(null);
    if (reason) live.remark(reason);
    else live.send({ kind: 'move', cell });
  }

  const scene = model.pending?.change.kind === 'undo' ? undoneScene(game) : liveScene(game, pending, hint);
  const isComputersTurn = pending !== null && game.opponent === 'computer' && !isInOpening(game);
  const notice = task.notice || describeSetback(model) || hintNotice;
  const happened = describeNews(game, model.previous);
  const mayRematch = !game.tournamentId || tournament.refusal !== null || tournament.data?.state === 'finished';
  return (
    <section id="play" class={classes(game.guest && 'joined')} aria-label="The game">
      <Heading status={status} look={game} game={game} active={isComputersTurn ? '#' : game.turn} />
      <Board scene={scene} isZoomed={isZoomed} isOpen={isOpen} isLost={hasLost(game)} onPress={play}>
        {isWaiting(game) && <Invitation live={live} game={game} task={task} />}
      </Board>
      <Announcer game={game} />
      <Actions live={live} game={game} task={task} mayRematch={mayRematch} onConfirm={setConfirming}>
        {zoomButton}
      </Actions>
      <Question live={live} game={game} confirming={confirming} onAnswered={() => setConfirming(null)} />
      <div id="messages">
        <Notice id="notice" text={notice} />
        <p id="happened" aria-live="polite">
          {happened && <Sentence text={happened} />}
        </p>
        {game.tournamentId && <TournamentNote game={game} query={tournament} />}
        <p id="advice" aria-live="polite">
          {rematch ? <Sentence text={`${describeListed(rematch)}.`} /> : advice}
        </p>
        {game.turn && isInOpening(game) && <p class="note">Swap2: {SWAP2}</p>}
        {!isWaiting(game) && (
          <p id="terms" class="note">
            {describeTerms(game)}
            {game.opponent === 'online' && game.status !== 'C' && ` · ${describeDate(game)}`}
          </p>
        )}
        {game.turn && !ownMark(game) && !game.tournamentId && (
          <p class="note">
            Is this your game? <a href={hrefOf({ screen: 'me' })}>Sign this device in</a>
          </p>
        )}
      </div>
    </section>
  );
}

/** Why the server would refuse this move from a player of a running game, or ''. */
function whyRefused(game: Game, cell: Cell): string {
  if (may(game, 'move')) return whyUnplayable(game, cell);
  return may(game, 'choose') ? 'Choose a colour first.' : 'It is not your turn.';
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
