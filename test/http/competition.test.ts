import { describe } from 'vitest';
import { testOpponents } from '../suites/opponents.js';
import { testTournaments } from '../suites/tournaments.js';

describe('finding opponents', () => testOpponents(() => ':memory:'));
describe('tournaments', () => testTournaments(() => ':memory:'));
