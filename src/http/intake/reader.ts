import type { Socket } from 'node:net';
import type { Job, Lane } from './lane.js';

/** Room for a usual request, and for no more than 14 of the shortest. */
const SLICE_BYTES = 256;
/** Up to this much is read as soon as it comes. */
const PROMPT_BYTES = 4096;
const BYTES_PER_TURN = 8192;
/** With this many requests unanswered, the rest stays in the network, which makes the client wait. */
const MAX_PIPELINED = 256;
const FEW_PIPELINED = 2;

/** What a reader needs of its connection. */
interface Source {
  readonly socket: Socket;
  readonly address: string;
  /** How many requests are unanswered. */
  readonly length: number;
  /** Whether its address holds so much that no more than a few requests should be parsed ahead. */
  readonly isCrowded: boolean;
  /** Says how many bytes have been received and not yet parsed. */
  holdUnread(bytes: number): void;
}

/**
 * Hands a socket's bytes to Node's HTTP parser a little at a time. Left to itself, the parser turns a whole packet
 * into thousands of requests in one go, and a few dozen connections could stall the server for seconds.
 */
export class Reader {
  private state: 'free' | 'waiting' | 'hasTurn' = 'free';
  private readonly parse: (bytes: Buffer) => void;

  constructor(
    private readonly source: Source,
    private readonly lane: Lane,
  ) {
    // The server's own listener is the way into its parser.
    const { socket } = source;
    this.parse = socket.listeners('data')[0] as Reader['parse'];
    socket.off('data', this.parse).on('data', (chunk: Buffer) => this.take(chunk));
  }

  stop(): void {
    if (this.state === 'waiting') this.lane.withdraw(this.source.address, '', this.takeTurn);
  }

  private take(chunk: Buffer): void {
    const { socket, address } = this.source;
    const parsed = this.parseSome(chunk);
    if (parsed < chunk.length) {
      // The rest comes again when the socket is resumed: by its turn, or by an answer that makes room.
      socket.pause().unshift(chunk.subarray(parsed));
      if (this.state === 'free' && this.hasRoom({ inTurn: true })) {
        this.state = 'waiting';
        this.lane.enter(address, '', this.takeTurn);
      }
    }
    this.source.holdUnread(socket.readableLength);
  }

  /** A short request on its own, which is nearly all traffic, is parsed at once. Anything more needs a turn. */
  private parseSome(chunk: Buffer): number {
    const { state } = this;
    if (state === 'waiting' || (state === 'free' && chunk.length > PROMPT_BYTES)) return 0;
    this.state = 'free';
    let parsed = 0;
    while (parsed < Math.min(chunk.length, BYTES_PER_TURN) && this.hasRoom({ inTurn: state === 'hasTurn' })) {
      this.parse(chunk.length <= SLICE_BYTES ? chunk : chunk.subarray(parsed, parsed + SLICE_BYTES));
      parsed += SLICE_BYTES;
    }
    return parsed;
  }

  private readonly takeTurn: Job = (leave) => {
    this.state = 'hasTurn';
    this.source.socket.resume();
    setImmediate(leave);
  };

  /** Node marks a socket as `_paused` while its client is behind with reading. It then resumes it by itself. */
  private hasRoom({ inTurn }: { inTurn: boolean }): boolean {
    const maxUnanswered = inTurn && !this.source.isCrowded ? MAX_PIPELINED : FEW_PIPELINED;
    const socket = this.source.socket as Socket & { _paused?: boolean };
    return !socket.destroyed && !socket._paused && this.source.length < maxUnanswered;
  }
}
