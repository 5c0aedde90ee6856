import { useState } from 'preact/hooks';
import type { TournamentSummary } from '../../client/index.js';
import { Button } from '../parts/button.js';
import { Checkbox, Form, NumberField, TextField } from '../parts/fields.js';
import { OwnList } from '../parts/game-lists.js';
import { SenderFields } from '../parts/player-fields.js';
import { ClockFields, RulesFields } from '../parts/settings-fields.js';
import { Card } from '../parts/text.js';
import { useStore, useTitle } from '../state/hooks.js';
import { tournamentChanges } from '../state/own-games.js';
import { clientOfSender } from '../state/players.js';
import { go, hrefOf } from '../state/router.js';
import { matchSettings, termsOf } from '../state/settings.js';
import { useTask } from '../state/task.js';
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
  const [dropIn, setDropIn] = useState(true);
  const task = useTask();
  function create(form: FormData) {
    const request = { ...termsOf(matchSettings.value), name, dropIn, gamesPerPair: Number(gamesPerPair) };
    task.run(
      async (options) => {
        const client = await clientOfSender(form, options.signal);
        const tournament = await client.createTournament(request, options);
        // No idempotency key here: the key belongs to the create request, and joining is idempotent anyway.
        return playsToo ? client.joinTournament(tournament.id, { signal: options.signal }) : tournament;
      },
      ({ id }) => go({ screen: 'tournament', id }),
    );
  }
  return (
    <Card title="New tournament">
      <Form id="new-tournament" task={task} onSubmit={create}>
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
        <Checkbox label="Players may join late and take breaks" value={dropIn} onChange={setDropIn} />
        <SenderFields />
        <Checkbox label="I play too" value={playsToo} onChange={setPlaysToo} />
        <Button class="wide" isPrimary isEnabled={!task.isBusy}>
          Create the tournament
        </Button>
      </Form>
    </Card>
  );
}

function OwnTournaments() {
  return (
    <Card id="own-tournaments" title="Your tournaments">
      <OwnList
        ask={(client, cursor, options) => client.myTournaments({ cursor }, options)}
        show={(tournaments) => <TournamentLinks tournaments={tournaments} />}
        whenEmpty="None yet. In a tournament everyone plays everyone. Create one, and send its link around."
        refreshKey={useStore(tournamentChanges)}
      />
    </Card>
  );
}

function TournamentLinks({ tournaments }: { tournaments: TournamentSummary[] }) {
  return (
    <ul class="links">
      {tournaments.map((tournament) => (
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
  );
}
