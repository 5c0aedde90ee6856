import { useMemo, useState } from 'preact/hooks';
import { ShareLink } from '../parts/fields.js';
import { Card } from '../parts/text.js';
import { useQuery, useTitle } from '../state/hooks.js';
import { hrefOf, type PuzzleAddress } from '../state/router.js';
import { counted, describeRules } from '../words/terms.js';
import { loadPuzzle, TIMEOUT_MS } from './attempts.js';
import { daysInARow, recordSolvedDay, todaysPuzzle } from './progress.js';
import { PuzzleForm } from './puzzle-form.js';
import { Solver } from './solver.js';

const linkTo = (puzzle: PuzzleAddress) => hrefOf({ screen: 'puzzles', puzzle });

export function PuzzleScreen({ route }: { route: { puzzle?: PuzzleAddress } }) {
  // The date is read at each visit only, so that a puzzle in progress stays at midnight.
  const today = useMemo(todaysPuzzle, [route]);
  const address = route.puzzle ?? today;
  const link = linkTo(address);
  const isDaily = link === linkTo(today);
  const { data, refusal } = useQuery(link, ({ signal }) => loadPuzzle(address, signal), {
    timeoutMs: TIMEOUT_MS,
  });
  const [, setSolved] = useState('');
  const days = daysInARow();
  const title = route.puzzle ? 'Puzzle' : 'Today’s puzzle';
  useTitle(title);

  function onSolved() {
    if (isDaily) recordSolvedDay(today.seed);
    setSolved(link);
  }

  return (
    <>
      {data ? (
        <Solver key={link} loaded={data} onSolved={onSolved} />
      ) : (
        <p id="status" role="status">
          {refusal ? 'There is no puzzle at this link' : 'Loading…'}
        </p>
      )}
      <div class="column">
        {data && (
          <Card id="puzzle" title={title} tools={route.puzzle && <a href={hrefOf({ screen: 'puzzles' })}>Today’s</a>}>
            <p class="note">{describeRules(data.start.rules)}</p>
            {isDaily && days > 0 && <p id="streak">Daily puzzles solved: {counted(days, 'day')} in a row.</p>}
            <ShareLink label="A link to this puzzle" href={link} />
          </Card>
        )}
        <PuzzleForm last={address} />
      </div>
    </>
  );
}
