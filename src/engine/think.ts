import type { Position } from '../rules/position.js';
import { methodFor, search } from './methods.js';
import { withQuickestEnd } from './quickest.js';
import { Budget, shareOf, type Limits } from './search/budget.js';
import type { RootOptions } from './search/deepening.js';
import type { SeededRandom } from './seeded-random.js';
import { bestFirst, type Analysis, type Verdict } from './verdict.js';

/** A short search comes first, to find quick wins and the moves worth proving. Fractions are shares of the budget. */
const FIRST_SEARCH = { beforeProof: 0.15, inAnalysis: 0.04, mostMs: 50, nodesForMove: 64 };
/** The forcing search stops at this share of the budget. */
const FORCING_SHARE = 0.4;
/** A quiet move is a threat that is not a four: see `threats/wasm/forcing.ts`. */
const MOST_QUIET_MOVES = 8;
/** Proof-number search stops at this share of the budget, and alpha-beta gets the rest. */
const PROOF_SHARE = 0.8;

/** The engine at full strength where no solver has an answer. After a proof, it looks for the quickest end. */
export function think(position: Position, limits: Limits, random: SeededRandom, options: RootOptions = {}): Analysis {
  const budget = new Budget(limits);
  const analysis = findValue(position, budget, random, options);
  const { value } = analysis.moves[0];
  const forcing = methodFor('forcing', position.rules);
  if (!forcing || (value !== 'win' && value !== 'loss')) return analysis;
  budget.nodes = analysis.nodes;
  budget.allow(1);
  const moves = withQuickestEnd(position, analysis.moves, forcing.start(position, budget, random), budget);
  return { ...analysis, moves, nodes: budget.nodes };
}

/** A short search, the forcing search, a proof where few spans are open, and then the long search. */
function findValue(position: Position, budget: Budget, random: SeededRandom, options: RootOptions): Analysis {
  const proofs = methodFor('prover', position.rules)?.start(position, budget);
  const forcing = methodFor('forcing', position.rules);
  if (!proofs && !forcing) return search(position, budget.rest(), random, options);

  const isAnalysis = Boolean(options.alternatives);
  const short = shareOf(budget.rest(), proofs ? FIRST_SEARCH.beforeProof : FIRST_SEARCH.inAnalysis);
  short.ms &&= Math.min(short.ms, FIRST_SEARCH.mostMs);
  const shortest = { nodes: FIRST_SEARCH.nodesForMove, stop: budget.limits.stop };
  const first = search(position, proofs || isAnalysis ? short : shortest, random, options);
  if (first.moves[0].value !== 'unknown') return first;
  budget.nodes = first.nodes;
  let known = first.moves.filter(({ value }) => value !== 'unknown');

  if (forcing) {
    budget.allow(FORCING_SHARE);
    // When playing, look only for wins by fours: the long search makes better use of the time that others take.
    const win = forcing.start(position, budget, random).findForcedWin(isAnalysis ? MOST_QUIET_MOVES : 0);
    if (win) return { moves: [win, ...known], depth: first.depth, nodes: budget.nodes };
  }

  if (proofs) {
    budget.allow(PROOF_SHARE);
    const { isValueKnown, proven } = proofs.verdicts(first.moves.filter(({ value }) => value === 'unknown'));
    const isNew = ({ cell, value }: Verdict) => value === 'loss' && !proven.some((each) => each.cell === cell);
    known = bestFirst([...proven, ...first.moves.filter(isNew)]);
    if (isValueKnown) return { moves: known, depth: first.depth, nodes: budget.nodes };
  }

  const last = search(position, budget.rest(), random, { ...options, known });
  return { ...last, nodes: budget.nodes + last.nodes };
}
