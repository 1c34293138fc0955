import type { Installation } from '../installation/installation';

/** How a surface reads the place that it runs in. */
export interface Readers {
  readInstallation(): Promise<Installation>;
}

/** A surface's readers, with the workers and content-keyed caches that outlive a call. */
export interface Host extends Readers {
  dispose(): Promise<void>;
}

export function createHost(readers: Readers): Host {
  return {
    ...readers,
    dispose: () => Promise.resolve(),
  };
}
