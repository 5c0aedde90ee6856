/** A queue that serves its clients in turn, so that one with many items does not hold up one with few. */
export class FairQueue<Item> {
  size = 0;

  /** A map keeps its order of insertion, which here is whose turn it is. */
  private readonly byClient = new Map<string, Item[]>();

  add(client: string, item: Item): void {
    this.byClient.set(client, [...(this.byClient.get(client) ?? []), item]);
    this.size++;
  }

  take(): Item | undefined {
    for (const [client, [item, ...rest]] of this.byClient) {
      this.byClient.delete(client);
      if (rest.length > 0) this.byClient.set(client, rest);
      this.size--;
      return item;
    }
    return undefined;
  }

  /** Tells whether the item was still waiting. */
  remove(client: string, item: Item): boolean {
    const items = this.byClient.get(client) ?? [];
    if (!items.includes(item)) return false;
    items.splice(items.indexOf(item), 1);
    if (items.length === 0) this.byClient.delete(client);
    this.size--;
    return true;
  }
}
