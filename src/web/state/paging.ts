export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A list that is polled must not cost more requests than this, however few of its items are wanted. */
const MOST_PAGES = 10;

/** Reads on from `cursor` until `count` items are wanted, so that unwanted ones cannot crowd them out. */
export async function gather<Item>(
  ask: (cursor: string | undefined) => Promise<Page<Item>>,
  { count = Infinity, isWanted, cursor }: { count?: number; isWanted?: (item: Item) => boolean; cursor?: string } = {},
): Promise<Page<Item>> {
  const items: Item[] = [];
  for (let pages = 1; ; pages++) {
    const { items: more, nextCursor } = await ask(cursor);
    items.push(...more);
    const found = isWanted ? items.filter(isWanted).length : items.length;
    if (nextCursor === null || found >= count || pages === MOST_PAGES) return { items, nextCursor };
    cursor = nextCursor;
  }
}
