import { useEffect, useRef } from 'preact/hooks';
import { useStore } from '../state/hooks.js';
import { loadStored, saveStored, sharedStore } from '../state/storage.js';
import { Button } from './button.js';

const VOLUME = 0.08;
const MOVE = { hertz: [330], seconds: 0.07 };
const WIN = { hertz: [523, 659, 784], seconds: 0.25 };
const LOSS = { hertz: [392, 330, 262], seconds: 0.25 };
const SECONDS_BETWEEN_NOTES = 0.09;

const isSoundOn = sharedStore('sound', () => loadStored('sound') !== false);

let audio: AudioContext | undefined;

/** Makes a sound when a board gains a move: a tap, or three notes with a winning line, which fall for its loser. */
export function useMoveSound(moves: number, hasLine: boolean, isLost: boolean): void {
  const last = useRef({ moves, hasLine });
  useEffect(() => {
    if (hasLine && !last.current.hasLine) play(isLost ? LOSS : WIN);
    else if (moves > last.current.moves) play(MOVE);
    last.current = { moves, hasLine };
  }, [moves, hasLine]);
}

function play({ hertz, seconds }: typeof MOVE): void {
  // Before the first click or key, a browser would hold the sounds back and then play them all.
  if (!isSoundOn.value || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of hertz.entries()) {
    const start = audio.currentTime + index * SECONDS_BETWEEN_NOTES;
    const [tone, volume] = [new OscillatorNode(audio, { type: 'triangle', frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

export function SoundSwitch() {
  const isOn = useStore(isSoundOn);
  function toggle() {
    isSoundOn.set(!isOn);
    saveStored('sound', !isOn);
    play(MOVE);
  }
  return (
    <Button id="sound" aria-label="Sound" aria-pressed={isOn} repeats="always" onPress={toggle}>
      <svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
        <path d={`M2 8h3l4-4v12l-4-4H2z${isOn ? 'M13 7.5q1.5 2.5 0 5M16 5q3.5 5 0 10' : 'M13 7.5l5 5m0-5l-5 5'}`} />
      </svg>
    </Button>
  );
}
