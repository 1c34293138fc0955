import * as z from 'zod';
import { serverPrompt } from '../profile/prompt';
import { aboutMe } from '../tools/about-me';
import type { Report } from '../tools/tool';

const input = aboutMe.input.extend({ prompt: z.boolean().optional() });

type Description = Awaited<ReturnType<typeof aboutMe.run>> | { readonly manifestHash: string; readonly prompt: string };

/** `about_me` for the command line, which can also print the prompt section that an MCP client is given. */
export const describeReport: Report<typeof input, Description> = {
  input,
  async run({ prompt, part }, call) {
    if (!prompt) return aboutMe.run({ part }, call);
    return { manifestHash: await call.manifestHash(), prompt: serverPrompt(call) ?? '' };
  },
  render: (result) => ('prompt' in result ? result.prompt : aboutMe.render(result)),
};
