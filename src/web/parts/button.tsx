import type { ComponentChildren } from 'preact';

interface ButtonProps {
  children: ComponentChildren;
  /** Without it, the button submits its form. */
  onPress?: () => unknown;
  isEnabled?: boolean;
  isPrimary?: boolean;
  /** Which quick clicks count: all, as for stepping through moves, or all but the second of a double click. */
  repeats?: 'always' | 'inRuns';
  id?: string;
  class?: string;
  'aria-label'?: string;
  'aria-pressed'?: boolean;
}

/** A button that uses `aria-disabled`, since `disabled` would drop the keyboard focus just after a press. */
export function Button({ onPress, isEnabled = true, isPrimary, repeats, class: extra, ...rest }: ButtonProps) {
  return (
    <button
      {...rest}
      type={onPress ? 'button' : 'submit'}
      class={classes('button', isPrimary && 'primary', extra)}
      aria-disabled={!isEnabled}
      data-repeats={repeats}
      onClick={(event) => (isEnabled ? onPress?.() : event.preventDefault())}
    />
  );
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}

const DOUBLE_TAP = { ms: 350, pixels: 12 };

/** Swallows the second click of a double click, which would repeat the action or hit whatever has appeared. */
export function ignoreDoubleClicks(): void {
  let last: { click: MouseEvent; cell: string | undefined } | undefined;
  let run = 0;
  const onClick = (click: MouseEvent) => {
    // A key's click has `detail` 0.
    if (click.detail === 0) return;
    const control = click.target instanceof Element ? click.target.closest<HTMLElement>('button, a') : null;
    const { cell, repeats } = control?.dataset ?? {};
    const isNextCell = cell !== undefined && last?.cell !== undefined && cell !== last.cell;
    run = !isNextCell && (click.detail > 1 || isDoubleTap(click, last?.click)) ? run + 1 : 1;
    last = { click, cell };
    if (!control || run === 1 || repeats === 'always' || (repeats === 'inRuns' && run > 2)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
}

/** Detects double taps by time and distance, since not every browser counts them. */
function isDoubleTap(click: MouseEvent, last: MouseEvent | undefined): boolean {
  return (
    last !== undefined &&
    matchMedia('(pointer: coarse)').matches &&
    click.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_TAP.pixels
  );
}
