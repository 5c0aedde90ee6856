import type pg from 'pg';
import type { Params } from '../database.js';

export interface Query {
  sql: string;
  params: Params;
}

export interface Outcome {
  rows: unknown[];
  /** How many rows it changed. */
  count: number;
}

export type ParserOf = (type: Parameters<pg.Client['getTypeParser']>[0]) => (text: string) => unknown;

interface Column {
  name: string;
  parse: ReturnType<ParserOf>;
}

/** A statement that one connection has prepared. */
export interface Prepared {
  name: string;
  paramNames: string[];
  columns: Column[];
  /** Copies of one object share its layout, and so are quick to make and to read. */
  blankRow: Record<string, unknown>;
}

/**
 * Sends many statements in one packet, and gets their answers in one. They run in order, in one transaction unless
 * they say otherwise, and the first error skips the rest. The driver calls the `handle` methods as answers come.
 */
export class Pipeline implements pg.Submittable {
  /** Those of the statements that have finished, also after an error. */
  readonly outcomes: Outcome[] = [];
  readonly done: Promise<void>;

  private readonly statements: Prepared[] = [];
  private rows: unknown[] = [];
  private resolve!: () => void;
  private reject!: (error: Error) => void;

  constructor(
    private readonly queries: Query[],
    private readonly prepared: Map<string, Prepared>,
    private readonly parserOf: ParserOf,
  ) {
    this.done = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
  }

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    for (const { sql, params } of this.queries) {
      const known = this.prepared.get(sql);
      const statement = known ?? this.prepare(connection, sql);
      this.statements.push(statement);
      const values = statement.paramNames.map((name) => params[name]?.toString() ?? null);
      connection.bind({ statement: statement.name, values }, true);
      // The columns are asked for only once, since their description is longer than a row.
      if (!known) connection.describe({ type: 'P' }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: { name: string; dataTypeID: Parameters<ParserOf>[0] }[] }): void {
    const statement = this.statements[this.outcomes.length];
    statement.columns = fields.map(({ name, dataTypeID }) => ({ name, parse: this.parserOf(dataTypeID) }));
    statement.blankRow = Object.fromEntries(fields.map(({ name }) => [name, null]));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const { columns, blankRow } = this.statements[this.outcomes.length];
    const row = { ...blankRow };
    fields.forEach((text, index) => {
      if (text !== null) row[columns[index].name] = columns[index].parse(text);
    });
    this.rows.push(row);
  }

  /** `text` is such as `UPDATE 1`. */
  handleCommandComplete({ text }: { text: string }): void {
    this.outcomes.push({ rows: this.rows, count: Number(text.slice(text.lastIndexOf(' '))) || 0 });
    this.rows = [];
  }

  handleReadyForQuery(): void {
    this.resolve();
  }

  handleError(error: Error): void {
    this.reject(error);
  }

  /** PostgreSQL numbers its parameters. */
  private prepare(connection: pg.Connection, sql: string): Prepared {
    const paramNames = [...new Set(sql.match(/(?<=@)\w+/g))];
    const text = sql.replace(/@(\w+)/g, (_, name: string) => `$${paramNames.indexOf(name) + 1}`);
    const statement = { name: `inarow_${this.prepared.size}`, paramNames, columns: [], blankRow: {} };
    this.prepared.set(sql, statement);
    connection.parse({ name: statement.name, text, types: [] }, true);
    return statement;
  }
}
