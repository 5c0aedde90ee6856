import type { ComponentChildren } from 'preact';

interface ButtonProps {
  children: ComponentChildren;
  /** Without it, the button submits its form. */
  onPress?: () => unknown;
  isEnabled?: boolean;
  isPrimary?: boolean;
  /** Exempts the button from the double-click filter, as for stepping through moves. */
  repeats?: boolean;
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
  let last: MouseEvent | undefined;
  const onClick = (click: MouseEvent) => {
    // Detect double taps by time and distance, since not every browser counts them. A key's click has `detail` 0.
    const isDoubleTap =
      last !== undefined &&
      click.detail > 0 &&
      matchMedia('(pointer: coarse)').matches &&
      click.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_TAP.pixels;
    last = click;
    const control = click.target instanceof Element ? click.target.closest('button, a') : null;
    if (!control || control.hasAttribute('data-repeats') || !(click.detail > 1 || isDoubleTap)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener('click', onClick, { capture: true });
}
