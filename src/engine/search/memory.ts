import { Core } from '../threats/core.js';

/**
 * State kept between searches: a transposition table of at most 16 MB, and lookup tables for the last rules. It serves
 * one search at a time, and is allocated on first use.
 */
export class SearchMemory {
  constructor(private builtCore?: Core) {}

  get core(): Core {
    return (this.builtCore ??= new Core());
  }
}
