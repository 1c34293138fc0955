import { runVSCodeCommand } from '@vscode/test-electron';
import { chromium, type Page } from 'playwright-core';
import { freePort } from '../loopback';
import { programs, runProgram, startProgram, type Route } from '../programs';
import { until } from '../until';

export interface Launch {
  userData: string;
  extensions: string;
  env: NodeJS.ProcessEnv;
  trusted: boolean;
  /** A path or a URI. */
  open?: { kind: 'folder' | 'workspace'; location: string };
}

export interface Window {
  page: Page;
  close(): Promise<void>;
}

export async function installExtensions(launch: Launch, packages: string[]) {
  const { route } = programs();
  const args = [...profileArguments(launch), ...packages.flatMap((file) => ['--install-extension', file])];
  if (route.name === 'desktop') await runVSCodeCommand(args, { ...route.download, spawn: { env: launch.env } });
  else await runProgram(route.node, [route.entry, ...args], { env: launch.env });
}

export function openWindow(launch: Launch): Promise<Window> {
  const { route } = programs();
  return route.name === 'desktop' ? openDesktop(route, launch) : openCodeServer(route, launch);
}

/** `runTests` is no use here: it turns workspace trust off and keeps the editor's storage in memory. */
async function openDesktop({ executable }: Route & { name: 'desktop' }, launch: Launch): Promise<Window> {
  const port = await freePort();
  const { open } = launch;
  const args = [
    ...windowArguments(launch),
    `--remote-debugging-port=${port}`,
    ...['--no-sandbox', '--disable-updates', '--skip-welcome', '--skip-release-notes', '--use-inmemory-secretstorage'],
    open?.location.startsWith('virtual:') ? `--folder-uri=${open.location}` : (open?.location ?? '--new-window'),
  ];
  const editor = startProgram(executable, args, { env: launch.env });
  const browser = await until(() => chromium.connectOverCDP(`http://127.0.0.1:${port}`));
  const page = await until(() => browser.contexts()[0]?.pages()[0]);
  return { page, close: () => browser.close().finally(editor.stop) };
}

async function openCodeServer(route: Route & { name: 'code-server' }, launch: Launch): Promise<Window> {
  const args = [...windowArguments(launch), '--bind-addr=127.0.0.1:0', '--disable-update-check'];
  const password = crypto.randomUUID();
  const server = startProgram(route.node, [route.entry, ...args], { env: { ...launch.env, PASSWORD: password } });
  const browser = await chromium.launch({ executablePath: route.browser, args: ['--disable-gpu', '--disable-quic'] });
  const address = await until(() => {
    const [, found] = /HTTP server listening on (\S+)/.exec(server.output()) ?? [];
    if (!found) throw new Error(`code-server did not start:\n${server.output()}`);
    return found;
  });
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await context.request.post(`${address}login`, { form: { password }, maxRedirects: 0 });
  const page = await context.newPage();
  const query = launch.open ? { [launch.open.kind]: launch.open.location } : { ew: 'true' };
  await page.goto(`${address}?${new URLSearchParams(query)}`, { waitUntil: 'commit' });
  return { page, close: () => browser.close().finally(server.stop) };
}

function profileArguments({ userData, extensions }: Launch) {
  return [`--user-data-dir=${userData}`, `--extensions-dir=${extensions}`];
}

function windowArguments(launch: Launch) {
  return [...profileArguments(launch), '--disable-telemetry', ...(launch.trusted ? ['--disable-workspace-trust'] : [])];
}
