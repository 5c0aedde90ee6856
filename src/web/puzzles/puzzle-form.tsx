import { useState } from 'preact/hooks';
import type { VariantName } from '../../client/index.js';
import { randomKey } from '../model/retry.js';
import { Button } from '../parts/button.js';
import { Form, Select } from '../parts/fields.js';
import { Card } from '../parts/text.js';
import { go, type PuzzleAddress } from '../state/router.js';
import { counted, VARIANT_NAMES } from '../words/terms.js';

/** The longest `winIn` that the API promises for each board. */
export const LONGEST: Record<VariantName, number> = {
  classic: 3,
  vanishing: 3,
  infinite: 3,
  gomoku8: 5,
  gomoku: 7,
  standard: 7,
  renju: 7,
  caro: 7,
  connect4: 7,
};

export function goToNewPuzzle(variant: VariantName, winIn: number): void {
  go({ screen: 'puzzles', puzzle: { variant, winIn, seed: randomKey().slice(0, 8) } });
}

export function PuzzleForm({ last }: { last: PuzzleAddress }) {
  const [variant, setVariant] = useState(Object.hasOwn(LONGEST, last.variant) ? last.variant : 'gomoku');
  const [wanted, setWanted] = useState(String(last.winIn));
  const lengths = Array.from({ length: LONGEST[variant] }, (_, index) => index + 1);
  const winIn = lengths.find((length) => String(length) === wanted) ?? LONGEST[variant];
  const options = lengths.map((length): [string, string] => [String(length), counted(length, 'move')]);
  return (
    <Card title="Another puzzle">
      <Form id="another" onSubmit={() => goToNewPuzzle(variant, winIn)}>
        <Select label="Game" options={VARIANT_NAMES} value={variant} onChange={setVariant} isWide />
        <Select label="Win in" options={options} value={String(winIn)} onChange={setWanted} isWide />
        <Button class="wide" isPrimary>
          New puzzle
        </Button>
      </Form>
    </Card>
  );
}
