import type { Command } from 'commander';
import type { ServeOptions } from './serve.js';
import { databaseSetting, flagOrVariable, setting, signupKeySetting } from './settings.js';
import { nonBlank, onOrOff, origins, wholeNumber } from './values.js';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the API, its docs and the web page')
    .addOption(setting('--port <port>', 'PORT', 'the port; 0 takes a free one', wholeNumber(0, 65535), 3000))
    .addOption(setting('--host <host>', 'INAROW_HOST', 'the address to listen on', nonBlank, '127.0.0.1'))
    .addOption(databaseSetting())
    .addOption(
      setting(
        '--rate-limit <count>',
        'INAROW_RATE_LIMIT',
        'requests a minute for each player, or address without a token; 0 lifts every limit on one client',
        wholeNumber(0),
        6000,
      ),
    )
    .addOption(
      setting('--max-streams <count>', 'INAROW_MAX_STREAMS', 'the most open event streams', wholeNumber(0), 10000),
    )
    .addOption(
      setting(
        '--cors-origins <list>',
        'INAROW_CORS_ORIGINS',
        'the sites that may call it from a browser, with commas between',
        origins,
        '*',
      ),
    )
    .addOption(
      setting('--trust-proxy <hops>', 'INAROW_TRUST_PROXY', 'how many proxies stand in front', wholeNumber(0, 100), 0),
    )
    .addOption(
      flagOrVariable('--log-level <level>', 'INAROW_LOG_LEVEL', 'the least that is logged')
        .choices(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'])
        .default('info'),
    )
    .addOption(
      setting('--metrics [on]', 'INAROW_METRICS', 'serve Prometheus metrics at /metrics', onOrOff, false).preset(
        'true',
      ),
    )
    .addOption(signupKeySetting('make new players only for callers who know this key'))
    .action(async (options: ServeOptions) => (await import('./serve.js')).serve(options));
}
