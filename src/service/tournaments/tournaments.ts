import { isDeepStrictEqual } from 'node:util';
import { MOST_ENTRANTS, newRoundRobin } from '../../competition/round-robin.js';
import { withBreak, withEntrant, withFinish, withoutEntrant, withStart } from '../../competition/tournament.js';
import { abandon, apply, type Transition } from '../../game/apply.js';
import type { GameState, Terms } from '../../game/game.js';
import { Refusal } from '../../game/refusal.js';
import { hasPlayed, isUnderWay } from '../../game/turns.js';
import type { CellIndex } from '../../rules/board.js';
import type { Mark } from '../../rules/rules.js';
import type { Clocks } from '../games/clocks.js';
import { playOpening } from '../games/coordinates.js';
import type { MoveRequest } from '../games/requests.js';
import { planUpdate, type Departure } from '../games/results.js';
import { hasClock, termsFrom } from '../games/settings.js';
import { couldBeId, newId } from '../ids.js';
import type { Call } from '../ledger/call.js';
import type { Ledger, Lock, Plan, Postponement } from '../ledger/ledger.js';
import { checkName } from '../names.js';
import { cursorAfter, pageRequest, type PageKey, type Paging } from '../paging.js';
import type { Player } from '../players/store.js';
import { fieldError, invalidRequest } from '../refusal.js';
import type { Store } from '../store.js';
import {
  isPlayerIn,
  notAvailable,
  requireFinisher,
  requireOpen,
  requireOrganiser,
  requireTakesPlayers,
  requireUnfinished,
} from './guards.js';
import { advance, tournamentLock, type Step } from './pairings.js';
import type { StoredTournament, TournamentChange } from './store.js';
import type { NewTournamentRequest } from './types.js';
import { viewOfTournament } from './view.js';

const LONGEST_NAME = 80;
const DEFAULT_GAMES_PER_PAIR = 2;

interface TournamentAnswer {
  tournament: StoredTournament;
  isNew: boolean;
}

/** What a change is planned from. `names` are those of the members who have not been deleted. */
interface Subject {
  tournament: StoredTournament;
  names: Map<string, string>;
  /** When the call began, which is the time by which a game's clock judges it. */
  askedAt: number;
}

type Planned = Plan<TournamentAnswer> | Postponement;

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

  /** Enters a player, or ends the break of one who has entered. */
  join(id: string, player: Player, call: Call) {
    return this.change(id, call, (subject) => {
      const { tournament, names } = subject;
      const { entrants, absences } = tournament.roundRobin;
      if (absences.withdrawn.includes(player.id))
        throw notAvailable('You have withdrawn from this tournament for good.');
      if (entrants.includes(player.id)) return this.planReturn(subject, player);
      requireTakesPlayers(tournament, names);
      names.set(player.id, player.name);
      const step: Step = (roundRobin) => {
        if (roundRobin.entrants.length < MOST_ENTRANTS) return withEntrant(roundRobin, player.id);
        throw notAvailable(`This tournament has all its ${MOST_ENTRANTS} players; create another.`);
      };
      return this.planStep(subject, step, { joined: player.id });
    });
  }

  leave(id: string, player: Player, call: Call) {
    return this.change(id, call, (subject) => {
      const cure = 'withdraw by DELETE /v1/tournaments/{id}/players/{playerId}';
      requireOpen(subject.tournament, `nobody can leave its list; ${cure}`);
      return this.planLeaving(subject, player.id);
    });
  }

  /** Starts or ends a break. A break puts back the game in which the player has not moved yet. */
  setPaused(id: string, player: Player, isPaused: boolean, call: Call) {
    return this.change(id, call, (subject, lock) => {
      const { tournament } = subject;
      requireUnfinished(tournament);
      if (!tournament.roundRobin.dropIn)
        throw notAvailable('Only a tournament with dropIn has breaks; play on, or withdraw.');
      if (!isPlayerIn(tournament, player)) {
        throw notAvailable('Only a player who is in this tournament can take a break from it.');
      }
      if (!isPaused) return this.planReturn(subject, player);
      const step: Step = (roundRobin) => withBreak(roundRobin, player.id, true);
      return this.planDeparture(subject, player.id, { step, isRemoval: false }, lock, (game, side, now) =>
        hasPlayed(game, side) ? null : abandon(game, now),
      );
    });
  }

  start(id: string, organiser: Player, call: Call) {
    const step: Step = (roundRobin) => {
      if (roundRobin.entrants.length >= 2) return withStart(roundRobin);
      throw notAvailable('A tournament needs two players; wait until they have joined.');
    };
    const plan = (subject: Subject) => {
      requireOpen(subject.tournament, 'follow its standings');
      return this.planStep(subject, step);
    };
    return this.change(id, call, plan, ({ tournament }) =>
      requireOrganiser(tournament, organiser, 'start a tournament'),
    );
  }

  finish(id: string, caller: Player, call: Call) {
    const plan = (subject: Subject) => {
      const { roundRobin, organiserId } = subject.tournament;
      if (roundRobin.state === 'open') throw notAvailable('This tournament has not started; start or delete it.');
      if (roundRobin.state === 'finished' || roundRobin.isFinishing) return unchanged(subject.tournament);
      if (caller.id !== organiserId && roundRobin.playing.length > 0) {
        throw notAvailable('A player may finish a tournament only while no game runs; wait for the games to end.');
      }
      return this.planStep(subject, withFinish);
    };
    return this.change(id, call, plan, ({ tournament, names }) => requireFinisher(tournament, caller, names));
  }

  /** Withdraws a player, who is `caller` or else is removed by the organiser. */
  withdraw(id: string, playerId: string, caller: Player) {
    return this.change(id, null, (subject, lock) => {
      const { tournament } = subject;
      const { state, entrants, absences } = tournament.roundRobin;
      if (!entrants.includes(playerId) && !absences.left.includes(playerId)) {
        const cure = "take it from the tournament's standings";
        throw new Refusal('player-not-found', `No player with this id has entered; ${cure}.`);
      }
      const isRemoval = caller.id !== playerId;
      if (isRemoval) requireOrganiser(tournament, caller, 'remove another player');
      requireUnfinished(tournament);
      if (state === 'open' || !entrants.includes(playerId)) return this.planLeaving(subject, playerId);
      const step: Step = (roundRobin) => withoutEntrant(roundRobin, playerId, { isRemoval });
      // A removal does not decide a game that is under way, or an organiser could win their own that way.
      return this.planDeparture(subject, playerId, { step, isRemoval }, lock, (game, side, now) =>
        isRemoval && isUnderWay(game) ? null : apply(game, side, { type: 'resign' }, { now, arrivedAt: now }),
      );
    });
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

  /** `authorise` runs before the idempotency key is looked up, and `plan` after. */
  private async change(
    id: string,
    call: Call | null,
    plan: (subject: Subject, lock: Lock) => Planned | Promise<Planned>,
    authorise?: (subject: Subject) => void,
  ) {
    const askedAt = this.store.now();
    const load = async () => {
      const subject = { tournament: await this.load(id), names: await this.store.tournaments.namesIn(id), askedAt };
      authorise?.(subject);
      return subject;
    };
    const { tournament } = await this.ledger.run(call, { lock: tournamentLock(id), load, plan });
    return this.show(tournament);
  }

  private planStep(
    { tournament, names }: Subject,
    step: Step,
    members: Pick<TournamentChange, 'joined' | 'left'> = {},
  ) {
    const change = { ...advance(tournament, step, names, this.store.now()), ...members };
    if (isDeepStrictEqual(change.saved.roundRobin, tournament.roundRobin)) return unchanged(tournament);
    return { commit: { tournament: change }, answer: { tournament: change.saved, isNew: false } };
  }

  private planReturn(subject: Subject, player: Player): Planned {
    if (subject.tournament.roundRobin.state === 'finished') return unchanged(subject.tournament);
    return this.planStep(subject, (roundRobin) => withBreak(roundRobin, player.id, false));
  }

  /** Takes a player off the list before the start. */
  private planLeaving(subject: Subject, playerId: string): Planned {
    const { roundRobin, organiserId } = subject.tournament;
    if (!roundRobin.entrants.includes(playerId)) return unchanged(subject.tournament);
    const left = playerId === organiserId ? undefined : playerId;
    return this.planStep(subject, (each) => withoutEntrant(each, playerId), { left });
  }

  /** Plans a break or a withdrawal. `endGame` ends the player's running game with it, or gives null to let that go on. */
  private async planDeparture(
    subject: Subject,
    playerId: string,
    departure: Departure,
    lock: Lock,
    endGame: (game: GameState, side: Mark, now: number) => Transition | null,
  ): Promise<Planned> {
    const game = await this.store.games.runningInTournament(subject.tournament.id, playerId);
    const now = this.store.now();
    const postponement = game && this.clocks.postponementOf(game, subject.askedAt);
    if (postponement) return postponement;
    const ended = game && endGame(game, game.host?.id === playerId ? '*' : '#', now);
    if (!ended) return this.planStep(subject, departure.step);
    const { commit } = await planUpdate(this.store, ended, lock, departure);
    return { commit, answer: { tournament: commit?.tournament?.saved ?? subject.tournament, isNew: false } };
  }

  private async show(tournament: StoredTournament) {
    return viewOfTournament(tournament, await this.store.tournaments.namesIn(tournament.id));
  }
}

function unchanged(tournament: StoredTournament): Plan<TournamentAnswer> {
  return { answer: { tournament, isNew: false } };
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
