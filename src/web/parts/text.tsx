import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import type { Figure } from '../model/scene.js';
import { hrefOf } from '../state/router.js';
import { playerName } from '../words/game.js';
import { classes } from './button.js';

/** Renders text so that CSS can truncate the names marked by `isolated`, and the rest still shows. */
export function Sentence({ text }: { text: string }) {
  const parts = text.split(/[\u2068\u2069]/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <bdi class="name">{part}</bdi> : part))}</>;
}

/**
 * Says why an action did nothing, and scrolls into view to say it. It is rendered even when empty, since screen readers
 * miss an alert that is inserted with its text.
 */
export function Notice({ text, id }: { text: string; id?: string }) {
  const box = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (text) box.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  return (
    <p id={id} ref={box} class="notice wide" role="alert">
      <Sentence text={text} />
    </p>
  );
}

export function MarkIcon({ figure }: { figure: Figure | 'undecided' }) {
  return <span class={`mark icon ${figure}`} role="img" aria-label={figure} />;
}

export function PlayerLink({ player }: { player: { id: string; name: string | null } }) {
  const name = <bdi>{playerName(player)}</bdi>;
  return player.name === null ? name : <a href={hrefOf({ screen: 'player', id: player.id })}>{name}</a>;
}

interface CardProps {
  title: ComponentChildren;
  /** Controls beside the title, where they stay put however long the content is. */
  tools?: ComponentChildren;
  children: ComponentChildren;
  id?: string;
  class?: string;
}

export function Card({ title, tools, children, id, class: extra }: CardProps) {
  const titleId = useId();
  return (
    <section id={id} class={classes('card', extra)} aria-labelledby={titleId}>
      <div class="card-top">
        <h2 id={titleId}>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}
