import { InarowError } from '../client/index.js';
import { CommandError } from './command-error.js';

/** Rethrows the failure of a sign-up. The server's refusal names a field, where a command has a flag. */
export function explainSignUp(error: unknown): never {
  if (!(error instanceof InarowError) || error.code !== 'forbidden') throw error;
  throw new CommandError(
    "This server's sign-up key is missing or wrong. Ask its host, and give it with --signup-key or INAROW_SIGNUP_KEY.",
  );
}
