import {
  join,
  MOST_ENTRANTS,
  newRoundRobin,
  proceed,
  setPaused,
  start,
  withoutEntrant,
  type Progress,
  type RoundRobin,
} from '../../competition/tournament.js';
import { apply } from '../../game/apply.js';
import { isOverdue } from '../../game/clock.js';
import type { Terms } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import type { CellIndex } from '../../rules/board.js';
import type { Clocks } from '../games/clocks.js';
import { playOpening } from '../games/coordinates.js';
import type { MoveRequest } from '../games/requests.js';
import { planUpdate } from '../games/results.js';
import { hasClock, termsFrom } from '../games/settings.js';
import { couldBeId, newId } from '../ids.js';
import type { Call } from '../ledger/call.js';
import type { Ledger, Plan } from '../ledger/ledger.js';
import { checkName } from '../names.js';
import { cursorAfter, pageRequest, type PageKey, type Paging } from '../paging.js';
import type { Player } from '../players/store.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Store } from '../store.js';
import { advance, tournamentLock } from './pairings.js';
import type { StoredTournament, TournamentChange } from './store.js';
import type { NewTournamentRequest } from './types.js';
import { viewOfTournament } from './view.js';

const LONGEST_NAME = 80;
const DEFAULT_GAMES_PER_PAIR = 2;

interface TournamentAnswer {
  tournament: StoredTournament;
  isNew: boolean;
}

type Step = (roundRobin: RoundRobin) => Progress;

/** The calls on tournaments. The end of each game also moves its tournament along: see `pairings.ts`. */
export class Tournaments {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly clocks: Clocks,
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
    const { name, gamesPerPair = DEFAULT_GAMES_PER_PAIR, dropIn = false } = request;
    checkName(name, LONGEST_NAME);
    const terms = termsFrom(request, 'online');
    if (!hasClock(terms)) {
      throw invalidRequest(fieldError('moveSeconds', 'or totalSeconds is required, so that every game ends'));
    }
    const openings = openingsFrom(request.openings ?? [], terms);
    const now = this.store.now();
    const roundRobin = newRoundRobin(gamesPerPair, dropIn);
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
    return this.change(id, call, (tournament, names) => {
      const { state, entrants, dropIn, absences } = tournament.roundRobin;
      if (absences.withdrawn.includes(player.id))
        throw notAvailable('You have withdrawn from this tournament for good.');
      if (entrants.includes(player.id)) return null;
      if (dropIn) requireUnfinished(tournament);
      else requireOpen(tournament, 'it takes no more players');
      if (state === 'open' && !names.has(tournament.organiserId)) {
        throw notAvailable("This tournament's organiser has been deleted, so it cannot start; create another.");
      }
      const step: Step = (roundRobin) => {
        if (roundRobin.entrants.length < MOST_ENTRANTS) return join(roundRobin, player.id);
        throw notAvailable(`This tournament has all its ${MOST_ENTRANTS} players; create another.`);
      };
      return { ...advance(tournament, step, names.set(player.id, player.name), this.store.now()), joined: player.id };
    });
  }

  leave(id: string, player: Player, call: Call) {
    return this.change(id, call, (tournament, names) => {
      requireOpen(tournament, 'nobody can leave its list; withdraw by DELETE /v1/tournaments/{id}/players/{playerId}');
      return tournament.roundRobin.entrants.includes(player.id)
        ? this.withoutPlayer(tournament, player.id, names)
        : null;
    });
  }

  setPaused(id: string, player: Player, isPaused: boolean, call: Call) {
    return this.change(id, call, (tournament, names) => {
      const { entrants, dropIn, absences } = tournament.roundRobin;
      requireUnfinished(tournament);
      if (!dropIn) throw notAvailable('Only a tournament with dropIn has breaks; play on, or withdraw.');
      if (!entrants.includes(player.id) || absences.withdrawn.includes(player.id)) {
        throw notAvailable('Only a player who is in this tournament can take a break from it.');
      }
      if (absences.paused.includes(player.id) === isPaused) return null;
      return advance(tournament, (roundRobin) => setPaused(roundRobin, player.id, isPaused), names, this.store.now());
    });
  }

  start(id: string, organiser: Player, call: Call) {
    const step: Step = (roundRobin) => {
      if (roundRobin.entrants.length >= 2) return start(roundRobin);
      throw notAvailable('A tournament needs two players; give its id to those who are to join.');
    };
    const plan = (tournament: StoredTournament, names: Map<string, string>) => {
      requireOpen(tournament, 'follow its standings');
      return advance(tournament, step, names, this.store.now());
    };
    return this.change(id, call, plan, organiser);
  }

  /** Removes a player, who is `caller` or else is removed by the organiser. Their running game is resigned with it. */
  async withdraw(id: string, playerId: string, caller: Player) {
    const { tournament } = await this.ledger.run<StoredTournament, TournamentAnswer>(null, {
      lock: tournamentLock(id),
      load: () => this.load(id),
      plan: async (stored, lock) => {
        const { entrants, busy, absences } = stored.roundRobin;
        const place = entrants.indexOf(playerId);
        if (place < 0 && !absences.left.includes(playerId)) {
          throw new Refusal(
            'player-not-found',
            "No player with this id has entered; take it from the tournament's standings.",
          );
        }
        if (caller.id !== playerId) requireOrganiser(stored, caller, 'remove another player');
        requireUnfinished(stored);
        if (place < 0 || absences.withdrawn.includes(playerId)) return planOf(stored, null);

        const game = busy.includes(place) ? await this.store.games.runningInTournament(id, playerId) : null;
        if (!game)
          return planOf(stored, this.withoutPlayer(stored, playerId, await this.store.tournaments.namesIn(id)));
        const now = this.store.now();
        if (isOverdue(game, now)) return { waitFor: () => this.clocks.awaitTimeout(game.id, now) };
        const resigned = apply(
          game,
          game.host?.id === playerId ? '*' : '#',
          { type: 'resign' },
          { now, arrivedAt: now },
        );
        const { commit } = await planUpdate(this.store, resigned, lock, {
          playerId,
          isByOrganiser: caller.id !== playerId,
        });
        return { commit, answer: { tournament: commit?.tournament?.saved ?? stored, isNew: false } };
      },
    });
    return this.show(tournament);
  }

  /** Withdraws a player who is about to be deleted from every unfinished tournament. */
  async withdrawEverywhere(player: Player): Promise<void> {
    let after: PageKey | null = null;
    do {
      const { items, next } = await this.store.tournaments.idsOfPlayer(player.id, 'unfinished', { limit: 100, after });
      for (const id of items) {
        await this.withdraw(id, player.id, player).catch((error: unknown) => {
          // A refusal means that the player only organises the tournament, or that it has just ended.
          if (!(error instanceof Refusal)) throw error;
        });
      }
      after = next;
    } while (after);
  }

  async delete(id: string, organiser: Player): Promise<void> {
    await this.ledger.run(null, {
      lock: tournamentLock(id),
      load: async () => requireOrganiser(await this.load(id), organiser, 'delete a tournament'),
      plan: () => ({ commit: { deletedTournamentId: id }, answer: { isNew: false } }),
    });
  }

  async load(id: string): Promise<StoredTournament> {
    const tournament = couldBeId(id) ? await this.store.tournaments.find(id) : null;
    if (tournament) return tournament;
    throw new Refusal('tournament-not-found', 'No tournament has this id; check it, or ask its organiser.');
  }

  /** `plan` returns null if the call changes nothing. If `starter` is given, it has to be the organiser. */
  private async change(
    id: string,
    call: Call,
    plan: (tournament: StoredTournament, names: Map<string, string>) => TournamentChange | null,
    starter?: Player,
  ) {
    const { tournament } = await this.ledger.run(call, {
      lock: tournamentLock(id),
      load: async () => {
        const stored = await this.load(id);
        if (starter) requireOrganiser(stored, starter, 'start a tournament');
        return stored;
      },
      plan: async (stored) => planOf(stored, plan(stored, await this.store.tournaments.namesIn(id))),
    });
    return this.show(tournament);
  }

  private withoutPlayer(tournament: StoredTournament, playerId: string, names: Map<string, string>): TournamentChange {
    const step: Step = (roundRobin) => proceed(withoutEntrant(roundRobin, playerId));
    const staysListed = tournament.roundRobin.state !== 'open' || playerId === tournament.organiserId;
    return { ...advance(tournament, step, names, this.store.now()), left: staysListed ? undefined : playerId };
  }

  private async show(tournament: StoredTournament) {
    return viewOfTournament(tournament, await this.store.tournaments.namesIn(tournament.id));
  }
}

function planOf(stored: StoredTournament, change: TournamentChange | null): Plan<TournamentAnswer> {
  const answer = { tournament: change?.saved ?? stored, isNew: false };
  return change ? { commit: { tournament: change }, answer } : { answer };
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

function notAvailable(message: string): Refusal {
  return new Refusal('not-available', message);
}

function requireOpen({ roundRobin }: StoredTournament, consequence: string): void {
  if (roundRobin.state !== 'open') throw notAvailable(`This tournament has started, so ${consequence}.`);
}

function requireUnfinished({ roundRobin }: StoredTournament): void {
  if (roundRobin.state === 'finished') throw notAvailable('This tournament is finished; read its standings.');
}

function requireOrganiser({ organiserId }: StoredTournament, player: Player, purpose: string): void {
  if (player.id !== organiserId) throw new Refusal('forbidden', `Only its organiser may ${purpose}; use their token.`);
}
