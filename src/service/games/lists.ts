import type { GameState } from '../../game/game.js';
import { checkTag } from '../names.js';
import { cursorAfter, pageRequest, type Page, type Paging } from '../paging.js';
import type { Player } from '../players/store.js';
import type { Store } from '../store.js';
import type { Clocks } from './clocks.js';
import type { GameFilter, LobbyFilter } from './store.js';
import { summaryOf } from './view.js';

const LOBBY_MS = 60 * 60 * 1000;

/** Lists of games, newest first. */
export class GameLists {
  constructor(
    private readonly store: Store,
    private readonly clocks: Clocks,
  ) {}

  async ofPlayer(player: Player, filter: GameFilter, paging: Paging) {
    checkTag(filter.tag ?? null);
    const page = pageRequest(paging);
    await this.clocks.settleAllOf(player.id);
    return listOf(await this.store.games.ofPlayer(player.id, filter, page));
  }

  async lobby(filter: LobbyFilter, paging: Paging) {
    return listOf(await this.store.games.inLobby(this.store.now() - LOBBY_MS, pageRequest(paging), filter));
  }

  async challenges(player: Player, paging: Paging) {
    return listOf(await this.store.games.challengesTo(player.id, pageRequest(paging)));
  }

  async inTournament(id: string, filter: Pick<GameFilter, 'finished'>, paging: Paging) {
    return listOf(await this.store.games.inTournament(id, pageRequest(paging), filter));
  }
}

function listOf({ items, next }: Page<GameState>) {
  return { items: items.map(summaryOf), nextCursor: cursorAfter(next) };
}
