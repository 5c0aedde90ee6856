import { useState } from 'preact/hooks';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NameField, NumberField, TextField } from '../parts/fields.js';
import { usePages } from '../parts/game-lists.js';
import { ClockFields, RulesFields } from '../parts/settings-fields.js';
import { Card, Notice } from '../parts/text.js';
import { useStore, useTask, useTitle } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { asPlayer, players } from '../state/players.js';
import { go, hrefOf } from '../state/router.js';
import { api } from '../state/server.js';
import { matchSettings, termsOf } from '../state/settings.js';
import { nameTerms, TOURNAMENT_STATES } from '../words/terms.js';

export function TournamentsScreen() {
  useTitle('Tournaments');
  return (
    <div class="columns">
      <NewTournament />
      <OwnTournaments />
    </div>
  );
}

function NewTournament() {
  const [name, setName] = useState('');
  const [gamesPerPair, setGamesPerPair] = useState('2');
  const [playsToo, setPlaysToo] = useState(true);
  const task = useTask();
  function create() {
    const request = { ...termsOf(matchSettings.value), name, gamesPerPair: Number(gamesPerPair) };
    task.run(
      (options) =>
        asPlayer(options.signal, async (client) => {
          const tournament = await client.createTournament(request, options);
          // No idempotency key here: the key belongs to the create request, and joining is idempotent anyway.
          return playsToo ? client.joinTournament(tournament.id, { signal: options.signal }) : tournament;
        }),
      ({ id }) => go({ screen: 'tournament', id }),
    );
  }
  return (
    <Card title="New tournament">
      <Form id="new-tournament" onSubmit={create}>
        <TextField label="Its name" value={name} onChange={setName} />
        <RulesFields store={matchSettings} />
        <ClockFields store={matchSettings} />
        <NumberField
          label="Games for each pair"
          min={1}
          max={20}
          value={gamesPerPair}
          onChange={setGamesPerPair}
          isWide
        />
        <NameField />
        <Checkbox label="I play too" value={playsToo} onChange={setPlaysToo} />
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          Create the tournament
        </Button>
        <Notice text={task.notice} />
      </Form>
    </Card>
  );
}

function OwnTournaments() {
  const player = useStore(players).at(0);
  const { data, notice, pager } = usePages(
    player?.id ?? null,
    (cursor, options) => api(player?.token).myTournaments({ cursor }, options),
    useStore(tournamentChanges),
  );
  const isEmpty = !player || data?.items.length === 0;
  return (
    <Card id="own-tournaments" title="Your tournaments" tools={pager}>
      <ul class="links">
        {data?.items.map((tournament) => (
          <li key={tournament.id}>
            <a href={hrefOf({ screen: 'tournament', id: tournament.id })}>
              <bdi class="title">{tournament.name}</bdi>
              <span class="note">
                {TOURNAMENT_STATES[tournament.state]} · {nameTerms(tournament)}
              </span>
            </a>
          </li>
        ))}
      </ul>
      <p class="note">
        {notice ||
          (isEmpty && 'None yet. In a tournament everyone plays everyone. Create one, and send its link around.')}
      </p>
    </Card>
  );
}
