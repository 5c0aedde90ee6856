import type { Rules } from '../../client/index.js';
import { classes } from '../parts/button.js';
import { useStore } from '../state/hooks.js';
import { climbs, highestBeaten, TOP_STEP } from '../state/ladder.js';

const STEPS = Array.from({ length: TOP_STEP + 1 }, (_, step) => step);
const ENDS: Partial<Record<number, string>> = { 0: 'Random', [TOP_STEP]: 'Expert' };

interface LadderProps {
  /** Those of the chosen game, since each has its own ladder. Null while they load. */
  rules: Partial<Rules> | null;
  value: number;
  onChange: (step: number) => void;
}

/**
 * Chooses how well the computer plays, and shows how far this browser has climbed. It is a group of radio buttons,
 * since a finger that scrolls over a slider moves it.
 */
export function Ladder({ rules, value, onChange }: LadderProps) {
  useStore(climbs);
  const beaten = rules ? highestBeaten(rules) : -1;
  return (
    <fieldset id="ladder" class="wide" aria-describedby="climbed">
      <legend>Strength</legend>
      <div>
        {STEPS.map((step) => (
          <label class={classes(ENDS[step] && 'end', step <= beaten && 'beaten')}>
            <input type="radio" name="step" value={step} checked={step === value} onChange={() => onChange(step)} />
            {ENDS[step] ?? step}
          </label>
        ))}
      </div>
      <p id="climbed" class="note">
        {describeClimb(beaten)}
      </p>
    </fieldset>
  );
}

function describeClimb(beaten: number): string {
  if (beaten < 0) return 'Win to climb. Each game has its own ladder.';
  if (beaten === TOP_STEP) return 'You have beaten the expert at this game.';
  return `You have beaten ${beaten === 0 ? 'random play' : `strength ${beaten}`} at this game.`;
}
