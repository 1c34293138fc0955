// The rules that Gemini CLI makes of `settings.json`. They rank among the person's own policies.
import type { WrittenRule } from '../../../approvals/approval';
import { compact } from '../../../compact';
import { joinedSetting, type GeminiSettings } from '../settings';
import { toolNamed } from '../tool-names';
import { startsWithWords } from './patterns';
import { isForShell, SHELL, type ToolRule, type ToolRules } from './tool-rule';

type Entry = Pick<ToolRule, 'tools' | 'matches'> & { readonly written: Required<WrittenRule> };

const RANKS = {
  exclude: 4.4,
  confirmationRequired: 4.35,
  allowed: 4.3,
  notAllowed: 4.29,
  core: 4.25,
  notCore: 4.24,
  trustedServer: 4.2,
  allowedServer: 4.1,
};
const OUTSIDE_PLAN = ['default', 'autoEdit', 'yolo'];

export function settingsRules(settings: GeminiSettings): ToolRules {
  const { counted } = settings;
  const entries = (key: 'allowed' | 'confirmationRequired' | 'core' | 'exclude'): Entry[] => {
    const files = counted.filter(({ values }) => values.tools?.[key]);
    // The exclusions of all files add up. Of the other lists, the winning file's replaces the rest.
    return (key === 'exclude' ? files : files.slice(0, 1)).flatMap(({ file, values }) =>
      (values.tools?.[key] ?? []).map((text, index) => {
        const [, name = text, prefix] = /^(\w+)\((.*)\)$/.exec(text) ?? [];
        return {
          tools: [toolNamed(name)],
          matches: prefix ? (command: string) => startsWithWords(command, prefix) : undefined,
          written: { text, file: file.file, line: file.lineOf(['tools', key, index]) },
        };
      }),
    );
  };
  const wholeTools = (key: 'exclude' | 'confirmationRequired', decision: ToolRule['decision']): ToolRule[] =>
    entries(key).flatMap((entry) => (entry.matches ? [] : { ...entry, decision, rank: RANKS[key] }));
  const allowServers = (names: readonly string[], rank: number): ToolRule => {
    return { tools: names.map((name) => `mcp_${name}_*`), decision: 'allow', rank, modes: OUTSIDE_PLAN };
  };
  const isCommand = ({ tools, matches }: Entry): boolean => isForShell(tools) && matches !== undefined;
  const allowedCommand = entries('allowed').find(isCommand)?.written;
  const core = counted.find(({ values }) => values.tools?.core)?.file;
  const trusted = joinedSetting(settings, ({ mcpServers = {} }) =>
    Object.keys(mcpServers).filter((name) => mcpServers[name]?.trust),
  );

  const rules = compact<ToolRule>(
    ...wholeTools('exclude', 'deny'),
    ...wholeTools('confirmationRequired', 'ask'),
    ...entries('allowed').map((entry): ToolRule => ({ ...entry, decision: 'allow', rank: RANKS.allowed })),
    allowedCommand && {
      tools: [SHELL],
      decision: 'deny',
      rank: RANKS.notAllowed,
      written: allowedCommand,
      reason: 'Once tools.allowed names a command, every other command is denied.',
    },
    ...entries('core').map((entry): ToolRule => ({
      ...entry,
      decision: 'allow',
      rank: RANKS.core,
      modes: OUTSIDE_PLAN,
    })),
    core && {
      tools: ['*'],
      decision: 'deny',
      rank: RANKS.notCore,
      modes: OUTSIDE_PLAN,
      written: {
        text: `tools.core: ${entries('core')
          .map(({ written }) => written.text)
          .join(', ')}`,
        file: core.file,
        line: core.lineOf(['tools', 'core']),
      },
      reason: 'What tools.core does not name is denied.',
    },
    allowServers(trusted, RANKS.trustedServer),
    allowServers(
      joinedSetting(settings, ({ mcp }) => mcp?.allowed),
      RANKS.allowedServer,
    ),
  );
  const dead = (['exclude', 'confirmationRequired'] as const).flatMap((key) =>
    entries(key)
      .filter(isCommand)
      .map(({ written: { text, file, line } }) => ({
        file,
        line,
        message: `${text} in tools.${key} has no effect, because that list takes only the names of whole tools.`,
        fix: 'Write a rule with its commandPrefix in ~/.gemini/policies.',
      })),
  );
  return { rules, dead };
}
