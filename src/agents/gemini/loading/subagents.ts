import { createHash } from 'node:crypto';
import path from 'node:path';
import * as z from 'zod';
import { compact } from '../../../compact';
import type { TextFile } from '../../../loading/disk';
import { isUtf16, wrongEncoding } from '../../../loading/findings/encoding';
import { finding, switchedOff, type Finding } from '../../../loading/findings/finding';
import { fieldOf, itemsOf, type Field } from '../../../loading/markdown/front-matter';
import { removeField, rewriteAsYaml, setField } from '../../../loading/markdown/repairs';
import { missingDescription, missingName, requiredFrontMatter } from '../../../loading/markdown/shared-findings';
import { parseStrictYaml } from '../../../loading/markdown/strict-yaml';
import { listEntry, nameByPath, skillSlug } from '../../../loading/names';
import type { FileSource, LoadingContext, LoadResult } from '../../../loading/rules';
import { listed, oneLine } from '../../../text/markdown';
import { geminiHome } from '../home';
import { setting, type GeminiSettings } from '../settings';
import { BUILT_IN_SUBAGENTS, BUILT_IN_TOOLS } from '../tools';

/** Wildcards, MCP tools, and the built-in tools that only subagents or experiments are offered. */
const OTHER_TOOL =
  /^(\*|mcp_\*|mcp_[a-zA-Z\d.:-]+_(\*|[\w.:-]+)|discovered_tool_.*|tracker_\w+|write_todos|read_many_files|search_file_content|get_internal_docs|complete_task)$/;

// Each type's description is what a finding says that the value should be.
const text = z.string().describe('a text');
const count = z.int().positive().describe('a whole number above 0');
const server = z
  .object({ command: text, args: z.array(text), env: z.record(text, text), type: z.enum(['sse', 'http']) })
  .partial();
const COMMON = { name: text, description: text.min(1).describe('a text'), display_name: text };
const LOCAL: Readonly<Record<string, z.ZodType>> = {
  ...COMMON,
  kind: z.literal('local').describe('local or remote'),
  tools: z.array(text).describe('a list of tool names'),
  mcp_servers: z
    .record(z.string(), server)
    .describe('a mapping of servers, each with texts for its command, args and env'),
  model: text,
  temperature: z.number().describe('a number'),
  max_turns: count,
  timeout_mins: count,
};
const REMOTE: typeof LOCAL = {
  ...COMMON,
  kind: z.literal('remote').describe('remote'),
  agent_card_url: z.url().describe('a URL'),
  agent_card_json: text,
  auth: z.object({}).describe('a mapping'),
};
const acceptedSchema = z.record(z.string(), z.record(z.string(), z.string())).catch({});

const LINKED = finding('wrong-file-name', {
  message: 'It is a link, and links are not followed here.',
  fix: 'Put the file itself here.',
});
const UNDERSCORE = finding('wrong-file-name', {
  message: 'Its name starts with _.',
  fix: 'Rename it.',
  deliberate: true,
});
const NOT_ACCEPTED = finding('not-reviewed', {
  fix: 'Start Gemini CLI in the project, and accept the subagent when it asks.',
});

const IS_REMOTE = finding('unreadable-file', {
  message: 'It names a remote agent, which loads only if its agent card can be had.',
  fix: 'Type /agents list to see whether it did.',
  deliberate: true,
});

export async function subagentSource(
  folder: string,
  scope: FileSource['scope'],
  settings: GeminiSettings,
  { installation, disk }: LoadingContext,
): Promise<Omit<FileSource, 'scope'>> {
  const files = await disk.find(folder, /\.md$/);
  const links = await Promise.all(files.map((file) => disk.isLink(file)));
  const records = await disk.json(path.join(geminiHome(installation), 'acknowledgments/agents.json'));
  const accepted = acceptedSchema.parse(records)[settings.cwd ?? ''] ?? {};
  const keptOut = (file: TextFile, name: string): Finding | undefined => {
    if (links[files.indexOf(file.file)]) return LINKED;
    if (path.basename(file.file).startsWith('_')) return UNDERSCORE;
    if (setting(settings, ({ experimental }) => experimental?.enableAgents) === false) {
      return switchedOff('experimental.enableAgents in settings.json');
    }
    if (setting(settings, ({ agents }) => agents?.overrides?.[name]?.enabled) === false) {
      return switchedOff('agents.overrides in settings.json', 'Type /agents enable with its name.');
    }
    return scope === 'workspace' && !hashesOf(file).includes(accepted[name] ?? '') ? NOT_ACCEPTED : undefined;
  };
  return {
    kind: 'agent',
    folder,
    files: Promise.resolve(files),
    judge(file) {
      if (/^readme\./i.test(path.basename(file.file)) && !file.text.startsWith('---')) return undefined;
      const result = judgeSubagent(file);
      const fault = result.identity === undefined ? undefined : keptOut(file, result.identity);
      return fault ? { ...result, identity: undefined, findings: [fault] } : result;
    },
  };
}

/** Gemini CLI hashes the saved bytes. `text` has lost their byte order mark and line ends, so both kinds are tried. */
function hashesOf({ text: content, hadBom }: TextFile): string[] {
  return [content, content.replaceAll('\n', '\r\n')].map((saved) =>
    createHash('sha256')
      .update(hadBom ? `\ufeff${saved}` : saved)
      .digest('hex'),
  );
}

/** One fault in the front matter, even an unknown key, drops the file. */
function judgeSubagent(file: TextFile): LoadResult {
  const frontMatter = isUtf16(file) ? wrongEncoding(file) : requiredFrontMatter(file);
  if ('code' in frontMatter) return { findings: [frontMatter] };
  const parsed = parseStrictYaml(frontMatter.lines.slice(1).join('\n'));
  if ('error' in parsed) {
    const isList = frontMatter.lines[1]?.startsWith('- ') && file.text.includes('agent_card_');
    const details = { data: { cause: parsed.error }, line: parsed.line + 1, quickFix: rewriteAsYaml(frontMatter) };
    return { findings: [isList ? IS_REMOTE : finding('invalid-yaml', details)] };
  }
  const { data } = parsed;
  const isRemote = 'agent_card_url' in data || 'agent_card_json' in data;
  const findings = compact(
    !('name' in data) && missingName(skillSlug(nameByPath('agent', file.file))),
    !('description' in data) && !isRemote && missingDescription(file),
    ...Object.entries(data).map(([key, value]) =>
      fieldFault(key, value, isRemote ? REMOTE : LOCAL, fieldOf(frontMatter.fields, key)),
    ),
  );
  if (findings.length > 0) return { findings };
  const [name, description] = [text.parse(data.name), text.catch('').parse(data.description)];
  const promptText = listEntry('subagent', { name, description });
  return {
    name,
    identity: name,
    isSubagentOnly: true,
    delivery: 'on-request',
    promptText,
    findings: compact(isRemote && IS_REMOTE),
  };
}

function fieldFault(key: string, value: unknown, types: typeof LOCAL, field: Field | undefined): Finding | undefined {
  const line = field?.from;
  const type = Object.hasOwn(types, key) ? types[key] : undefined;
  if (!type)
    return finding('rejected-key', { data: { key: oneLine(key, 60) }, line, quickFix: field && removeField(field) });
  const unknownTools = key === 'tools' ? itemsOf(field?.value).filter((tool) => !isTool(tool)) : [];
  if (unknownTools.length > 0) {
    const fix = 'Use its own names, such as read_file, grep_search and run_shell_command, or mcp_SERVER_TOOL.';
    return finding('unknown-tool', {
      effect: 'blocks',
      data: {
        names: listed(
          unknownTools.map((tool) => oneLine(tool, 60)),
          5,
        ),
      },
      fix,
      line,
    });
  }
  if (!type.safeParse(value).success)
    return finding('wrong-type', { data: { key, type: type.description ?? '' }, line });
  if (key !== 'name' || typeof value !== 'string') return undefined;
  if (BUILT_IN_SUBAGENTS.includes(value)) {
    return finding('duplicate-name', {
      message: 'A built-in subagent has the same name, and wins.',
      fix: 'Rename it.',
      line,
    });
  }
  if (/^[a-z\d_-]+$/.test(value)) return undefined;
  const slug = skillSlug(value);
  const message = 'Its name may have only small letters, digits, - and _.';
  return finding('invalid-name', {
    message,
    data: { slug },
    line,
    quickFix: field && setField(field, slug, `Name it ${slug}`),
  });
}

function isTool(name: string): boolean {
  return OTHER_TOOL.test(name) || (!name.includes('background') && BUILT_IN_TOOLS.some((tool) => tool.name === name));
}
