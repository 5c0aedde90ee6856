import { InarowError } from '../client/index.js';
import { CommandError } from './command-error.js';

/** Rethrows the failure of a sign-up. A refusal for the key gains the flag that gives one. */
export function explainSignUp(error: unknown): never {
  if (!(error instanceof InarowError) || error.code !== 'forbidden') throw error;
  throw new CommandError(`${error.message} Give it with --signup-key or INAROW_SIGNUP_KEY.`);
}
