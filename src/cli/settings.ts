import { Option } from 'commander';
import { nonBlank } from './values.js';

/** A flag that can also be given as an environment variable. The flag beats the variable. */
export function setting<Value>(
  flags: string,
  variable: string,
  help: string,
  parse: (text: string) => Value,
  preset: Value,
): Option {
  return new Option(flags, help).env(variable).argParser(parse).default(preset);
}

export function databaseSetting(): Option {
  return setting(
    '--database <where>',
    'INAROW_DATABASE',
    'a file, :memory: or a postgres:// URL',
    nonBlank,
    'inarow.db',
  );
}
