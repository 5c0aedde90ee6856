import type { Profile } from '../../client/index.js';
import { counted, VARIANT_NAMES } from '../words/terms.js';

export function Ratings({ profile: { record, ratings } }: { profile: Profile }) {
  return (
    <>
      <p>
        {counted(record.wins, 'win')}, {counted(record.draws, 'draw')} and {counted(record.losses, 'loss', 'losses')}
      </p>
      {ratings.length === 0 ? (
        <p class="note">No rated game yet.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th class="who">Game</th>
              <th>Rating</th>
              <th>Games</th>
            </tr>
          </thead>
          <tbody>
            {ratings.map(({ variant, rating, deviation, games }) => (
              <tr>
                <td class="who">{VARIANT_NAMES[variant]}</td>
                <td>
                  {rating} <span class="note">± {deviation}</span>
                </td>
                <td>{games}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
