import type pg from 'pg';
import type { Watcher } from '../../service/store.js';
import type { Connector } from './connector.js';

/** The triggers in the migrations send to this channel. */
const CHANNEL = 'inarow_games';
const RECONNECT_MS = 500;
/** A connection that only listens would never notice that the other end has gone. */
const HEARTBEAT_MS = 5000;

/** Keeps a connection listening for changes, and tells the watcher when it may have missed some. */
export class Listener {
  private client: pg.Client | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly connector: Connector,
    private readonly watcher: Watcher,
  ) {
    void this.listen();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.client?.end();
  }

  private async listen(): Promise<void> {
    try {
      const client = await this.connector.connect();
      if (this.isClosed) await client.end();
      else await this.listenUntilLost((this.client = client));
    } catch {
      // An outage is logged by the requests that it fails. The listener only has to reconnect.
    }
    clearTimeout(this.timer);
    void this.client?.end();
    this.client = undefined;
    if (!this.isClosed) this.timer = setTimeout(() => void this.listen(), RECONNECT_MS);
  }

  private listenUntilLost(client: pg.Client): Promise<void> {
    return new Promise((resolve, reject) => {
      const beat = () => {
        if (this.isClosed) return;
        this.timer = setTimeout(() => void client.query('SELECT 1').then(beat, reject), HEARTBEAT_MS);
      };
      client.on('error', reject).on('end', resolve);
      client.on('notification', ({ payload = '' }) => notify(this.watcher, payload));
      client.query(`LISTEN ${CHANNEL}`).then(() => {
        this.watcher.missedChanges();
        beat();
      }, reject);
    });
  }
}

/** Parses a notification from the triggers: `token ID`, `tournament ID`, or a game's id, version and players. */
function notify(watcher: Watcher, payload: string): void {
  const [subject, detail, ...playerIds] = payload.split(' ');
  if (subject === 'token') watcher.tokenRevoked(detail);
  else if (subject === 'tournament') watcher.tournamentChanged(detail);
  else watcher.gameChanged(subject, Number(detail), playerIds);
}
