import type { NewGameRequest, Variant } from '../client/index.js';
import { byId, fieldOf, setText } from './dom.js';
import { lastName } from './identity.js';
import { api } from './server.js';

const RETRY_MS = 2000;

/** The form for a new game. */
export class Setup {
  readonly form = byId('setup', HTMLFormElement);
  private variants: Variant[] = [];

  constructor(private readonly onChange: () => void) {
    fieldOf(this.form, 'name').value = lastName();
    this.form.addEventListener('change', () => this.update());
    this.showWhatApplies();
    this.loadVariants();
  }

  get name(): string {
    return this.value('name').trim();
  }

  get size(): { rows: number; cols: number } {
    const side = (name: string) => (fieldOf(this.form, name).validity.valid ? Number(this.value(name)) : 3);
    if (this.isCustom) return { rows: side('rows'), cols: side('cols') };
    return this.variant?.rules ?? { rows: 3, cols: 3 };
  }

  get settings(): NewGameRequest {
    const opponent = this.value('opponent');
    const rules = { ...this.customRules, maxMarks: this.numberOrNull('maxMarks') };
    return {
      ...(this.isCustom ? { rules } : { variant: this.value('variant') }),
      opponent,
      first: this.value('first'),
      ...(opponent === 'computer' && { level: this.value('level') }),
      ...(opponent === 'online' && {
        listed: fieldOf(this.form, 'listed').checked,
        moveSeconds: this.numberOrNull('moveSeconds'),
      }),
    } as NewGameRequest;
  }

  get customRules() {
    const [rows, cols, winLength] = ['rows', 'cols', 'winLength'].map((name) => Number(this.value(name)));
    return { rows, cols, winLength, overlineWins: fieldOf(this.form, 'overlineWins').checked };
  }

  private get isCustom(): boolean {
    return this.value('variant') === 'custom';
  }

  private get variant(): Variant | undefined {
    return this.variants.find(({ name }) => name === this.value('variant'));
  }

  private value(name: string): string {
    return fieldOf(this.form, name).value;
  }

  private numberOrNull(name: string): number | null {
    return this.value(name) === '' ? null : Number(this.value(name));
  }

  private loadVariants(): void {
    api()
      .variants()
      .then(
        ({ items }) => {
          this.variants = items;
          this.update();
        },
        () => setTimeout(() => this.loadVariants(), RETRY_MS),
      );
  }

  private update(): void {
    this.showWhatApplies();
    this.onChange();
  }

  private showWhatApplies(): void {
    const choices = [this.value('opponent'), this.isCustom ? 'custom' : 'preset'];
    for (const part of this.form.querySelectorAll<HTMLElement>('[data-when]')) {
      part.hidden = !choices.includes(part.dataset.when ?? '');
      // A hidden field that is required would block the form.
      for (const input of part.querySelectorAll('input')) input.disabled = part.hidden;
    }
    setText('about', this.variant?.description ?? '');
  }
}
