import pg from 'pg';
import type { Watcher } from '../../service/store.js';

/** The trigger in the first migration sends to this channel. */
const CHANNEL = 'inarow_games';
const RECONNECT_MS = 500;
/** A connection that only listens would never notice that the other end has gone. */
const HEARTBEAT_MS = 5000;

/** Keeps a connection listening for changes, and tells the watcher when it may have missed some. */
export class Listener {
  private client: pg.Client | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly config: pg.ClientConfig,
    private readonly watcher: Watcher,
  ) {
    this.connect();
  }

  async close(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    clearTimeout(this.timer);
    await client?.end();
  }

  private connect(): void {
    const client = (this.client = new pg.Client(this.config));
    const startAgain = () => {
      if (this.client !== client) return;
      void this.close();
      this.timer = setTimeout(() => this.connect(), RECONNECT_MS);
    };
    const beat = () => {
      if (this.client !== client) return;
      this.timer = setTimeout(() => void client.query('SELECT 1').then(beat, startAgain), HEARTBEAT_MS);
    };

    client.on('error', startAgain).on('end', startAgain);
    client.on('notification', ({ payload = '' }) => {
      const [id, version] = payload.split(' ');
      this.watcher.changed(id, Number(version));
    });
    client
      .connect()
      .then(() => client.query(`LISTEN ${CHANNEL}`))
      .then(() => {
        this.watcher.lostTrack();
        beat();
      }, startAgain);
  }
}
