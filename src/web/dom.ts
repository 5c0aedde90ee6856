/** The page's element with this id, checked to be of the kind that the code expects. */
export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${kind.name} with the id ${id}`);
}

/** Strings become text nodes, so a player's name can never become markup. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Writes only a change, since a screen reader repeats a live region whenever it is written. */
export function setText(id: string, text: string): void {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

export function setShown(id: string, isShown: boolean): void {
  byId(id, HTMLElement).hidden = !isShown;
}

/** Not `disabled`, which would throw the keyboard's focus off a button that was just pressed. */
export function setEnabled(element: Element, isEnabled: boolean): void {
  element.setAttribute('aria-disabled', String(!isEnabled));
}

let lastClicked: HTMLButtonElement | undefined;

export function onClick(id: string, action: () => unknown): void {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener('click', ({ detail: clicks }) => {
    // The first half of a double click can put another button under the pointer.
    const isStray = clicks > 1 && lastClicked !== button;
    if (isStray || button.getAttribute('aria-disabled') === 'true') return;
    lastClicked = button;
    action();
  });
}

export function onSubmit(form: HTMLFormElement, action: () => unknown): void {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    action();
  });
}

export function fieldOf(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}
