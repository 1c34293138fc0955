import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

type Request = (method: string, params: object) => Promise<any>;

/** Talks JSON-RPC with a Node script on its standard streams while `use` runs. `answer` serves the script's own requests. */
export async function withJsonRpc<T>(
  args: string[],
  options: SpawnOptions,
  use: (request: Request) => Promise<T>,
  answer: (method: string, params: any) => unknown = () => ({}),
) {
  const child = spawn(process.execPath, args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const waiting: ((reply: any) => void)[] = [];
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { id, method, params, ...reply } = line.startsWith('{') ? JSON.parse(line) : ({} as any);
    if (id === undefined) return;
    if (method) send({ id, result: answer(method, params) });
    else waiting[id](reply);
  });
  try {
    return await use(async (method, params) => {
      const replied = new Promise<any>((resolve) => send({ id: waiting.push(resolve) - 1, method, params }));
      const { result, error } = await Promise.race([replied, exited.then(([code]) => ({ error: { exitCode: code } }))]);
      if (error) throw new Error(`${method} failed: ${JSON.stringify(error)}`);
      return result;
    });
  } finally {
    child.kill();
    await exited;
  }
}
