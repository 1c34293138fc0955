import * as z from 'zod';
import { parseStrictYaml } from '../../loading/markdown/strict-yaml';
import type { ProjectFiles } from '../project-files';
import type { Service, Toolchain } from './toolchain';

const NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'];
const schema = z.object({
  services: z.record(z.string(), z.object({ image: z.string().catch('') }).catch({ image: '' })),
});

/** Docker Compose with the services of its default files, if the project has them. */
export async function composeToolchains(project: ProjectFiles): Promise<Toolchain[]> {
  const name = NAMES.find((each) => project.has(each));
  if (!name) return [];
  const files = [name, name.replace('.', '.override.')];
  const services = (await Promise.all(files.map((file) => servicesIn(file, project)))).flat();
  return [{ commands: { startContainers: 'docker compose up', stopContainers: 'docker compose stop' }, services }];
}

async function servicesIn(file: string, project: ProjectFiles): Promise<Service[]> {
  const parsed = parseStrictYaml((await project.text(file)) ?? '');
  if ('error' in parsed) {
    project.report(file, parsed.line, `Its services are not known, since it cannot be read as YAML: ${parsed.error}.`);
    return [];
  }
  return Object.entries(schema.safeParse(parsed.data).data?.services ?? {})
    .filter(([name]) => /^\w[\w.-]*$/.test(name))
    .map(([name, { image }]) => ({ name, image: image.replace(/^.*\/|[:@].*/g, '') }));
}
