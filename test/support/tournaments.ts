import { bodyOf } from './api.js';

/** An open tournament that `players` have joined. */
export async function openTournament(api, players, settings = {}) {
  const organiser = await api.player('Organiser');
  const body = { name: 'Cup', moveSeconds: 3600, ...settings };
  const { id } = bodyOf(await api.post('/v1/tournaments', body, organiser), 201);
  const path = `/v1/tournaments/${id}`;
  for (const player of players) bodyOf(await api.post(`${path}/join`, undefined, player), 200);
  const games = async (server = api) => bodyOf(await server.get(`${path}/games?limit=100`), 200).items;
  return {
    id,
    path,
    organiser,
    start: async () => bodyOf(await api.post(`${path}/start`, undefined, organiser), 200),
    read: async (server = api) => bodyOf(await server.get(path), 200),
    games,
    running: async () => (await games()).filter(({ status }) => status === 'C'),
    finish: (caller = organiser) => api.post(`${path}/finish`, undefined, caller),
    pause: (player, server = api) => server.post(`${path}/pause`, undefined, player),
    resume: (player, server = api) => server.delete(`${path}/pause`, player),
    withdraw: (player, caller = player, server = api) => server.delete(`${path}/players/${player.id}`, caller),
  };
}

/** Of a game's two players, the one who comes later in `players`. */
export function weakerIn({ host, guest }, players) {
  return players.findLast(({ id }) => id === host.id || id === guest.id);
}

export function tableOf({ standings }) {
  return standings.map(({ rank, player, points, wins, draws, losses }) => [
    rank,
    player.name,
    points,
    wins,
    draws,
    losses,
  ]);
}
