import type { components, operations } from './generated/schema.js';

export type { components, paths } from './generated/schema.js';

type Schemas = components['schemas'];

export type ActionName = Schemas['ActionName'];
export type Analysis = Schemas['Analysis'];
export type AnalysisRequest = Schemas['AnalysisRequest'];
export type Attempt = Schemas['Attempt'];
export type AttemptRequest = Schemas['AttemptRequest'];
export type Cell = Schemas['Cell'];
export type Foul = Schemas['Foul'];
export type Game = Schemas['Game'];
export type GameList = Schemas['GameList'];
export type GameSummary = Schemas['GameSummary'];
export type Leaderboard = Schemas['Leaderboard'];
export type Level = NonNullable<Game['level']>;
export type Mark = Schemas['Mark'];
export type Move = Schemas['Move'];
export type MoveRequest = Schemas['MoveRequest'];
export type NewGameRequest = Schemas['NewGameRequest'];
export type NewPlayer = Schemas['NewPlayer'];
export type NewPlayerRequest = Schemas['NewPlayerRequest'];
export type NewTournamentRequest = Schemas['NewTournamentRequest'];
export type Offer = Schemas['Offer'];
export type Problem = Schemas['Problem'];
export type Profile = Schemas['Profile'];
export type Puzzle = Schemas['Puzzle'];
export type RecordFormat = Schemas['RecordFormat'];
export type Review = Schemas['Review'];
export type ReviewedMove = Schemas['ReviewedMove'];
export type Rules = Schemas['Rules'];
export type Standing = Schemas['Standing'];
export type Status = Schemas['Status'];
export type Take = Schemas['Take'];
export type TermsRequest = Schemas['TermsRequest'];
export type TextStyle = Schemas['TextStyle'];
export type Tournament = Schemas['Tournament'];
export type TournamentList = Schemas['TournamentList'];
export type TournamentState = Schemas['TournamentState'];
export type TournamentSummary = Schemas['TournamentSummary'];
export type Variant = Schemas['Variant'];
export type VariantName = Schemas['VariantName'];
export type VariantRating = Schemas['VariantRating'];

/** The query parameters of a call. */
export type Query<Operation extends keyof operations> = operations[Operation]['parameters']['query'];
