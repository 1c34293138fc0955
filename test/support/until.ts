import { setTimeout as sleep } from 'node:timers/promises';

type Truthy<T> = Exclude<T, false | null | undefined>;

/** Polls until `probe` gives something truthy without throwing, and returns that. It may hold assertions. */
export async function until<T>(probe: () => T | Promise<T>, timeout = 60_000): Promise<Truthy<T>> {
  const deadline = Date.now() + timeout;
  for (;;) {
    let failure: unknown;
    try {
      const value = await probe();
      if (value) return value as Truthy<T>;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw failure ?? new Error(`Still not true after ${timeout} ms: ${probe}`);
    await sleep(200);
  }
}
