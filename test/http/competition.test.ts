import { describe } from 'vitest';
import { testAbsences } from '../suites/absences.js';
import { testOpponents } from '../suites/opponents.js';
import { testPlayers } from '../suites/players.js';
import { testResults } from '../suites/results.js';
import { testTournaments } from '../suites/tournaments.js';

describe('players', () => testPlayers(() => ':memory:'));
describe('finding opponents', () => testOpponents(() => ':memory:'));
describe('tournaments', () => testTournaments(() => ':memory:'));
describe('results', () => testResults(() => ':memory:'));
describe('absences from tournaments', () => testAbsences(() => ':memory:'));
