import type { Watcher } from '../service/store.js';

/** Values for the `@names` in a statement. */
export type Params = Record<string, string | number | null>;

export interface Step {
  sql: string;
  params: Params;
  /** If it changes no row, the whole write is a conflict. */
  mustChange?: boolean;
}

/** What `SqlStore` needs of SQLite and of PostgreSQL. The SQL it sends suits both. */
export interface Database {
  /** The time in milliseconds since 1970, on which all the servers of this database agree. */
  now(): number;
  read<Row>(sql: string, params?: Params): Promise<Row[]>;
  /**
   * Commits all the steps durably, or none, and tells how many rows each changed.
   * Null is a conflict: `mustChange` or a foreign key failed.
   */
  write(steps: Step[]): Promise<number[] | null>;
  watch(watcher: Watcher): void;
  close(): Promise<void>;
}
