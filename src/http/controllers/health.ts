import { Extension, Get, NoSecurity, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { ApiController } from './api-controller.js';

export interface Health {
  /** Always `ok`: a failure is a problem document. */
  status: string;
}

@Route('healthz')
@Tags('Server')
export class HealthController extends ApiController {
  /**
   * Succeeds only if the database answers. It does not count towards the rate limit.
   * @summary Check the server
   */
  @Get()
  @Extension('x-cost', 'light')
  @NoSecurity()
  @SuccessResponse(200, 'The server works')
  async checkHealth(): Promise<Health> {
    await this.services.store.ping();
    return { status: 'ok' };
  }
}
