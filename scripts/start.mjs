// Opens an editor with the extension in a profile of its own, on the folder named on the command line or this project.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { cacheFolder } from './setup/cache.mjs';
import { provideCodeServer } from './setup/code-server.mjs';
import { findProgram, main, run } from './setup/programs.mjs';
import { installDependencies, packageExtension, projectRoot } from './setup/project.mjs';

await main(async () => {
  const folder = process.argv[2] ? path.resolve(process.env.INIT_CWD ?? '', process.argv[2]) : projectRoot;
  installDependencies();
  const install = ['--install-extension', packageExtension(), '--force'];
  const code = findProgram('code', '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code');
  // In a remote window's terminal, `code` drives that window and would install into the person's own profile.
  if (code && !code.includes('remote-cli')) openDesktop(code, install, folder);
  else await serve(install, folder);
});

function openDesktop(code, install, folder) {
  const profile = profileArguments('desktop');
  run(code, [...profile, ...install]);
  run(code, [...profile, '--new-window', folder]);
}

async function serve(install, folder) {
  const { node, entry } = provideCodeServer();
  const config = path.join(cacheFolder, 'profiles/code-server/config.yaml');
  const start = [entry, `--config=${config}`, ...profileArguments('code-server')];
  run(node, [...start, ...install]);

  const password = randomBytes(18).toString('base64url');
  const flags = ['--bind-addr=127.0.0.1:0', '--auth=password', '--disable-telemetry', '--disable-update-check'];
  // Either of the two emptied variables would override the password or the address.
  const env = { ...process.env, PASSWORD: password, HASHED_PASSWORD: '', CODE_SERVER_HOST: '' };
  const server = spawn(node, [...start, ...flags, '--ignore-last-opened', folder], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill(signal));
  createInterface({ input: server.stdout }).on('line', (line) => {
    const [, address] = /HTTP server listening on (\S+)/.exec(line) ?? [];
    if (address) console.log(`\nOpen ${address}\nPassword: ${password}\n\nPress Ctrl+C to stop.`);
    else if (/^\S+ error /.test(line)) console.error(line);
  });
  const [exitCode] = await once(server, 'exit');
  process.exitCode = exitCode ?? 0;
}

function profileArguments(editor) {
  const profile = path.join(cacheFolder, 'profiles', editor);
  return [`--user-data-dir=${path.join(profile, 'data')}`, `--extensions-dir=${path.join(profile, 'extensions')}`];
}
