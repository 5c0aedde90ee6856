import { Option } from 'commander';
import { SERVER_SETTINGS, type Setting } from './server-settings.js';

/** A flag that can also be given as an environment variable. The flag beats the variable. */
export function flagOrVariable(flags: string, variable: string, help: string): Option {
  // Hosts and compose files leave a variable empty to mean that it is not set.
  return process.env[variable]?.trim() === '' ? new Option(flags, help) : new Option(flags, help).env(variable);
}

/** Like `flagOrVariable`, with a parser and a default. */
export function setting<Value>(
  flags: string,
  variable: string,
  help: string,
  { parse, preset }: Setting<Value>,
): Option {
  return flagOrVariable(flags, variable, help).argParser(parse).default(preset);
}

export function databaseSetting(): Option {
  return setting(
    '--database <where>',
    'INAROW_DATABASE',
    'a file, :memory: or a postgres:// URL',
    SERVER_SETTINGS.database,
  );
}

export function signupKeySetting(help: string): Option {
  return setting('--signup-key <key>', 'INAROW_SIGNUP_KEY', help, SERVER_SETTINGS.signupKey);
}
