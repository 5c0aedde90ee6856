import { nonBlank, onOrOff, oneOf, origins, wholeNumber } from './values.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

/** The flags of `inarow serve`, in camel case. `docs/hosting.md` describes them. */
export interface ServerSettings {
  port: number;
  host: string;
  database: string;
  rateLimit: number;
  maxStreams: number;
  corsOrigins: '*' | string[];
  trustProxy: number;
  logLevel: (typeof LOG_LEVELS)[number];
  metrics: boolean;
  signupKey?: string;
  static?: string;
}

/** What a caller may give: any of the settings, and the origins also as the text of their flag. */
export type ServerOptions = Partial<Omit<ServerSettings, 'corsOrigins'> & { corsOrigins: string | string[] }>;

export interface Setting<Value> {
  /** Throws if the text is no value of the setting. */
  parse: (text: string) => Value;
  preset: Value;
}

/** The checks and the defaults, which the command and `startServer` share. */
export const SERVER_SETTINGS: { [Name in keyof Required<ServerSettings>]: Setting<ServerSettings[Name]> } = {
  port: { parse: wholeNumber(0, 65535), preset: 3000 },
  host: { parse: nonBlank, preset: '127.0.0.1' },
  database: { parse: nonBlank, preset: 'inarow.db' },
  rateLimit: { parse: wholeNumber(0), preset: 6000 },
  maxStreams: { parse: wholeNumber(0), preset: 10000 },
  corsOrigins: { parse: origins, preset: '*' },
  trustProxy: { parse: wholeNumber(0, 100), preset: 0 },
  logLevel: { parse: oneOf(LOG_LEVELS), preset: 'info' },
  metrics: { parse: onOrOff, preset: false },
  signupKey: { parse: nonBlank, preset: undefined },
  static: { parse: nonBlank, preset: undefined },
};

/** Checks each option as the text of its flag, and fills in the defaults. */
export function settingsFrom(options: ServerOptions): ServerSettings {
  const names = Object.keys(SERVER_SETTINGS) as (keyof ServerSettings)[];
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(SERVER_SETTINGS, name));
  if (unknown !== undefined) throw new TypeError(`${unknown} is not an option. They are ${names.join(', ')}.`);
  const valueOf = (name: keyof ServerSettings) => {
    const [{ parse, preset }, given] = [SERVER_SETTINGS[name], options[name] ?? null];
    if (given === null) return preset;
    try {
      // Otherwise `signupKey: false` would make "false" the key.
      const isText = typeof given === 'string' || (name === 'corsOrigins' && Array.isArray(given));
      if (!isText && typeof given !== typeof preset) throw new TypeError(`It cannot be of type ${typeof given}.`);
      return Array.isArray(given) && given.length === 0 ? given : parse(String(given));
    } catch (error) {
      throw new TypeError(`The option ${name} is invalid. ${(error as Error).message}`);
    }
  };
  return Object.fromEntries(names.map((name) => [name, valueOf(name)])) as unknown as ServerSettings;
}
