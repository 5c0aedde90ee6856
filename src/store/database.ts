import type { Watcher } from '../service/store.js';

/** Values for the `@names` in a statement. */
export type Params = Record<string, string | number | null>;

export interface Step {
  sql: string;
  params: Params;
  /** If true and the statement changes no row, the whole write fails as a conflict. */
  mustChange?: boolean;
}

/** What `SqlStore` needs of SQLite and of PostgreSQL. The SQL it sends suits both. */
export interface Database {
  readonly hasOneServer: boolean;
  /** The time in milliseconds since 1970, on which all the servers of this database agree. */
  now(): number;
  read<Row>(sql: string, params?: Params): Promise<Row[]>;
  /**
   * Commits all the steps durably, or none, and returns how many rows each changed.
   * Returns null for a conflict: `mustChange` or a foreign key failed.
   */
  write(steps: Step[]): Promise<number[] | null>;
  watch(watcher: Watcher): void;
  close(): Promise<void>;
}
