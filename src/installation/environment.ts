import type { Installation } from './installation';

/** An environment variable's value, which may be a secret. Windows reads the names in any letter case. */
export function getEnv(name: string, { env, app }: Pick<Installation, 'env' | 'app'>): string | undefined {
  if (app.platform !== 'win32') return Object.hasOwn(env, name) ? env[name] : undefined;
  return Object.entries(env).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}
