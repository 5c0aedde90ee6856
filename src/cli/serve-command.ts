import type { Command } from 'commander';
import { SERVER_SETTINGS, type ServerSettings } from './server-settings.js';
import { databaseSetting, setting, signupKeySetting } from './settings.js';

export function addServeCommand(program: Command): void {
  const { port, host, rateLimit, maxStreams, corsOrigins, trustProxy, logLevel, metrics } = SERVER_SETTINGS;
  program
    .command('serve')
    .description('serve the API, its docs and the web page')
    .addOption(setting('--port <port>', 'PORT', 'the port; 0 takes a free one', port))
    .addOption(setting('--host <host>', 'INAROW_HOST', 'the address to listen on', host))
    .addOption(databaseSetting())
    .addOption(
      setting(
        '--rate-limit <count>',
        'INAROW_RATE_LIMIT',
        'requests a minute for each player, or address without a token; 0 lifts every limit on one client',
        rateLimit,
      ),
    )
    .addOption(setting('--max-streams <count>', 'INAROW_MAX_STREAMS', 'the most open event streams', maxStreams))
    .addOption(
      setting(
        '--cors-origins <list>',
        'INAROW_CORS_ORIGINS',
        'the sites that may call it from a browser, with commas between',
        corsOrigins,
      ),
    )
    .addOption(setting('--trust-proxy <hops>', 'INAROW_TRUST_PROXY', 'how many proxies stand in front', trustProxy))
    .addOption(
      setting(
        '--log-level <level>',
        'INAROW_LOG_LEVEL',
        'the least that is logged: trace, debug, info, warn, error, fatal or silent',
        logLevel,
      ),
    )
    .addOption(
      setting('--metrics [on]', 'INAROW_METRICS', 'serve Prometheus metrics at /metrics', metrics).preset('true'),
    )
    .addOption(signupKeySetting('make new players only for callers who know this key'))
    .addOption(
      setting(
        '--static <folder>',
        'INAROW_STATIC',
        'serve this folder in place of the web page',
        SERVER_SETTINGS.static,
      ),
    )
    .action(async (options: ServerSettings) => (await import('./serve.js')).serve(options));
}
