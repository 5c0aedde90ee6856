import { useState } from 'preact/hooks';
import type { Game, Review } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { lookBack } from '../parts/move-list.js';
import { Card, Sentence } from '../parts/text.js';
import { useQuery } from '../state/hooks.js';
import { api } from '../state/server.js';
import { figureSide } from '../words/game.js';
import { describeJudged, isMarked, summariseReview, VERDICTS } from '../words/review.js';

/** The review's timeout. It takes two seconds, but may first wait for a thread. */
const TIMEOUT_MS = 20_000;

/** Fetches a game's review: at once if it is over, else only on request, since a review gives hints. */
export function useReview(game: Game) {
  const position = JSON.stringify(game.moves);
  const [askedAt, setAskedAt] = useState<string | null>(null);
  const isWanted = game.moves.length > 0 && (game.status !== 'C' || askedAt === position);
  const { data, notice } = useQuery(isWanted ? position : null, (options) => api().reviewGame(game.id, {}, options), {
    timeoutMs: TIMEOUT_MS,
  });
  return { review: data, isWanted, notice, ask: () => setAskedAt(position) };
}

type ReviewCardProps = ReturnType<typeof useReview> & { game: Game; ply: number };

export function ReviewCard({ game, ply, review, isWanted, notice, ask }: ReviewCardProps) {
  return (
    <Card id="review" title="Review">
      {review && <Graph game={game} review={review} ply={ply} />}
      <p aria-live="polite">
        {review ? summariseReview(review) : isWanted && (notice || 'The computer is looking at every move…')}
      </p>
      {!isWanted && (
        <Button isEnabled={game.moves.length > 0} onPress={ask}>
          Review the moves so far
        </Button>
      )}
      <ul class="links" aria-label="Marked moves">
        {review?.moves.filter(isMarked).map((move) => (
          <li>
            <button
              type="button"
              aria-current={move.ply === ply && 'step'}
              onClick={() => lookBack(game, move.ply, { isStep: true })}
            >
              <b class={move.verdict}>
                Move {move.ply}: {VERDICTS[move.verdict].name}
              </b>
              <span class="note">
                <Sentence text={describeJudged(game, move)} />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const GRAPH = { width: 286, height: 96, margin: 7 };

/** Plots each side's chances after each move. The list below it serves keyboards and screen readers. */
function Graph({ game, review: { moves }, ply }: { game: Game; review: Review; ply: number }) {
  const { width, height, margin } = GRAPH;
  const xOf = (at: number) => margin + ((width - 2 * margin) * at) / moves.length;
  const yOf = (chance: number) => margin + (height - 2 * margin) * (1 - chance);
  const middle = yOf(0.5);
  const curve = `M${xOf(0)},${middle} ${moves.map((move) => `L${xOf(move.ply)},${yOf(move.chance)}`).join(' ')}`;

  function jump({ clientX }: MouseEvent, { left, width: shownWidth }: DOMRect) {
    const share = (((clientX - left) * width) / shownWidth - margin) / (width - 2 * margin);
    lookBack(game, Math.round(Math.max(0, Math.min(1, share)) * moves.length), { isStep: true });
  }

  return (
    <figure id="graph">
      <span class="note">Better for {figureSide(game, '*').toLowerCase()}</span>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="The chances of the two sides after each move"
        onClick={(event) => jump(event, event.currentTarget.getBoundingClientRect())}
      >
        <path class="area" d={`${curve} V${middle} Z`} />
        <path class="axis" d={`M0,${middle} H${width}`} />
        <path class="curve" d={curve} />
        <path class="cursor" d={`M${xOf(ply)},0 V${height}`} />
        {moves.filter(isMarked).map((move) => (
          <circle class={move.verdict} cx={xOf(move.ply)} cy={yOf(move.chance)} r="4.5" />
        ))}
      </svg>
      <span class="note">Better for {figureSide(game, '#').toLowerCase()}</span>
    </figure>
  );
}
