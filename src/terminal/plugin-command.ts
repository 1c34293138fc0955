import * as z from 'zod';
import type { Report } from '../tools/tool';
import { writePlugin, type WrittenPlugin } from './write-plugin';

const input = z.object({});

export const pluginCommand: Report<typeof input, WrittenPlugin> = {
  input,
  async run(_input, { installation, caller: { harnesses } }) {
    const { folder, agents } = await writePlugin(installation);
    return { folder, agents: agents.filter(({ id }) => harnesses?.includes(id) ?? true) };
  },
  render: ({ folder, agents }) =>
    [
      `The plugin is in ${folder}. To install it, run these:`,
      ...agents.map(({ title, isInstalled, commands }) =>
        [`# ${title}${isInstalled ? '' : ', which is not on the PATH'}`, ...commands].join('\n'),
      ),
    ].join('\n\n'),
};
