import type { ComponentChildren } from 'preact';

interface ButtonProps {
  children: ComponentChildren;
  /** Without it, the button submits its form. */
  onPress?: () => unknown;
  isEnabled?: boolean;
  isPrimary?: boolean;
  /** Quick clicks are each meant, as on a button that steps through moves. */
  repeats?: boolean;
  id?: string;
  class?: string;
  'aria-label'?: string;
  'aria-pressed'?: boolean;
}

/** It is never `disabled`, which would throw the keyboard's focus off a button that was just pressed. */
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

/** The second half of a double click would repeat the first, or land on whatever that has put under the pointer. */
export function ignoreDoubleClicks(): void {
  let last: MouseEvent | undefined;
  const onClick = (click: MouseEvent) => {
    // Not every browser counts taps. A key's click has no count, and no place.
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
