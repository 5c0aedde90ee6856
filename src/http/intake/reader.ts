import type { Socket } from 'node:net';
import type { Job, Lane } from './lane.js';

/** Room for a usual request, and for no more than 14 of the shortest. */
const SLICE_BYTES = 256;
/** Up to this much is read as soon as it comes. */
const PROMPT_BYTES = 4096;
const BYTES_PER_TURN = 8192;
/** With this many requests unanswered, the rest stays in the network, which makes the client wait. */
const MAX_PIPELINED = 256;

/** What a reader needs of its connection. */
interface Source {
  readonly socket: Socket;
  readonly address: string;
  /** How many requests are unanswered. */
  readonly length: number;
  /** Says how many bytes have been received and not yet parsed. */
  holdUnread(bytes: number): void;
}

/**
 * Hands a socket's bytes to Node's HTTP parser a little at a time. Left to itself, the parser turns a whole packet
 * into thousands of requests in one go, and a few dozen connections could stall the server for seconds.
 */
export class Reader {
  private isInLane = false;

  constructor(
    private readonly source: Source,
    private readonly lane: Lane,
  ) {
    // With this listener a socket no longer flows. The parser gets just what `read` takes from it.
    source.socket.on('readable', this.read).on('drain', this.read);
  }

  /** A short request on its own, which is nearly all traffic, is read at once. Anything more waits for its turn. */
  readonly read = (): void => {
    const isShort = this.source.socket.readableLength <= PROMPT_BYTES;
    if (!this.isInLane) this.readSlices(isShort ? PROMPT_BYTES : 0, 1);
    this.source.holdUnread(this.source.socket.readableLength);
  };

  stop(): void {
    if (this.isInLane) this.lane.withdraw(this.source.address, '', this.takeTurn);
  }

  private readonly takeTurn: Job = (leave) => {
    setImmediate(() => {
      leave();
      this.isInLane = false;
      this.readSlices(BYTES_PER_TURN, MAX_PIPELINED);
      this.source.holdUnread(this.source.socket.readableLength);
    });
  };

  private readSlices(allowance: number, maxUnanswered: number): void {
    const { source } = this;
    for (let left = allowance; this.mayRead(); left -= SLICE_BYTES) {
      const bytes = Math.min(source.socket.readableLength, SLICE_BYTES);
      if (bytes > 0 && (left <= 0 || source.length > maxUnanswered)) {
        this.isInLane = true;
        this.lane.enter(source.address, '', this.takeTurn);
        return;
      }
      // Asking an empty socket is what makes it fetch more, or report its end.
      if (source.socket.read(bytes || undefined) === null) return;
    }
  }

  /** Node marks a socket as `_paused` while its client is behind with reading, and must get no bytes until `drain`. */
  private mayRead(): boolean {
    const socket = this.source.socket as Socket & { _paused?: boolean };
    return !socket.destroyed && !socket._paused && this.source.length < MAX_PIPELINED;
  }
}
