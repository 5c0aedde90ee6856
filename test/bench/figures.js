import { availableParallelism, cpus } from 'node:os';

export function percentile(values, share) {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => percentile(values, 0.5);

export const rounded = (value, digits = 0) => Number(value.toFixed(digits));

/** The CPU time that this process has used. */
export function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export function printMachine() {
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
}

/** `rows` maps each row's name to its figures. */
export function printTable(title, rows) {
  console.log(`\n${title}`);
  console.table(rows);
}
