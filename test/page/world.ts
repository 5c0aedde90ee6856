import { InarowError } from '../../src/client/error.js';

/* A small server and the network to it, in which a test decides what arrives, when, and how often. */

const SIDE = 5;

function refusal(status, code) {
  return new InarowError(new Response(null, { status }), { code, detail: code });
}

/** One online game that nobody wins. The page plays `*`. It keeps the real server's promises on versions and keys. */
export class Server {
  /** Every state that the game has had, also those that a restore took away. */
  history = [];
  /** The key of each change that was made for the page. */
  applied = [];
  onChange = () => {};
  private receipts = new Map();

  constructor(isTimed) {
    const clock = { moveSeconds: isTimed ? 10 : null, deadline: isTimed ? 'soon' : null, timeLeft: null };
    const settings = {
      id: 'game',
      opponent: 'online',
      status: 'C',
      first: '*',
      origin: 1,
      openingRule: null,
      taken: [],
    };
    this.game = { ...settings, ...clock, version: 0, offer: null, nextToVanish: [] };
    this.commit({ moves: [] });
    this.backUp();
  }

  commit({ moves = this.game.moves, offer = null }) {
    const isSameBoard = moves === this.game.moves;
    const markAt = (row, col) => moves.find((move) => move.row === row && move.col === col)?.mark ?? '.';
    const line = Array.from({ length: SIDE }, (_, index) => index + 1);
    const board = line.map((row) => line.map((col) => markAt(row, col)).join(''));
    const turn = moves.length % 2 === 0 ? '*' : '#';
    const version = this.game.version + 1;
    this.game = { ...this.game, moves, offer, board, turn, version, updatedAt: `time ${this.history.length}` };
    if (!isSameBoard) this.sameBoardSince = version;
    this.history.push(this.game);
    this.onChange();
  }

  place(cell) {
    this.commit({ moves: [...this.game.moves, { ...cell, mark: this.game.turn, removed: null }] });
  }

  /** Answers a change from the page, or throws its refusal. */
  change(kind, cell, { idempotencyKey, ifVersion }) {
    if (this.receipts.has(idempotencyKey)) return this.receipts.get(idempotencyKey);
    const { version, turn, moves, board } = this.game;
    const oldest = kind === 'move' ? this.sameBoardSince : version;
    if (ifVersion < oldest || ifVersion > version) throw refusal(412, 'version-mismatch');
    if (kind === 'move' && turn !== '*') throw refusal(409, 'not-your-turn');
    if (kind === 'move' && board[cell.row - 1][cell.col - 1] !== '.') throw refusal(409, 'cell-occupied');

    if (kind === 'move') this.place(cell);
    else if (kind === 'undo') this.commit({ moves: moves.slice(0, -1) });
    else this.commit({ offer: { kind, by: '*' } });
    this.applied.push(idempotencyKey);
    this.receipts.set(idempotencyKey, this.game);
    return this.game;
  }

  backUp() {
    const { game, sameBoardSince } = this;
    this.backup = { game, sameBoardSince, receipts: new Map(this.receipts), applied: [...this.applied] };
  }

  restore() {
    const { receipts, applied } = this.backup;
    Object.assign(this, this.backup, { receipts: new Map(receipts), applied: [...applied] });
  }
}

/** Requests, answers and events all wait in `packets` until the test delivers, breaks or loses them. */
export class Network {
  packets = [];
  streams = new Set();

  constructor(private server) {
    server.onChange = () => this.streams.forEach((stream) => this.sendEvent(stream));
  }

  /** The part of the typed client that a live game uses. */
  client = {
    getGame: (_id, options) => this.call(() => this.server.game, options),
    move: (_id, cell, options) => this.call(() => this.server.change('move', cell, options), options),
    undo: (_id, options) => this.call(() => this.server.change('undo', null, options), options),
    draw: (_id, options) => this.call(() => this.server.change('draw', null, options), options),
    follow: (_id, listeners) => {
      const stream = { listeners, isStopped: false };
      const open = () => stream.isStopped || (this.streams.add(stream) && this.sendEvent(stream));
      this.packets.push({ deliver: open, fail: () => this.close(stream) });
      return () => {
        stream.isStopped = true;
        this.streams.delete(stream);
      };
    },
  };

  /** With `isSilent`, the page is not told. The stream never comes back by itself, which is the hardest case. */
  close(stream, isSilent = false) {
    this.streams.delete(stream);
    if (!isSilent && !stream.isStopped) stream.listeners.onConnection(false);
  }

  private sendEvent(stream) {
    const { game } = this.server;
    this.packets.push({
      deliver: () => stream.isStopped || stream.listeners.onGame(structuredClone(game)),
      fail: () => this.close(stream),
    });
  }

  /** A request that the page has given up on may still reach the server. */
  private call(serve, { signal }) {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new TypeError('The connection failed'));
      signal.addEventListener('abort', fail);
      const deliver = () => {
        try {
          const answer = structuredClone(serve());
          this.packets.push({ deliver: () => resolve(answer), fail });
        } catch (error) {
          this.packets.push({ deliver: () => reject(error), fail });
        }
      };
      this.packets.push({ deliver, fail });
    });
  }
}

export function emptyCells({ board }) {
  return board.flatMap((cells, row) =>
    [...cells].flatMap((cell, col) => (cell === '.' ? [{ row: row + 1, col: col + 1 }] : [])),
  );
}
