import { Core } from '../threats/core.js';

/**
 * What one search leaves for the next: a hash table of at most 16 MB, and the tables built from the last rules.
 * It serves one search at a time, so a thread needs one. It takes no memory until a search uses it.
 */
export class SearchMemory {
  constructor(private builtCore?: Core) {}

  get core(): Core {
    return (this.builtCore ??= new Core());
  }
}
