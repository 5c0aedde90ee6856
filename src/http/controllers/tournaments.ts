import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Path,
  Post,
  Query,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { GameList } from '../../service/games/answers.js';
import type { ResultsFormat } from '../../service/records/results.js';
import type { NewTournamentRequest, Tournament, TournamentList } from '../../service/tournaments/types.js';
import { rootOf } from '../links.js';
import { sendInParts } from '../parts.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Tournaments')
@Middlewares(validateRequest)
export class TournamentsController extends ApiController {
  /**
   * You are its organiser, and play only if you join. Its `id` is the invitation.
   * @summary Create a tournament
   */
  @Post('tournaments')
  @Extension('x-cost', 'heavy')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(201, 'The new tournament')
  async createTournament(@Body() body: NewTournamentRequest): Promise<Tournament> {
    const tournament = await this.services.tournaments.create(body, this.player, this.call);
    this.setHeader('Location', `${rootOf(this.request)}v1/tournaments/${tournament.id}`);
    return tournament;
  }

  /**
   * While it is open or, with `dropIn`, running, and has fewer than 64 players. A player who has joined may repeat the
   * call, which ends their break.
   * @summary Join a tournament
   */
  @Post('tournaments/{id}/join')
  @Extension('x-cost', 'heavy')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The tournament, with you in its standings')
  @Extension('x-problems', ['tournament-not-found', 'not-available'])
  joinTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.join(id, this.player, this.call);
  }

  /**
   * Only while it is open. After the start, withdraw instead.
   * @summary Leave a tournament
   */
  @Delete('tournaments/{id}/join')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(200, 'The tournament without you')
  @Extension('x-problems', ['tournament-not-found', 'not-available'])
  leaveTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.leave(id, this.player, this.call);
  }

  /**
   * For the organiser, once two players have joined. The server then makes each game, with both seats taken and its
   * clock running, as soon as both of its players are free. A side that does not move loses by `timeout`; with
   * `dropIn`, it takes a break instead unless both sides have moved.
   * @summary Start a tournament
   */
  @Post('tournaments/{id}/start')
  @Extension('x-cost', 'heavy')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The running tournament')
  @Extension('x-problems', ['tournament-not-found', 'forbidden', 'not-available'])
  startTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.start(id, this.player, this.call);
  }

  /**
   * Only with `dropIn`. No game is made for you until you end the break. Your running game goes on if you have moved
   * in it, and is otherwise put back, to be played later.
   * @summary Take a break
   */
  @Post('tournaments/{id}/pause')
  @Extension('x-cost', 'heavy')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The tournament, with you as paused')
  @Extension('x-problems', ['tournament-not-found', 'not-available'])
  pauseTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.setPaused(id, this.player, true, this.call);
  }

  /**
   * Games are made for you again.
   * @summary End your break
   */
  @Delete('tournaments/{id}/pause')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(200, 'The tournament, with you as active')
  @Extension('x-problems', ['tournament-not-found', 'not-available'])
  resumeTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.setPaused(id, this.player, false, this.call);
  }

  /**
   * For that player or the organiser. Before the start, this takes the player off the list. Afterwards it is for good:
   * they lose the games that they owe to those who stay, and their running game is resigned. A player whom the
   * organiser removes ranks last, but plays on in a game in which both sides have moved.
   * @param playerId The player's `id`, as `standings` shows it.
   * @summary Withdraw a player
   */
  @Delete('tournaments/{id}/players/{playerId}')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(200, 'The tournament')
  @Extension('x-problems', ['tournament-not-found', 'player-not-found', 'forbidden', 'not-available'])
  withdrawPlayer(@Path() id: string, @Path() playerId: string): Promise<Tournament> {
    return this.services.tournaments.withdraw(id, playerId, this.player);
  }

  /**
   * For the organiser or, once they are deleted, for any of its players while no game runs. Nobody more joins and no
   * more games are made. When the running games have ended it is `finished`, and the unplayed ones score for nobody.
   * @summary Finish a tournament
   */
  @Post('tournaments/{id}/finish')
  @Extension('x-cost', 'heavy')
  @Extension('x-repeatable', true)
  @Security('token')
  @SuccessResponse(200, 'The tournament, finishing or finished')
  @Extension('x-problems', ['tournament-not-found', 'forbidden', 'not-available'])
  finishTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.finish(id, this.player, this.call);
  }

  /**
   * Whoever knows a tournament's id may read it.
   * @summary Read a tournament
   */
  @Get('tournaments/{id}')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'The tournament')
  @Extension('x-problems', ['tournament-not-found'])
  getTournament(@Path() id: string): Promise<Tournament> {
    return this.services.tournaments.read(id);
  }

  /**
   * Those made so far, newest first.
   * @summary List a tournament's games
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   * @param finished Only games that are over, or only those that are running.
   */
  @Get('tournaments/{id}/games')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'A page of games')
  @Extension('x-problems', ['tournament-not-found'])
  async listTournamentGames(
    @Path() id: string,
    @Query() limit?: number,
    @Query() cursor?: string,
    @Query() finished?: boolean,
  ): Promise<GameList> {
    await this.services.tournaments.load(id);
    return this.services.gameLists.inTournament(id, { finished }, { limit, cursor });
  }

  /**
   * Its finished games, oldest first, without those that were put back. A forfeit has no row.
   * @summary Export a tournament's results
   * @param format The default is `csv`.
   */
  @Get('tournaments/{id}/record')
  @Extension('x-cost', 'heavy')
  @SuccessResponse(200, 'The results', ['text/csv', 'text/plain'])
  @Extension('x-problems', ['tournament-not-found'])
  async exportTournament(@Path() id: string, @Query() format?: ResultsFormat): Promise<string> {
    await this.services.tournaments.load(id);
    const extension = format ?? 'csv';
    this.response.attachment(`results.${extension}`).type(extension === 'csv' ? 'text/csv' : 'text/plain');
    await sendInParts(this.request, this.response, this.services.results.partsOf(id, extension));
    return '';
  }

  /**
   * Those that you made or joined, newest first.
   * @summary List your tournaments
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   */
  @Get('me/tournaments')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(200, 'A page of tournaments')
  listMyTournaments(@Query() limit?: number, @Query() cursor?: string): Promise<TournamentList> {
    return this.services.tournaments.ofPlayer(this.player, { limit, cursor });
  }

  /**
   * For the organiser. No more games are made, and those that were made stay.
   * @summary Delete a tournament
   */
  @Delete('tournaments/{id}')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(204, 'The tournament is gone')
  @Extension('x-problems', ['tournament-not-found', 'forbidden'])
  async deleteTournament(@Path() id: string): Promise<void> {
    await this.services.tournaments.delete(id, this.player);
  }
}
