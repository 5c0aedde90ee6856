/**
 * A fair queue: round robin over addresses, and within an address over its clients. So a client with many items does
 * not hold up one with few, and signing up more players gains nothing.
 */
export class FairQueue<Item> {
  size = 0;

  /** Maps and sets keep their order of insertion, which serves as the order of service. */
  private readonly byAddress = new Map<string, Map<string, Set<Item>>>();

  add(address: string, client: string, item: Item): void {
    const byClient = this.byAddress.get(address) ?? new Map<string, Set<Item>>();
    this.byAddress.set(address, byClient.set(client, (byClient.get(client) ?? new Set<Item>()).add(item)));
    this.size++;
  }

  /** Removes and returns the next item, of the given address or of any. */
  take(address = this.byAddress.keys().next().value ?? ''): Item | undefined {
    const byClient = this.byAddress.get(address);
    if (!byClient) return undefined;
    const [[client, [item]]] = byClient;
    this.remove(address, client, item);
    sendToBack(byClient, client);
    sendToBack(this.byAddress, address);
    return item;
  }

  /** Returns whether the item was still waiting. */
  remove(address: string, client: string, item: Item): boolean {
    const byClient = this.byAddress.get(address);
    const items = byClient?.get(client);
    if (!byClient || !items?.delete(item)) return false;
    if (items.size === 0) byClient.delete(client);
    if (byClient.size === 0) this.byAddress.delete(address);
    this.size--;
    return true;
  }
}

function sendToBack<Value>(map: Map<string, Value>, key: string): void {
  const value = map.get(key);
  if (value !== undefined && map.delete(key)) map.set(key, value);
}
