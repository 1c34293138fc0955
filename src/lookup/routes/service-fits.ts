import { capabilitiesOfProducts } from '../../capabilities/infer';
import { nameParts } from '../../shell/script-chores';
import type { Service } from '../../shell/toolchains/toolchain';
import { isFraming, type Phrasing } from '../phrasing';
import { termOf } from './chore-means';
import { commandEntry, type ShellFit, type ShellScope } from './shell-scope';

const SUBCOMMANDS: readonly [verbs: RegExp, subcommand: string][] = [
  [/^(start|spin|launch|boot|bring|fire)$/, 'up -d'],
  [/^(stop|shut)$/, 'stop'],
  [/^restart$/, 'restart'],
];
const ABOUT_CONTAINERS = /^(down|docker|compose|containers?|server|instance|dev|development)$/;

/** Whether a need is to start or stop something, which is not to use it. */
export function isStartOrStop({ words: [verb = ''] }: Phrasing): boolean {
  return SUBCOMMANDS.some(([verbs]) => verbs.test(verb));
}

/** The command for a need that starts, stops or watches one service of the project's Compose file: "spin up Postgres". */
export function serviceFits({ words: [verb = '', ...rest] }: Phrasing, scope: ShellScope): ShellFit[] {
  const isForLogs =
    /^(show|see|view|read|check|tail|get|look)$/.test(verb) && rest.some((word) => /^logs?$/.test(word));
  const subcommand = isForLogs ? 'logs' : SUBCOMMANDS.find(([verbs]) => verbs.test(verb))?.[1];
  const asked = rest.filter((word) => !isFraming(word) && !ABOUT_CONTAINERS.test(word) && !/^logs?$/.test(word));
  if (!subcommand || asked.length === 0) return [];
  const fits = scope.shell.toolchains.flatMap(({ services = [], folder }) => {
    const meant = services.filter((service) => asked.every((word) => termsOf(service).includes(termOf(word))));
    // `redis` is meant rather than `redis-exporter`.
    const exact = meant.filter(({ name }) => nameParts(name).every((word) => asked.includes(word)));
    const names = new Set((exact.length > 0 ? exact : meant).map(({ name }) => name));
    return [...names].map((name) => commandEntry(`docker compose ${subcommand} ${name}`, folder, scope));
  });
  // Without Docker, the service may as well run outside a container.
  return fits.map((item) => ({ item, fit: item.state === 'off' ? 'loose' : fits.length > 1 ? 'close' : 'sure' }));
}

function termsOf({ name, image }: Service): string[] {
  const words = nameParts(`${name} ${image}`);
  const isDatabase = capabilitiesOfProducts(words.join(' ')).includes('db.query') && !words.includes('redis');
  const spellings = words.flatMap((word) => [word, `${word}ql`, `${word}db`]);
  return [...spellings, ...(isDatabase ? ['database'] : [])].map(termOf);
}
