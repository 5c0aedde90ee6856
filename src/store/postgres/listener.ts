import type pg from 'pg';
import type { Watcher } from '../../service/store.js';
import { tellWatcher } from '../notices.js';
import { queryInTime, type Connector } from './connector.js';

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
      // Requests report an outage. This only has to outlast it.
    }
    clearTimeout(this.timer);
    this.client?.connection.stream.destroy();
    this.client = undefined;
    if (!this.isClosed) this.timer = setTimeout(() => void this.listen(), RECONNECT_MS);
  }

  private listenUntilLost(client: pg.Client): Promise<void> {
    return new Promise((resolve, reject) => {
      const beat = () => {
        if (this.isClosed) return;
        this.timer = setTimeout(() => void queryInTime(client, 'SELECT 1').then(beat, reject), HEARTBEAT_MS);
      };
      client.on('error', reject).on('end', resolve);
      client.on('notification', ({ payload = '' }) => tellWatcher(this.watcher, payload));
      queryInTime(client, `LISTEN ${CHANNEL}`).then(() => {
        this.watcher.lostTrack();
        beat();
      }, reject);
    });
  }
}
