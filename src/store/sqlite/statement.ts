import type Sqlite from 'better-sqlite3';
import type { Params } from '../database.js';

const PARAM_NAME = /(?<=@)\w+/g;

/**
 * A prepared statement that takes and gives objects, but hands the driver only arrays. The driver
 * would make a string of each name for every call, which costs more than the query does.
 */
export class Statement {
  private readonly prepared: Sqlite.Statement<unknown[], unknown[]>;
  private readonly paramNames: string[];
  private readonly columnNames: string[];
  /** Copies of one object share its layout, and so are quick to make and to read. */
  private readonly blankRow: Record<string, unknown>;

  constructor(connection: Sqlite.Database, sql: string) {
    this.paramNames = sql.match(PARAM_NAME) ?? [];
    this.prepared = connection.prepare(sql.replace(/@\w+/g, '?'));
    const columns = this.prepared.reader ? this.prepared.raw().columns() : [];
    this.columnNames = columns.map(({ name }) => name);
    this.blankRow = Object.fromEntries(this.columnNames.map((name) => [name, null]));
  }

  /** Returns how many rows it changed. */
  run(params: Params): number {
    return this.prepared.run(...this.valuesOf(params)).changes;
  }

  all(params: Params): unknown[] {
    return this.prepared.all(...this.valuesOf(params)).map((row) => this.withNames(row));
  }

  private valuesOf(params: Params): unknown[] {
    return this.paramNames.map((name) => params[name]);
  }

  private withNames(values: unknown[]): Record<string, unknown> {
    const row = { ...this.blankRow };
    for (let column = 0; column < values.length; column++) {
      if (values[column] !== null) row[this.columnNames[column]] = values[column];
    }
    return row;
  }
}
