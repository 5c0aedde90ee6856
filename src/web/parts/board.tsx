import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Cell } from '../../client/index.js';
import { figureOf, hasStones, isLegal, isSameCell, markAfter, markAt, targetOf, type Scene } from '../model/scene.js';
import { Store } from '../model/store.js';
import { useStore } from '../state/hooks.js';
import { columnLabel, describeVerdict, FOUL_NAMES, nameOfCell, rowLabel } from '../words/board.js';
import { Button, classes } from './button.js';
import { useMoveSound } from './sound.js';

/** Up to this size, cells have room for text and the board needs no coordinates. */
const LARGEST_SMALL_BOARD = 5;
/** From this many rows or columns, a phone's cells are smaller than a fingertip. */
const ZOOM_FROM_SIDE = 12;

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

interface BoardProps {
  scene: Scene;
  isZoomed: boolean;
  /** Whether a move may be made now. */
  isOpen?: boolean;
  /** Whether the player at this screen has lost. */
  isLost?: boolean;
  /** Called for every press, even where no move can be made. With gravity, it gets the cell where a disc would land. */
  onPress?: (cell: Cell) => void;
  /** An overlay that covers the empty board. */
  children?: ComponentChildren;
}

/** The board: an ARIA grid of buttons with a roving tabindex, so one Tab stop and arrow keys within. */
export function Board({ scene, isZoomed, isOpen = false, isLost = false, onPress, children }: BoardProps) {
  const { origin } = scene;
  const { rows, cols } = scene.rules;
  const viewport = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState<Cell | null>(scene.pending);
  /** With gravity, the cell under the pointer or the keyboard's focus, whose column shows where a disc would land. */
  const [aimed, setAimed] = useState<Cell | null>(null);
  const aim = (cell: Cell | null) => scene.rules.gravity && setAimed(cell);
  const takesMove = (cell: Cell) => isOpen && isLegal(scene, targetOf(scene, cell));
  const landing = aimed && takesMove(aimed) ? targetOf(scene, aimed) : null;
  useMoveSound(scene.moves.length + (scene.pending ? 1 : 0), scene.winningLine.length > 0, isLost);
  const onBoard = ({ row, col }: Cell): Cell => ({
    row: Math.max(origin, Math.min(origin + rows - 1, row)),
    col: Math.max(origin, Math.min(origin + cols - 1, col)),
  });
  const tabStop = onBoard(focused ?? { row: origin + ((rows - 1) >> 1), col: origin + ((cols - 1) >> 1) });
  const buttonAt = ({ row, col }: Cell) =>
    viewport.current?.querySelectorAll<HTMLElement>('.cell')[(row - origin) * cols + col - origin];

  function onKeyDown(event: KeyboardEvent, { row, col }: Cell) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttonAt(onBoard({ row: row + step[0], col: col + step[1] }))?.focus();
  }

  // The cell that a zoomed board must keep in view.
  const target = scene.best ?? scene.pending ?? scene.moves.at(-1) ?? tabStop;
  const hasTarget = target !== tabStop;
  useLayoutEffect(() => {
    if (isZoomed && viewport.current) bringIntoView(buttonAt(target), viewport.current);
  }, [isZoomed, hasTarget && target.row, hasTarget && target.col]);

  const numbers = (length: number) => Array.from({ length }, (_, index) => index + origin);
  const size =
    Math.max(rows, cols) <= LARGEST_SMALL_BOARD && !hasStones(scene) && !scene.rules.gravity ? 'small' : 'large';
  const [from, to] = [scene.winningLine.at(0), scene.winningLine.at(-1)];
  return (
    <div id="table">
      <div id="viewport" ref={viewport} class={classes(isZoomed && 'zoomed')} inert={Boolean(children)}>
        <div
          id="frame"
          class={classes(size, hasStones(scene) && 'stones', scene.rules.gravity && 'discs', from && 'won')}
          style={{ '--rows': rows, '--cols': cols }}
        >
          <Labels id="column-labels" labels={numbers(cols).map((col) => columnLabel(scene, col))} />
          <Labels id="row-labels" labels={numbers(rows).map((row) => rowLabel(scene, row))} />
          <div id="surface">
            <div id="board" onPointerLeave={() => aim(null)} role="grid" aria-label="Board" aria-describedby="keys">
              {numbers(rows).map((row) => (
                <div role="row" style={{ '--row': row - origin }}>
                  {numbers(cols).map((col) => {
                    const cell = { row, col };
                    const isTabStop = isSameCell(cell, tabStop);
                    return (
                      <div role="gridcell">
                        <button
                          {...appearanceOf(cell, scene, landing)}
                          type="button"
                          data-cell={`${row} ${col}`}
                          aria-disabled={!takesMove(cell)}
                          tabIndex={isTabStop ? 0 : -1}
                          data-autofocus={(isTabStop && onPress && !children) || undefined}
                          onFocus={({ currentTarget }) => {
                            setFocused(cell);
                            if (currentTarget.matches(':focus-visible')) aim(cell);
                          }}
                          onBlur={() => aim(null)}
                          onPointerEnter={() => aim(cell)}
                          onKeyDown={(event) => onKeyDown(event, cell)}
                          onClick={({ detail }) => {
                            // With gravity, the second click of a double click would be a move too.
                            if (detail < 2 || !scene.rules.gravity) onPress?.(targetOf(scene, cell));
                          }}
                        />
                      </div>
                    );
                  })}
                </div>
              ))}
            </div>
            <svg id="overlay" aria-hidden="true" viewBox={`${origin - 0.5} ${origin - 0.5} ${cols} ${rows}`}>
              {from && to && <line x1={from.col} y1={from.row} x2={to.col} y2={to.row} pathLength={1} />}
            </svg>
          </div>
        </div>
      </div>
      <p id="keys" hidden>
        The arrow keys move between cells.
        {onPress && ` Enter or Space plays ${scene.rules.gravity ? 'in that column' : 'one'}.`}
      </p>
      {children}
    </div>
  );
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>('#board [tabindex="0"]')?.focus({ preventScroll: true });
}

function Labels({ id, labels }: { id: string; labels: string[] }) {
  return (
    <div id={id} class="labels" aria-hidden="true">
      {labels.map((label) => (
        <span>{label}</span>
      ))}
    </div>
  );
}

/** A cell's classes, content and accessible label. */
function appearanceOf(cell: Cell, scene: Scene, landing: Cell | null) {
  const { moves, pending } = scene;
  const isHere = (other: Cell | null | undefined) => isSameCell(cell, other);
  const mark = pending && isHere(pending) ? pending.mark : markAt(scene, cell);
  const vanished = mark ? undefined : moves.slice(-2).find(({ removed }) => isHere(removed));
  const forbidden = mark ? undefined : scene.forbidden.find(isHere);
  const verdict = scene.verdicts.find(isHere);
  const states = [
    isHere(pending ?? moves.at(-1)) && 'last move',
    scene.nextToVanish.some(isHere) && 'vanishes next',
    scene.winningLine.some(isHere) && 'winning line',
    isHere(scene.best) && 'best move',
    forbidden && 'forbidden',
  ].filter((state) => typeof state === 'string');

  const shown = mark ?? vanished?.mark;
  const words = [mark ? figureOf(scene, mark) : 'empty', ...states];
  if (forbidden?.foul) words.push(FOUL_NAMES[forbidden.foul]);
  if (verdict) words.push(describeVerdict(verdict));
  return {
    class: classes('cell', ...states.map((state) => state.replace(' ', '-'))),
    style: states.includes('winning line')
      ? { '--along': scene.winningLine.findIndex(isHere) / scene.winningLine.length }
      : undefined,
    'aria-label': `${nameOfCell(scene, cell)}: ${words.join(', ')}`,
    children: (
      <>
        {shown && <span class={classes('mark', figureOf(scene, shown), vanished && 'vanished')} />}
        {isHere(landing) && <span class={classes('mark', 'ghost', figureOf(scene, markAfter(scene, moves.length)))} />}
        {verdict && <span class={`verdict ${verdict.value}`}>{describeVerdict(verdict)}</span>}
      </>
    ),
  };
}

/** Scrolls only the board, and only if the cell is near an edge, since the next move is likely to be nearby. */
function bringIntoView(cell: Element | undefined, viewport: Element): void {
  if (!cell) return;
  const [inner, outer] = [cell.getBoundingClientRect(), viewport.getBoundingClientRect()];
  const left = inner.x + inner.width / 2 - (outer.x + outer.width / 2);
  const top = inner.y + inner.height / 2 - (outer.y + outer.height / 2);
  const isNearEdge = (offset: number, length: number) => Math.abs(offset) > length / 2 - inner.width * 1.25;
  if (isNearEdge(left, outer.width) || isNearEdge(top, outer.height)) viewport.scrollBy({ left, top });
}

/** The zoom setting is global, since the first click on a board already changes the screen. */
const zoomWanted = new Store(false);

/** Whether the board is zoomed, and the button for that if the board is large enough to need one. */
export function useZoom({ rules }: Pick<Scene, 'rules'>) {
  const isWanted = useStore(zoomWanted);
  const isOffered = Math.max(rules.rows, rules.cols) >= ZOOM_FROM_SIDE;
  const zoomButton = isOffered && (
    <Button id="zoom" aria-pressed={isWanted} onPress={() => zoomWanted.set(!isWanted)}>
      Zoom
    </Button>
  );
  return { isZoomed: isOffered && isWanted, zoomButton };
}
