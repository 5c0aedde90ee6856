import { standingsOf } from '../competition/standings.js';
import { MOST_ENTRANTS, start, type TournamentState } from '../competition/tournament.js';
import type { Terms } from '../game/game.js';
import type { CellIndex } from '../rules/board.js';
import type { Call } from './call.js';
import { playOpening, toPoint, type RequestedMove } from './coordinates.js';
import type { Feed } from './feed.js';
import { couldBeId, newId } from './ids.js';
import type { Player, StoredTournament } from './model.js';
import { checkName } from './names.js';
import { OneAtATime } from './one-at-a-time.js';
import { advance } from './pairings.js';
import { cursorAfter, pageRequest, type Paging } from './paging.js';
import { findReceipt, receiptFor } from './receipts.js';
import { fieldError, invalidRequest, Refusal } from './refusal.js';
import { hasClock, termsFrom, type TermsRequest } from './settings.js';
import type { Store, TournamentChange } from './store.js';

export interface TournamentRequest extends TermsRequest {
  name: string;
  gamesPerPair?: number;
  openings?: RequestedMove[][] | null;
}

const LONGEST_NAME = 80;
const DEFAULT_GAMES_PER_PAIR = 2;

/** Tournaments up to their start. From then on the `Scorekeeper` moves them along, with the end of each game. */
export class Tournaments {
  private readonly changes = new OneAtATime();

  constructor(
    private readonly store: Store,
    private readonly feed: Feed,
    private readonly onState: (state: TournamentState) => void,
  ) {}

  async read(id: string) {
    return this.show(await this.load(id));
  }

  /** Those that the player made or joined, newest first. One by one, so that other requests get their turn. */
  async of(player: Player, paging: Paging) {
    const { ids, next } = await this.store.tournamentsOf(player.id, null, pageRequest(paging));
    const items = [];
    for (const id of ids) {
      const tournament = await this.store.findTournament(id);
      if (tournament) items.push({ ...(await this.show({ ...tournament, openings: [] })), openings: undefined });
    }
    return { items, nextCursor: cursorAfter(next) };
  }

  async create(request: TournamentRequest, organiser: Player, call: Call) {
    const { name, gamesPerPair = DEFAULT_GAMES_PER_PAIR } = request;
    checkName(name, LONGEST_NAME);
    const terms = termsFrom(request, 'online');
    if (!hasClock(terms)) {
      throw invalidRequest(fieldError('moveSeconds', 'or totalSeconds is required, so that every game ends'));
    }
    const openings = openingsFrom(request.openings ?? [], terms);
    const now = this.store.now();
    const roundRobin = { state: 'open' as const, gamesPerPair, entrants: [], busy: [], scores: [] };
    const fixed = { id: newId(), name, organiserId: organiser.id, terms, openings, createdAt: now };
    const saved = { ...fixed, roundRobin, version: 1, updatedAt: now };
    for (;;) {
      const answer = (await this.recall(call)) ?? (await this.commit({ saved, joined: organiser.id }, saved, call));
      if (answer) return this.show(answer);
    }
  }

  join(id: string, player: Player, call: Call) {
    return this.change(id, null, call, async (tournament) => {
      if (tournament.roundRobin.entrants.includes(player.id)) return null;
      requireOpen(tournament, 'it takes no more players');
      const entrants = remainingEntrants(tournament, await this.store.namesInTournament(id));
      if (entrants.length >= MOST_ENTRANTS) {
        throw new Refusal('not-available', `This tournament has all its ${MOST_ENTRANTS} players; create another.`);
      }
      return { ...this.withEntrants(tournament, [...entrants, player.id]), joined: player.id };
    });
  }

  leave(id: string, player: Player, call: Call) {
    return this.change(id, null, call, (tournament) => {
      const { entrants } = tournament.roundRobin;
      requireOpen(tournament, 'nobody can leave; resign your games instead');
      if (!entrants.includes(player.id)) return null;
      const others = entrants.filter((entrant) => entrant !== player.id);
      return {
        ...this.withEntrants(tournament, others),
        left: player.id === tournament.organiserId ? undefined : player.id,
      };
    });
  }

  start(id: string, organiser: Player, call: Call) {
    return this.change(id, organiser, call, async (tournament) => {
      requireOpen(tournament, 'follow its standings');
      const names = await this.store.namesInTournament(id);
      const entrants = remainingEntrants(tournament, names);
      if (entrants.length < 2) {
        throw new Refusal('not-available', 'A tournament needs two players; give its id to those who are to join.');
      }
      return advance(tournament, start({ ...tournament.roundRobin, entrants }), names, this.store.now());
    });
  }

  async delete(id: string, organiser: Player): Promise<void> {
    requireOrganiser(await this.load(id), organiser);
    await this.store.deleteTournament(id);
    this.feed.players.announceTournamentDeleted(id);
  }

  async load(id: string): Promise<StoredTournament> {
    const tournament = couldBeId(id) ? await this.store.findTournament(id) : null;
    if (tournament) return tournament;
    throw new Refusal('tournament-not-found', 'No tournament has this id; check it, or ask its organiser.');
  }

  /** As with a game, a change is planned again if another came first. A plan of null changes nothing. */
  private async change(
    id: string,
    organiser: Player | null,
    call: Call,
    plan: (tournament: StoredTournament) => TournamentChange | null | Promise<TournamentChange | null>,
  ) {
    const changed = await this.changes.run(id, async () => {
      for (;;) {
        const stored = await this.load(id);
        if (organiser) requireOrganiser(stored, organiser);
        const answer = (await this.recall(call)) ?? (await this.commit(await plan(stored), stored, call));
        if (answer) return answer;
      }
    });
    return this.show(changed);
  }

  private async recall(call: Call): Promise<StoredTournament | undefined> {
    return (await findReceipt(this.store, call))?.tournament;
  }

  /** Null if another change came first. */
  private async commit(change: TournamentChange | null, stored: StoredTournament, call: Call) {
    const tournament = change?.saved ?? stored;
    const isNew = change?.saved.version === 1;
    const receipt = receiptFor(call, { tournament, isNew }, this.store.now());
    if ((change || receipt) && !(await this.store.commit({ tournament: change ?? undefined, receipt }))) return null;
    if (change) {
      const { state } = tournament.roundRobin;
      if (isNew || state !== stored.roundRobin.state) this.onState(state);
      this.feed.players.announceTournament(tournament);
      for (const game of change.games ?? []) this.feed.announce(game);
    }
    return tournament;
  }

  private withEntrants(tournament: StoredTournament, entrants: string[]): TournamentChange {
    const progress = { roundRobin: { ...tournament.roundRobin, entrants }, pairings: [] };
    return advance(tournament, progress, new Map(), this.store.now());
  }

  private async show(tournament: StoredTournament) {
    return viewOfTournament(tournament, await this.store.namesInTournament(tournament.id));
  }
}

/** Names are looked up each time, so a deleted player's is gone from every tournament. */
export function viewOfTournament(tournament: StoredTournament, names: Map<string, string>) {
  const { id, name, terms, roundRobin, openings } = tournament;
  const seated = (playerId: string) => ({ id: playerId, name: names.get(playerId) ?? null });
  return {
    id,
    name,
    organiser: seated(tournament.organiserId),
    state: roundRobin.state,
    standings: standingsOf(roundRobin).map(({ rank, playerId, ...score }) => ({
      rank,
      player: seated(playerId),
      ...score,
    })),
    ...terms,
    rated: terms.rated ?? false,
    gamesPerPair: roundRobin.gamesPerPair,
    openings: openings.map((cells) => cells.map((cell) => toPoint(terms, cell))),
    createdAt: new Date(tournament.createdAt).toISOString(),
    updatedAt: new Date(tournament.updatedAt).toISOString(),
  };
}

function openingsFrom(openings: RequestedMove[][], terms: Terms): CellIndex[][] {
  if (openings.length > 0 && terms.openingRule !== null) {
    throw invalidRequest(fieldError('openings', 'cannot go with openingRule, whose opening the players make'));
  }
  return openings.map((moves, index) => {
    const position = playOpening(terms, moves.at(0)?.mark ?? '*', moves, `openings/${index}`);
    if (position.result)
      throw invalidRequest(fieldError(`openings/${index}`, 'ends the game; leave out its last move'));
    return position.moves.map(({ cell }) => cell);
  });
}

/** A deleted player would keep a place from others, and everyone would have to wait out their clocks. */
function remainingEntrants({ roundRobin }: StoredTournament, names: Map<string, string>): string[] {
  return roundRobin.entrants.filter((entrant) => names.has(entrant));
}

function requireOpen({ roundRobin }: StoredTournament, consequence: string): void {
  if (roundRobin.state !== 'open')
    throw new Refusal('not-available', `This tournament has started, so ${consequence}.`);
}

function requireOrganiser({ organiserId }: StoredTournament, player: Player): void {
  if (player.id === organiserId) return;
  throw new Refusal('forbidden', 'Only its organiser may start or delete a tournament; use their token.');
}
