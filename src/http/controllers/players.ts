import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Patch,
  Post,
  Response,
  Query,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { Status } from '../../rules/position.js';
import type { GameList } from '../../service/games/answers.js';
import type { NewPlayer, NewPlayerRequest, Profile, RenameRequest, Token } from '../../service/players/types.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

@Route('v1')
@Tags('Players')
@Middlewares(validateRequest)
export class PlayersController extends ApiController {
  /**
   * You need a player only for online games, or to keep others from changing your games. The `token`
   * is shown only once. If you choose the `token` yourself, the call is safe to repeat: it then gives the same player.
   * @summary Create a player
   */
  @Post('players')
  @Extension('x-cost', 'light')
  @SuccessResponse(201, 'The player and their token')
  @Response<NewPlayer>(200, 'The player who already had this token, with their name unchanged')
  @Extension('x-problems', ['forbidden'])
  async createPlayer(@Body() body: NewPlayerRequest): Promise<NewPlayer> {
    const { player, isNew } = await this.services.players.register(body);
    this.setHeader('Cache-Control', 'no-store');
    this.setStatus(isNew ? 201 : 200);
    return player;
  }

  /**
   * The player whom the token belongs to, with their wins, losses, draws and ratings.
   * @summary Read your profile
   */
  @Get('me')
  @Extension('x-cost', 'light')
  @Security('token')
  @SuccessResponse(200, 'The player')
  getMe(): Promise<Profile> {
    return this.services.players.ownProfile(this.player);
  }

  /**
   * Games, standings and the leaderboard show the new name. No game's `version` changes, so a cached or streamed game
   * keeps the old name until it next changes.
   * @summary Change your name
   */
  @Patch('me')
  @Extension('x-cost', 'light')
  @Security('token')
  @SuccessResponse(200, 'The player')
  renameMe(@Body() body: RenameRequest): Promise<Profile> {
    return this.services.players.rename(this.player, body.name);
  }

  /**
   * The games that you host or have joined, newest first.
   * @summary List your games
   * @param status Only games with this status.
   * @param myTurn Only games in which you may move now, or only the others.
   * @param finished Only games that are over, or only the others.
   * @param tag Only games with exactly this `tag`.
   * @param limit The default is 20.
   * @isInt limit
   * @minimum limit 1
   * @maximum limit 100
   * @param cursor The `nextCursor` of the page before.
   */
  @Get('me/games')
  @Extension('x-cost', 'heavy')
  @Extension('x-clock', 'read')
  @Security('token')
  @SuccessResponse(200, 'A page of games')
  listMyGames(
    @Query() status?: Status,
    @Query() myTurn?: boolean,
    @Query() limit?: number,
    @Query() cursor?: string,
    @Query() finished?: boolean,
    @Query() tag?: string,
  ): Promise<GameList> {
    return this.services.gameLists.ofPlayer(this.player, { status, myTurn, finished, tag }, { limit, cursor });
  }

  /**
   * The old token stops working when the new one is first used, so a lost answer locks nobody out.
   * @summary Replace your token
   */
  @Post('me/token')
  @Extension('x-cost', 'light')
  @Security('token')
  @SuccessResponse(200, 'The new token')
  async replaceToken(): Promise<Token> {
    this.setHeader('Cache-Control', 'no-store');
    return { token: await this.services.players.replaceToken(this.player) };
  }

  /**
   * The token stops working. You leave the leaderboard, and withdraw from unfinished tournaments. Your games and
   * tournaments stay, with null for your name. Each unfinished game gains a version.
   * @summary Delete your player
   */
  @Delete('me')
  @Extension('x-cost', 'heavy')
  @Security('token')
  @SuccessResponse(204, 'The player is gone')
  async deleteMe(): Promise<void> {
    await this.services.players.delete(this.player);
  }
}
