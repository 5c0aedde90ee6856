import { referenceTo, type Schema, type Spec } from '../http/openapi.js';

/* tsoa sees an event stream only as text. What its events hold is added to the spec here. */

const objectOf = (description: string, properties: Record<string, Schema>): Schema => ({
  description,
  type: 'object',
  properties,
  required: Object.keys(properties),
});

const PING = objectOf('The data of a `ping` event.', {
  now: { type: 'string', format: 'date-time', description: "The server's time, by which it judges a `deadline`." },
});
const DELETED = objectOf('The data of a `deleted` event.', { id: { type: 'string', description: "The game's id." } });
const READY: Schema = { description: 'The data of a `ready` event, which is empty.', type: 'object' };
const TOURNAMENT = objectOf('The data of a `tournament` event.', {
  id: { type: 'string', description: "The tournament's id." },
  state: referenceTo('TournamentEventState'),
});

/** The schema of each event's data, by the event's name. */
const GAME_EVENTS = { game: 'Game', ping: 'PingEvent', deleted: 'DeletedEvent' };
const PLAYER_EVENTS = { ...GAME_EVENTS, ready: 'ReadyEvent', tournament: 'TournamentEvent' };

const STREAMS = [
  { path: '/v1/games/{id}/events', name: 'GameStreamEvent', events: GAME_EVENTS },
  { path: '/v1/me/events', name: 'PlayerStreamEvent', events: PLAYER_EVENTS },
];

export function addEvents({ paths, components: { schemas } }: Spec): void {
  schemas.PingEvent = PING;
  schemas.DeletedEvent = DELETED;
  schemas.ReadyEvent = READY;
  schemas.TournamentEvent = TOURNAMENT;
  schemas.TournamentEventState = {
    description: "The tournament's `state`, or `deleted`.",
    type: 'string',
    enum: [...(schemas.TournamentState.enum ?? []), 'deleted'],
  };

  for (const { path, name, events } of STREAMS) {
    const list = Object.entries(events).map(([event, data]) => `\`${data}\` for \`${event}\``);
    schemas[name] = {
      description: `The \`data\` of one event, as JSON. The event's name says which: ${list.join(', ')}.`,
      anyOf: Object.values(events).map(referenceTo),
    };
    paths[path].get.responses[200].content = { 'text/event-stream': { schema: referenceTo(name) } };
  }
}
