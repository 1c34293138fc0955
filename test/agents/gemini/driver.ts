import { writeFiles } from '../../support/installation';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Driver } from '../conformance/driver';
import { removeAll, removeSiblings } from '../conformance/scene';
import { servers } from '../samples/json';
import { plain } from '../samples/markdown';
import { approvalsDriver } from './approvals';
import { MODEL, useGemini } from './cli';
import { LOADING_CASES } from './samples';

/** The exit codes for a fault in the settings and for a folder that is not trusted, and the crash on a missing folder. */
const REFUSES_TO_START = /exited with (52|55):|Directory does not exist/;

export function useDriver(): Driver {
  const cli = useGemini();
  const { workspace, home, model } = cli;
  let turns = 0;
  return {
    folders: { workspace, home },
    reset() {
      removeAll(home, ['.gemini', '.agents', '.claude']);
      removeSiblings(workspace);
      cli.trust();
    },
    chat: cli.chat,
    toolName: (tool) => `mcp_self-knowledge_${tool}`,
    plugin: {
      run(args) {
        const trusted = Object.fromEntries([workspace, args.at(-1)].map((folder) => [folder, 'TRUST_FOLDER']));
        writeFiles(home, { '.gemini/trustedFolders.json': trusted });
        return cli.run([...args, '--consent']);
      },
      chat: (query, steps) => cli.turn(query, { steps, args: ['--approval-mode', 'yolo'] }),
    },
    loading: {
      cases: LOADING_CASES,
      async observe({ files }) {
        const earlier = model.requests.length;
        const commands = files.filter(({ kind }) => kind === 'prompt').map(({ name }) => `/${name}`);
        for (const query of commands.length > 0 ? commands : [`Turn ${++turns}.`]) {
          await cli.turn(query, { args: ['--approval-mode', 'yolo'] }).catch((error: Error) => {
            if (!REFUSES_TO_START.test(error.message)) throw error;
          });
        }
        // The prompt holds a tree of the workspace, whose names are marked too.
        const texts = model.requests.slice(earlier).map(({ prompt, body }) => prompt + JSON.stringify(body.tools));
        return texts.join('\n').replace(/^.*[├└]───.*$/gm, '');
      },
    },
    session: {
      chat: (query, steps) => cli.chat(query, { steps, args: ['--approval-mode', 'yolo'] }),
      model: MODEL,
      exposes: ['Model', 'Context used'],
      samples: { '.gemini/settings.json': servers('mcpServers', { notes: {} }), '~/.gemini/agents/reviewer.md': plain },
    },
    approvals: approvalsDriver(cli),
    guide: {
      run: cli.run,
      async moreText() {
        const docs = path.join(cli.script(), '../docs');
        const pages = readdirSync(docs, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.md'));
        return pages.map((page) => readFileSync(path.join(docs, page), 'utf8')).join('\n');
      },
    },
  };
}
