import { SWAP2_STONES } from '../rules/swap2.js';
import { VARIANTS } from '../rules/variants.js';
import { chooseGame } from './collection.js';
import { passAt, readMoveText, scoreAt, type Score, type Turn } from './move-text.js';
import {
  checkSize,
  InvalidRecord,
  lineAt,
  matchAt,
  resultFrom,
  type Colour,
  type RecordedMove,
  type Transcript,
} from './record.js';

/*
 * PlayOK's format: tags such as `[Result "1-0"]`, then `1. h8 i9 2. g7 white 3. -- h9`. The turns alternate between
 * the two seats, and tags and results speak of seats, whichever colour swap2 gave them.
 */

const TAG = /\s*(\[(\w+)\s+"([^\r\n]*?)"\s*\])/y;
/** PlayOK writes about a dozen. */
const MOST_TAGS = 100;
/** Finds where the next game starts: at a tag that follows anything but another tag. */
const NEXT_GAME = /[^\s\]]\s+(?=\[\w+\s+")/g;
/** `GameType` is the number of PlayOK's gomoku, then the side of the board. */
const GOMOKU = /^61(?:,(\d+))?(?:,|$)/;

interface Tag {
  value: string;
  source: () => string;
}

/** Detects PlayOK by its tags or, if those were not copied, by a swap2 choice. */
export function isPlayOk(text: string): boolean {
  return /^\s*(?:\[\w+\s+"|1\.[^]{0,60}\b(?:black|white)\b)/i.test(text);
}

export function readPlayOk(text: string, game?: number): Transcript {
  const { start, end } = chooseGame(text, NEXT_GAME, game);
  const { tags, movesAt } = readTags(text, start);
  const { turns, score: closingScore } = readMoveText(text.slice(movesAt, end));
  const { moves, opener } = followSwap2(turns);
  const score = agreedScore(closingScore, tags.get('result'));
  const winner = { won: opener, lost: otherColour(opener), drawn: null };
  return {
    moves,
    rowsFrom: 'bottom',
    ...readGameType(tags.get('gametype')),
    result: score ? resultFrom(winner[score], tags.get('termination')?.value) : undefined,
  };
}

function readTags(text: string, start: number): { tags: Map<string, Tag>; movesAt: number } {
  const tags = new Map<string, Tag>();
  let index = start;
  for (let count = 0, match; count < MOST_TAGS && (match = matchAt(TAG, text, index)); count++) {
    const [whole, tag, name, value] = match;
    index += whole.length;
    const tagAt = index - tag.length;
    tags.set(name.toLowerCase(), { value: value.trim(), source: () => lineAt(text, tagAt) });
  }
  const broken = matchAt(/\s*(?=\[)/y, text, index);
  if (!broken) return { tags, movesAt: index };
  const source = lineAt(text, index + broken[0].length);
  throw new InvalidRecord(`${source} must be one of at most ${MOST_TAGS} tags such as [Result "1-0"].`);
}

function readGameType(tag: Tag | undefined): Pick<Transcript, 'size' | 'rules' | 'unknownRules'> {
  const { rules } = VARIANTS.standard;
  if (!tag) return { rules };
  const match = GOMOKU.exec(tag.value);
  if (!match) return { unknownRules: tag.source() };
  const side = Number(match.at(1) ?? rules.rows);
  return { rules, size: checkSize({ rows: side, cols: side }, tag.source) };
}

function agreedScore(closing: Score | null, tag: Tag | undefined): Score | null {
  const tagged = tag && scoreAt(tag.value)?.score;
  if (!tagged || !closing || tagged === closing) return tagged ?? closing;
  throw new InvalidRecord(`${tag.source()} differs from the result after the moves; correct one of the two.`);
}

/** Separates the moves from the swap2 choices, and finds which colour the opener ended up with. */
function followSwap2(turns: Turn[]): { moves: RecordedMove[]; opener: Colour } {
  const moves: RecordedMove[] = [];
  let opener: Colour | null = null;
  for (const [index, turn] of turns.entries()) {
    const isTimeToChoose = moves.length === SWAP2_STONES.opening || moves.length === SWAP2_STONES.extended;
    if (turn.kind === 'move') {
      moves.push(turn.move);
    } else if (turn.kind === 'blank') {
      // A game can end while a choice is due, so a blank may also be the last turn.
      const isWaiting = opener === null && index === turns.length - 1;
      const isBesideChoice = [turns[index - 1], turns[index + 1]].some(isChoice);
      if (!isTimeToChoose || !(isBesideChoice || isWaiting)) throw passAt(turn.source());
    } else if (isTimeToChoose && opener === null) {
      opener = moves.length === SWAP2_STONES.opening ? otherColour(turn.kind) : turn.kind;
    } else {
      throw new InvalidRecord(
        `${turn.source()} takes a colour, which swap2 allows once, after 3 or 5 moves; remove it.`,
      );
    }
  }
  return { moves, opener: opener ?? 'black' };
}

function isChoice(turn: Turn | undefined): boolean {
  return turn?.kind === 'black' || turn?.kind === 'white';
}

function otherColour(colour: Colour): Colour {
  return colour === 'black' ? 'white' : 'black';
}
