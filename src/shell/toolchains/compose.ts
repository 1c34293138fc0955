import * as z from 'zod';
import { parseStrictYaml } from '../../loading/markdown/strict-yaml';
import type { ProjectFiles } from '../project-files';
import type { Toolchain } from './toolchain';

const NAMES = ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'];
const schema = z.object({
  services: z.record(z.string(), z.object({ image: z.string().catch('') }).catch({ image: '' })),
});

/** Docker Compose with the services of its default files, if the project has them. */
export async function composeToolchains(project: ProjectFiles): Promise<Toolchain[]> {
  const name = NAMES.find((each) => project.has(each));
  if (!name) return [];
  const texts = await Promise.all([name, name.replace('.', '.override.')].map((file) => project.text(file)));
  const services = texts.flatMap((text = '') => {
    const parsed = parseStrictYaml(text);
    return Object.entries(schema.safeParse('data' in parsed && parsed.data).data?.services ?? {});
  });
  return [
    {
      commands: { startContainers: 'docker compose up', stopContainers: 'docker compose stop' },
      services: services
        .filter(([service]) => /^\w[\w.-]*$/.test(service))
        .map(([service, { image }]) => ({ name: service, image: image.replace(/^.*\/|[:@].*/g, '') })),
    },
  ];
}
