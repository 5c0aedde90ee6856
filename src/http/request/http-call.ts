import type { Request, Response } from 'express';
import type { Call, Idempotency } from '../../service/ledger/call.js';
import type { Player } from '../../service/players/store.js';
import { fieldError, invalidRequest } from '../../service/refusal.js';
import { clientOf } from '../limits/client.js';
import { routeOf } from '../operations.js';
import { isExcluded, versionsIn } from './conditions.js';

const KEY_LENGTH = { min: 16, max: 128 };

/** Adapts an HTTP request to the `Call` that the services take. */
export class HttpCall implements Call {
  readonly player: Player | null;
  readonly ifVersion: number[] | null;
  readonly idempotency: Idempotency | null;
  readonly arrivedAt: number;

  private leaving: AbortSignal | undefined;

  constructor(
    private readonly request: Request,
    private readonly response: Response,
    { isRepeatable }: { isRepeatable: boolean },
  ) {
    const { 'if-match': ifMatch, 'idempotency-key': key } = request.headers;
    this.player = request.user;
    this.arrivedAt = request.arrivedAt;
    this.ifVersion = ifMatch === undefined ? null : versionsIn(ifMatch);
    this.idempotency =
      isRepeatable && typeof key === 'string' ? { key: readKey(key), request: canonicalForm(request) } : null;
  }

  excludes(version: number): boolean {
    return isExcluded(this.request, version);
  }

  get client(): string {
    return clientOf(this.request).id;
  }

  get sharedAddress(): string | null {
    return clientOf(this.request).sharedAddress;
  }

  /** Aborts when the client disconnects. A call with an idempotency key runs on, so that its retry finds the answer. */
  get signal(): AbortSignal | null {
    return this.idempotency ? null : (this.leaving ??= this.watchClient());
  }

  private watchClient(): AbortSignal {
    if (this.request.socket.destroyed) return AbortSignal.abort();
    const controller = new AbortController();
    this.response.once('close', () => controller.abort());
    return controller.signal;
  }
}

function readKey(header: string): string {
  const key = /^"(.*)"$/.exec(header)?.[1] ?? header;
  if (key.length >= KEY_LENGTH.min && key.length <= KEY_LENGTH.max) return key;
  throw invalidRequest(
    fieldError('Idempotency-Key', `must have ${KEY_LENGTH.min} to ${KEY_LENGTH.max} characters, such as a random UUID`),
  );
}

/** A request in canonical form, in which the order of its fields and their encoding make no difference. */
function canonicalForm(request: Request): string {
  const sorted = (_name: string, value: unknown) =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
      : value;
  return JSON.stringify([routeOf(request), request.params, request.query, request.body], sorted);
}
