import { standingsOf } from '../../competition/standings.js';
import { MOST_ENTRANTS, start } from '../../competition/tournament.js';
import type { Terms } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import type { CellIndex } from '../../rules/board.js';
import { playOpening, toPoint } from '../games/coordinates.js';
import type { MoveRequest } from '../games/requests.js';
import { hasClock, termsFrom } from '../games/settings.js';
import { couldBeId, newId } from '../ids.js';
import type { Call } from '../ledger/call.js';
import type { Ledger } from '../ledger/ledger.js';
import { checkName } from '../names.js';
import { cursorAfter, pageRequest, type Paging } from '../paging.js';
import type { Player } from '../players/store.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Store } from '../store.js';
import { advance, tournamentLock } from './pairings.js';
import type { StoredTournament, TournamentChange } from './store.js';
import type { NewTournamentRequest } from './types.js';

const LONGEST_NAME = 80;
const DEFAULT_GAMES_PER_PAIR = 2;

interface TournamentAnswer {
  tournament: StoredTournament;
  isNew: boolean;
}

/** Tournaments up to their start. From then on the end of each game moves them along: see `pairings.ts`. */
export class Tournaments {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  async read(id: string) {
    return this.show(await this.load(id));
  }

  /** The tournaments that a player made or joined. They are read one by one, so that other requests can run between. */
  async ofPlayer(player: Player, paging: Paging) {
    const { items: ids, next } = await this.store.tournaments.idsOfPlayer(player.id, null, pageRequest(paging));
    const items = [];
    for (const id of ids) {
      const tournament = await this.store.tournaments.find(id);
      if (tournament) items.push({ ...(await this.show({ ...tournament, openings: [] })), openings: undefined });
    }
    return { items, nextCursor: cursorAfter(next) };
  }

  async create(request: NewTournamentRequest, organiser: Player, call: Call) {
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
    const { tournament } = await this.ledger.run(call, {
      // With a lock, a retry waits for the first call and gets its answer.
      lock: tournamentLock(organiser.id),
      load: () => saved,
      plan: () => ({
        commit: { tournament: { saved, reached: 'open', joined: organiser.id } },
        answer: { tournament: saved, isNew: true },
      }),
    });
    return this.show(tournament);
  }

  join(id: string, player: Player, call: Call) {
    return this.change(id, null, call, async (tournament) => {
      if (tournament.roundRobin.entrants.includes(player.id)) return null;
      requireOpen(tournament, 'it takes no more players');
      const entrants = remainingEntrants(tournament, await this.store.tournaments.namesIn(id));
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
      const names = await this.store.tournaments.namesIn(id);
      const entrants = remainingEntrants(tournament, names);
      if (entrants.length < 2) {
        throw new Refusal('not-available', 'A tournament needs two players; give its id to those who are to join.');
      }
      return advance(tournament, start({ ...tournament.roundRobin, entrants }), names, this.store.now());
    });
  }

  async delete(id: string, organiser: Player): Promise<void> {
    await this.ledger.run(null, {
      lock: tournamentLock(id),
      load: () => this.load(id, organiser),
      plan: () => ({ commit: { deletedTournamentId: id }, answer: { isNew: false } }),
    });
  }

  /** If `organiser` is given, throws unless the tournament is that player's. */
  async load(id: string, organiser: Player | null = null): Promise<StoredTournament> {
    const tournament = couldBeId(id) ? await this.store.tournaments.find(id) : null;
    if (!tournament)
      throw new Refusal('tournament-not-found', 'No tournament has this id; check it, or ask its organiser.');
    if (!organiser || organiser.id === tournament.organiserId) return tournament;
    throw new Refusal('forbidden', 'Only its organiser may start or delete a tournament; use their token.');
  }

  /** `plan` returns null if the call changes nothing. */
  private async change(
    id: string,
    organiser: Player | null,
    call: Call,
    plan: (tournament: StoredTournament) => TournamentChange | null | Promise<TournamentChange | null>,
  ) {
    const { tournament } = await this.ledger.run<StoredTournament, TournamentAnswer>(call, {
      lock: tournamentLock(id),
      load: () => this.load(id, organiser),
      plan: async (stored) => {
        const change = await plan(stored);
        const answer = { tournament: change?.saved ?? stored, isNew: false };
        return change ? { commit: { tournament: change }, answer } : { answer };
      },
    });
    return this.show(tournament);
  }

  private withEntrants(tournament: StoredTournament, entrants: string[]): TournamentChange {
    const progress = { roundRobin: { ...tournament.roundRobin, entrants }, pairings: [] };
    return advance(tournament, progress, new Map(), this.store.now());
  }

  private async show(tournament: StoredTournament) {
    return viewOfTournament(tournament, await this.store.tournaments.namesIn(tournament.id));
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

function openingsFrom(openings: MoveRequest[][], terms: Terms): CellIndex[][] {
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

/** The entrants without deleted players, who would take up places and make their opponents wait out the clock. */
function remainingEntrants({ roundRobin }: StoredTournament, names: Map<string, string>): string[] {
  return roundRobin.entrants.filter((entrant) => names.has(entrant));
}

function requireOpen({ roundRobin }: StoredTournament, consequence: string): void {
  if (roundRobin.state !== 'open')
    throw new Refusal('not-available', `This tournament has started, so ${consequence}.`);
}
