import type { Game, Mark } from '../../client/index.js';
import { figureOf, type Look } from '../model/scene.js';
import { hrefOf } from '../state/router.js';
import { figureSide, isInOpening, seatOf, sideName } from '../words/game.js';
import { classes } from './button.js';
import { Clock } from './clock.js';
import { SoundSwitch } from './sound.js';
import { MarkIcon, Sentence } from './text.js';

interface HeadingProps {
  status: string;
  look: Look;
  /** Null before a game has begun. */
  game: Game | null;
  active?: Mark | null;
}

/** The header above the board: status, sides and clocks. Its height never changes. */
export function Heading({ status, look, game, active }: HeadingProps) {
  return (
    <>
      <div id="heading">
        <p id="status" role="status">
          <Sentence text={status} />
        </p>
        {game?.deadline && game.moveSeconds !== null && (
          <Clock
            id="clock"
            label="Time left for this move"
            mostMs={game.moveSeconds * 1000}
            endsAt={Date.parse(game.deadline)}
          />
        )}
        <SoundSwitch />
      </div>
      <ul id="sides" aria-label="Sides">
        {(['*', '#'] as const).map((mark) => (
          <li class={classes(mark === active && 'active')}>
            <MarkIcon figure={game && isInOpening(game) ? 'undecided' : figureOf(look, mark)} />
            {game ? <Side game={game} mark={mark} /> : figureSide(look, mark)}
          </li>
        ))}
      </ul>
    </>
  );
}

function Side({ game, mark }: { game: Game; mark: Mark }) {
  const role = mark === '*' ? 'host' : 'guest';
  const [seat, leftMs, change] = [seatOf(game, mark), game.timeLeft?.[role], game.ratingChange?.[role]];
  const name = <bdi id={`${role}-name`}>{sideName(game, mark)}</bdi>;
  return (
    <>
      {game.opponent === 'online' && seat?.name ? <a href={hrefOf({ screen: 'player', id: seat.id })}>{name}</a> : name}
      {change !== undefined && (
        <span class={change < 0 ? 'loss' : 'win'}>
          <span class="unseen">Rating </span>
          {change < 0 ? `−${-change}` : `+${change}`}
        </span>
      )}
      {leftMs !== undefined && (
        <Clock
          id={`${role}-clock`}
          label={`Time left for ${sideName(game, mark)}`}
          mostMs={leftMs}
          endsAt={game.turn === mark ? endOfTime(game, leftMs) : null}
        />
      )}
    </>
  );
}

/** When the mover's total time runs out, which is after `deadline` if the limit per move is shorter. */
function endOfTime({ deadline, moveSeconds }: Game, leftMs: number): number | null {
  const beyondDeadlineMs = Math.max(0, leftMs - (moveSeconds ?? Infinity) * 1000);
  return deadline === null ? null : Date.parse(deadline) + beyondDeadlineMs;
}
