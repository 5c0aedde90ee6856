/** Starts some work, and calls `leave` once when its place is free again. */
export type Job = (leave: () => void) => void;

interface Traffic {
  running: number;
  /** By caller. A map keeps its order of insertion, which here is whose turn it is. */
  waiting: Map<string, Job[]>;
}

/** Lets each address run a few jobs at a time. The rest wait, and the callers at that address take turns. */
export class Lane {
  private readonly byAddress = new Map<string, Traffic>();

  /** `places` may be changed at any time, and must be at least 1. */
  constructor(public places: number) {}

  enter(address: string, caller: string, job: Job): void {
    let traffic = this.byAddress.get(address);
    if (!traffic) this.byAddress.set(address, (traffic = { running: 0, waiting: new Map() }));
    if (traffic.running < this.places && traffic.waiting.size === 0) {
      this.run(address, traffic, job);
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

  private run(address: string, traffic: Traffic, job: Job): void {
    traffic.running++;
    job(() => {
      traffic.running--;
      for (let next; traffic.running < this.places && (next = takeNext(traffic));) this.run(address, traffic, next);
      if (traffic.running === 0) this.byAddress.delete(address);
    });
  }
}

/** The first caller's first job. That caller goes to the back. */
function takeNext({ waiting }: Traffic): Job | undefined {
  for (const [caller, jobs] of waiting) {
    if (jobs.length === 1 || waiting.size > 1) waiting.delete(caller);
    if (jobs.length > 1) waiting.set(caller, jobs);
    return jobs.shift();
  }
  return undefined;
}
