import { newRoundRobin } from '../competition/round-robin.js';
import { withBreak, withFinish, withGameEnd, withoutEntrant, withStart } from '../competition/tournament.js';
import { analyse } from '../engine/analyse.js';
import { chooseInstantly } from '../engine/levels.js';
import { fromSolution } from '../engine/puzzles/judge.js';
import { minePuzzle } from '../engine/puzzles/mine.js';
import { advanceReview } from '../engine/review/advance.js';
import { judgeMoves } from '../engine/review/judge.js';
import { startReview } from '../engine/review/progress.js';
import { writeCsvHeader } from '../formats/csv.js';
import { writePos } from '../formats/pos.js';
import { rowsAsText } from '../formats/text.js';
import { apply, type Action } from '../game/apply.js';
import { nextVersion, positionOf, type GameState } from '../game/game.js';
import { startGame } from '../game/start.js';
import type { Spec } from '../http/openapi.js';
import { play } from '../rules/position.js';
import type { Mark } from '../rules/rules.js';
import { VARIANTS } from '../rules/variants.js';
import { viewOfAnalysis } from '../service/analysis/analyses.js';
import { viewOfReview } from '../service/analysis/reviews.js';
import type { AnalysisRequest } from '../service/analysis/types.js';
import { playOpening } from '../service/games/coordinates.js';
import type { NewGameRequest, TermsRequest } from '../service/games/requests.js';
import { settingsFrom, termsFrom } from '../service/games/settings.js';
import { gameAsText } from '../service/games/text.js';
import { summaryOf, viewOf } from '../service/games/view.js';
import { viewOfAttempt, viewOfPuzzle } from '../service/puzzles/view.js';
import { RESULT_COLUMNS } from '../service/records/results.js';
import { advance, type Step } from '../service/tournaments/pairings.js';
import type { NewTournamentRequest } from '../service/tournaments/types.js';
import { viewOfTournament } from '../service/tournaments/view.js';

const ID = 'k3J9xQ2mVb7TzR4wLp8sNdE';
const START = Date.parse('2026-12-25T09:00:00Z');
const LATER = START + 4000;
const MOMENT = { now: LATER, arrivedAt: LATER };
const SEED = 7;
const HOST = { id: 'Zq4Tn8Lw2Xc6Vb0Mk5Rj1Hg', name: 'Player one' };
const GUEST = { id: 'f7Gd3Sa9Pu1Ye5Wr8Ki2OcB', name: 'Player two' };
const TOKEN = 'inarow_EXAMPLE';

const CUP = { name: 'Friday cup', variant: 'classic', moveSeconds: 600, dropIn: true } satisfies NewTournamentRequest;

/** Each succeeds as it stands. Swagger UI offers the first. */
const BODIES: Record<string, Record<string, unknown>> = {
  createGame: {
    'Tic-tac-toe against the computer': { variant: 'classic' },
    'An opponent that cannot be beaten': { variant: 'classic', level: 'expert' },
    'Gomoku, with the computer first': { variant: 'gomoku', level: 'hard', first: '#' },
    'Connect four against the expert': { variant: 'connect4', level: 'expert' },
    'Gomoku at strength 5 of 20': { variant: 'gomoku', strength: 5 },
    'Vanishing marks, for two at one screen': { variant: 'vanishing', opponent: 'local' },
    'Four in a row on 5 x 5, counted from 0': { rules: { rows: 5, cols: 5, winLength: 4 }, origin: 0 },
    'Swap2, opened by the computer': { variant: 'standard', openingRule: 'swap2', first: '#' },
    'Online, listed in the lobby': { opponent: 'online', listed: true },
  } satisfies Record<string, NewGameRequest>,
  makeChoice: { 'Take white, and move next': { take: 'white' } },
  makeMove: { 'The centre of 3 x 3': { row: 2, col: 2 }, 'A column, in connect four': { col: 4 } },
  makeMoveText: { 'A corner': { row: 1, col: 1 } },
  attemptPuzzle: { 'A corner': { variant: 'gomoku', winIn: 3, moves: [{ row: 1, col: 1 }] } },
  analysePosition: {
    'A board': { board: ['.#.', '.*.', '...'], turn: '*' },
    'A list of moves': {
      variant: 'gomoku',
      moves: [
        { row: 8, col: 8 },
        { row: 9, col: 9 },
      ],
      thinkMs: 200,
    },
  } satisfies Record<string, AnalysisRequest>,
  importGame: {
    'A game that white lost': 'h8 a1 i8 a2 j8 a4 g8 f8 k8',
    'The columns of connect four': '4453',
    'A pos record': 'h8i9g7',
    'An SGF record': '(;GM[4]SZ[15]RU[Renju]RE[W+R];B[hh];W[ii])',
    'A psq record': 'Piskvorky 20x20, 11:11, 0\n10,10,0\n11,11,0\n9,11,0\n-1\n',
  },
  findMatch: {
    'Tic-tac-toe with whoever comes': { variant: 'classic' },
    'Rated tic-tac-toe, with ten minutes a move': { variant: 'classic', moveSeconds: 600, rated: true },
    'Rated gomoku with swap2, in five minutes each': {
      variant: 'standard',
      openingRule: 'swap2',
      totalSeconds: 300,
      incrementSeconds: 3,
      rated: true,
    },
  } satisfies Record<string, TermsRequest>,
  createTournament: { 'Tic-tac-toe, with ten minutes a move': CUP },
  createPlayer: { 'A name': { name: HOST.name } },
  renameMe: { 'A new name': { name: HOST.name } },
};

function created(request: NewGameRequest, host: GameState['host'] = null): GameState {
  const settings = settingsFrom(request);
  const opening = playOpening(settings, request.first ?? '*', request.moves ?? []);
  return startGame(ID, { settings, opening, host }, START).game;
}

function after(game: GameState, by: Mark, action: Action): GameState {
  return nextVersion(apply(game, by, action, MOMENT).game, LATER);
}

function withReply(game: GameState): GameState {
  const cell = chooseInstantly(positionOf(game), 'random', game.settings.seed ?? 0);
  return apply(game, '#', { type: 'move', cell }, MOMENT).game;
}

function reviewOf(game: GameState) {
  let progress = startReview(positionOf(game), 2000);
  while (!progress.isDone) progress = advanceReview(progress);
  return viewOfReview(game, judgeMoves(progress));
}

function tournamentAnswers(): Record<string, unknown> {
  const names = new Map([HOST, GUEST].map(({ id, name }) => [id, name]));
  const open = (...entrants: string[]) => {
    const roundRobin = { ...newRoundRobin(2, CUP.dropIn), entrants };
    const settings = { name: CUP.name, organiserId: HOST.id, terms: termsFrom(CUP, 'online'), openings: [] };
    return { id: 'Tb8Rn2Kx5Wq9Mc4Fz7Jd1Vs', version: 1, ...settings, roundRobin, createdAt: START, updatedAt: START };
  };
  const full = open(HOST.id, GUEST.id);
  const { saved, games = [] } = advance(full, withStart, names, LATER);
  const after = (step: Step) => viewOfTournament(advance(saved, step, names, LATER).saved, names);
  const running = viewOfTournament(saved, names);
  return {
    createTournament: viewOfTournament(open(), names),
    joinTournament: viewOfTournament(open(GUEST.id), names),
    leaveTournament: viewOfTournament(open(), names),
    startTournament: running,
    pauseTournament: after((roundRobin) => withBreak(roundRobin, GUEST.id, true)),
    resumeTournament: running,
    withdrawPlayer: after((roundRobin) =>
      withGameEnd(withoutEntrant(roundRobin, GUEST.id), {
        players: [HOST.id, GUEST.id],
        score: 1,
        movers: [],
        timedOut: null,
      }),
    ),
    finishTournament: after(withFinish),
    getTournament: running,
    listTournamentGames: { items: games.map((game) => summaryOf({ ...game, id: ID })), nextCursor: null },
    exportTournament: writeCsvHeader(RESULT_COLUMNS).trimStart(),
    listMyTournaments: { items: [{ ...running, openings: undefined }], nextCursor: null },
  };
}

/** The answers come from the product's own code, so they cannot drift from it. */
function exampleAnswers(): Record<string, unknown> {
  const fresh = created({ seed: SEED });
  const afterCentre = play(positionOf(fresh), 4);
  const moved = withReply(after(fresh, '*', { type: 'move', cell: 4 }));
  const waiting = created({ opponent: 'online', listed: true, moveSeconds: 60 }, HOST);
  const joined = after(waiting, '#', { type: 'join', guest: GUEST });
  const imported = created({
    variant: 'gomoku',
    opponent: 'local',
    moves: [
      { row: 8, col: 8 },
      { row: 9, col: 9 },
      { row: 7, col: 7 },
    ],
  });
  const challenge = created({ opponent: 'online', reservedFor: GUEST.id }, HOST);
  const strength = { rating: 1623, deviation: 164, games: 6 };
  const profile = { ...HOST, record: { wins: 3, losses: 1, draws: 2 }, ratings: [{ variant: 'gomoku', ...strength }] };
  const underWay = after(joined, '*', { type: 'move', cell: 4 });
  const swap2 = created({ variant: 'standard', opponent: 'local', openingRule: 'swap2' });
  const opened = [112, 113, 98].reduce((game, cell) => after(game, '*', { type: 'move', cell }), swap2);
  const winnable = play(afterCentre, 1);
  const analysis = viewOfAnalysis(fresh.settings, winnable, analyse(winnable, {}));
  const daily = { seed: '2027-01-01', variant: 'classic', winIn: 2 } as const;
  const mined = minePuzzle(VARIANTS.classic.rules, daily.winIn, daily.seed);
  const tried = mined && play(mined.position, mined.solution[0]);
  const rematch = withReply(created({ seed: SEED + 1, first: '#' }));
  return {
    createGame: viewOf(fresh),
    makeMove: viewOf(moved),
    makeMoveText: gameAsText(viewOf(moved)),
    getGame: viewOf(moved),
    undoMove: viewOf(after(moved, '*', { type: 'undo' })),
    resign: viewOf(after(moved, '*', { type: 'resign' })),
    rematch: viewOf({ ...rematch, id: 'Hs6Wd1Nv9Qe3Ly7Ua2Bx5Tm' }),
    offerDraw: viewOf(after(underWay, '*', { type: 'draw' })),
    dismissDraw: viewOf(underWay),
    offerTakeback: viewOf(after(underWay, '*', { type: 'takeback' })),
    dismissTakeback: viewOf(underWay),
    makeChoice: viewOf(after(opened, '#', { type: 'choose', take: 'white' })),
    declineGame: viewOf(after(challenge, '#', { type: 'decline' })),
    listVariants: { items: Object.values(VARIANTS) },
    getBoardText: rowsAsText(viewOf(moved).board, 1),
    exportGame: writePos(positionOf(imported)),
    importGame: viewOf(imported),
    analyseGame: analysis,
    analysePosition: analysis,
    reviewGame: reviewOf(
      after(
        after(after(created({ opponent: 'local' }), '*', { type: 'move', cell: 4 }), '#', { type: 'move', cell: 1 }),
        '#',
        { type: 'resign' },
      ),
    ),
    getPuzzle: mined && viewOfPuzzle(daily, mined),
    attemptPuzzle: tried && viewOfAttempt(tried, 1, fromSolution(mined, tried)),
    createPlayer: { ...HOST, token: TOKEN },
    getMe: profile,
    renameMe: profile,
    getPlayer: profile,
    getLeaderboard: { items: [{ rank: 1, player: HOST, ...strength }], nextCursor: null },
    findMatch: viewOf(created({ opponent: 'online' }, HOST)),
    listChallenges: { items: [summaryOf(challenge)], nextCursor: null },
    followMe: `event: game\nid: 2\ndata: ${JSON.stringify(viewOf(joined))}\n\nevent: ready\ndata: {}\n\n`,
    ...tournamentAnswers(),
    listMyGames: { items: [summaryOf(joined)], nextCursor: null },
    replaceToken: { token: TOKEN },
    listLobby: { items: [summaryOf(waiting)], nextCursor: null },
    joinGame: viewOf(joined),
    followGame: `event: game\nid: 2\ndata: ${JSON.stringify(viewOf(moved))}\n\n`,
    checkHealth: { status: 'ok' },
  };
}

export function addExamples(spec: Spec): void {
  const answers = exampleAnswers();
  for (const { operationId, requestBody, responses } of Object.values(spec.paths).flatMap((path) =>
    Object.values(path),
  )) {
    for (const media of Object.values(requestBody?.content ?? {})) {
      media.examples = Object.fromEntries(
        Object.entries(BODIES[operationId]).map(([name, value]) => [name, { value }]),
      );
    }
    const successes = Object.entries(responses).filter(([status]) => status.startsWith('2'));
    for (const media of successes.flatMap(([, answer]) => Object.values(answer.content ?? {}))) {
      if (media) media.example = answers[operationId];
    }
  }
}
