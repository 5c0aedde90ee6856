/* The parts of Swagger UI that this page uses. It has no types of its own. */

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
