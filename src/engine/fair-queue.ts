/**
 * A queue that serves addresses in turn, and within an address its clients in turn. So one with many items does
 * not hold up one with few, and signing up more players gains nothing.
 */
export class FairQueue<Item> {
  size = 0;

  /** A map keeps its order of insertion, which here is whose turn it is. */
  private readonly byAddress = new Map<string, Map<string, Item[]>>();

  add(address: string, client: string, item: Item): void {
    const byClient = this.byAddress.get(address) ?? new Map<string, Item[]>();
    this.byAddress.set(address, byClient.set(client, [...(byClient.get(client) ?? []), item]));
    this.size++;
  }

  take(): Item | undefined {
    for (const [address, byClient] of this.byAddress) {
      const [[client, [item]]] = byClient;
      this.remove(address, client, item);
      sendToBack(byClient, client);
      sendToBack(this.byAddress, address);
      return item;
    }
    return undefined;
  }

  /** Tells whether the item was still waiting. */
  remove(address: string, client: string, item: Item): boolean {
    const byClient = this.byAddress.get(address);
    const items = byClient?.get(client);
    if (!byClient || !items?.includes(item)) return false;
    items.splice(items.indexOf(item), 1);
    if (items.length === 0) byClient.delete(client);
    if (byClient.size === 0) this.byAddress.delete(address);
    this.size--;
    return true;
  }
}

function sendToBack<Value>(map: Map<string, Value>, key: string): void {
  const value = map.get(key);
  if (value !== undefined && map.delete(key)) map.set(key, value);
}
