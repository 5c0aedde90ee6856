/** Ends a command with one line for its user, and no stack. */
export class CommandError extends Error {}
