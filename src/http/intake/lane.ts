/** Starts some work, and calls `leave` once when its place is free again. */
export type Job = (leave: () => void) => void;

/** Lets each address run a few jobs at a time. The rest wait, and the callers at that address take turns. */
export class Lane {
  /** A map keeps its order of insertion, which in `waiting` is whose turn it is. */
  private readonly byAddress = new Map<string, { running: number; waiting: Map<string, Job[]> }>();

  constructor(private readonly places: number) {}

  enter(address: string, caller: string, job: Job): void {
    let traffic = this.byAddress.get(address);
    if (!traffic) this.byAddress.set(address, (traffic = { running: 0, waiting: new Map() }));
    if (traffic.running < this.places) {
      traffic.running++;
      job(() => this.passOn(address));
    } else {
      const jobs = traffic.waiting.get(caller);
      if (jobs) jobs.push(job);
      else traffic.waiting.set(caller, [job]);
    }
  }

  /** Forgets a job, if it still waits. */
  withdraw(address: string, caller: string, job: Job): void {
    const waiting = this.byAddress.get(address)?.waiting;
    const jobs = waiting?.get(caller);
    if (jobs?.includes(job)) jobs.splice(jobs.indexOf(job), 1);
    if (jobs?.length === 0) waiting?.delete(caller);
  }

  private passOn(address: string): void {
    const traffic = this.byAddress.get(address);
    if (!traffic) return;
    for (const [caller, jobs] of traffic.waiting) {
      const job = jobs.shift();
      if (jobs.length === 0 || traffic.waiting.size > 1) traffic.waiting.delete(caller);
      if (jobs.length > 0) traffic.waiting.set(caller, jobs);
      job?.(() => this.passOn(address));
      return;
    }
    if (--traffic.running === 0) this.byAddress.delete(address);
  }
}
