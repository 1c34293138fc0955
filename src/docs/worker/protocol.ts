import type { Progress } from '../job';
import type { Setup } from './request-sources';
import type { Requests } from './service';

export interface Request<Name extends keyof Requests = keyof Requests> {
  readonly type: 'request';
  readonly id: number;
  readonly name: Name;
  readonly input: Requests[Name]['input'];
  readonly setup: Setup;
}

export type ToWorker = Request | { readonly type: 'cancel'; readonly id: number } | { readonly type: 'close' };

export type FromWorker = { readonly id: number } & (
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'answer'; readonly output: unknown }
  | { readonly type: 'failure'; readonly message: string; readonly isInputError: boolean }
);
