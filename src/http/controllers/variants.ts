import { Extension, Get, Middlewares, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { VARIANTS, type Variant } from '../../rules/variants.js';
import { validateRequest } from '../request/validate.js';
import { ApiController } from './api-controller.js';

export interface VariantList {
  items: Variant[];
}

@Route('v1/variants')
@Tags('Games')
@Middlewares(validateRequest)
export class VariantsController extends ApiController {
  /**
   * A variant is only a preset: when you create a game, `rules` can replace any of its fields.
   * @summary List the variants
   */
  @Get()
  @Extension('x-cost', 'light')
  @SuccessResponse(200, 'The variants')
  listVariants(): VariantList {
    return { items: Object.values(VARIANTS) };
  }
}
