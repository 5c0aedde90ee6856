/* What this page's plugins share: the types of Swagger UI, which has none of its own, and the server. */

/** Swagger UI keeps the spec in Immutable.js collections. */
export interface ImmutableMap<Value = unknown> {
  size: number;
  get(name: string): Value | undefined;
  set(name: string, value: unknown): ImmutableMap<Value>;
  filter(test: (value: Value) => boolean): ImmutableMap<Value>;
  some(test: (value: Value) => boolean): boolean;
}

/** What Swagger UI passes to a plugin. */
export interface System {
  React: {
    Fragment: unknown;
    createElement: (component: unknown, props: object | null, ...children: unknown[]) => unknown;
    useEffect(effect: () => void, dependencies: unknown[]): void;
    useSyncExternalStore<Value>(subscribe: (listener: () => void) => () => void, read: () => Value): Value;
  };
}

/** The server's own address, with any path prefix that a proxy gives it. */
export const ROOT = new URL('..', location.href).href.replace(/\/$/, '');

/** A call of this page's own. It gives null if it fails, so as not to spoil the one that the user has made. */
export async function read<Body>(path: string, headers?: HeadersInit): Promise<Body | null> {
  const response = await fetch(ROOT + path, { headers }).catch(() => null);
  return response?.ok ? (response.json() as Promise<Body>) : null;
}
