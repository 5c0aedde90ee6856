import type { ImmutableMap, System } from './swagger-ui.js';

/* Fills the id of the last game or tournament that was answered into every call that needs one. */

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Ids are kept in session storage, by their path: a reload keeps them, and another window has its own. */
export function rememberId(answer: unknown): void {
  const { id, board, standings } = Object(answer) as { id?: string; board?: unknown; standings?: unknown };
  if (id === undefined || !(board ?? standings)) return;
  sessionStorage.setItem(board ? '/v1/games/' : '/v1/tournaments/', id);
  for (const listener of listeners) listener();
}

interface ParameterRowProps {
  pathMethod: [path: string, method: string];
  rawParam: ImmutableMap;
  onChange(parameter: ImmutableMap, value: string): void;
}

export const fillLastIds = {
  wrapComponents: {
    parameterRow:
      (original: unknown, { React }: System) =>
      (props: ParameterRowProps) => {
        const [prefix] = props.pathMethod[0].split('{id}');
        const isId = props.rawParam.get('name') === 'id';
        const id = React.useSyncExternalStore(subscribe, () => (isId ? sessionStorage.getItem(prefix) : null));
        React.useEffect(() => {
          if (id !== null) props.onChange(props.rawParam, id);
        }, [id]);
        return React.createElement(original, props);
      },
  },
};
