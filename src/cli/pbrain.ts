#!/usr/bin/env node
// `inarow engine` under the kind of name that Gomocup managers look for. They pass no subcommand.
process.argv.splice(2, 0, 'engine');
await import('./main.js');

export {};
