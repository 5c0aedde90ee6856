/** An error that ends a command with a one-line message and no stack trace. */
export class CommandError extends Error {}
