// Copilot's settings can switch off skills and servers by name, and all hooks at once.
import { switchedOff, type Finding } from '../../../loading/findings/finding';
import type { FileSource, ServerSource } from '../../../loading/rules';
import type { CopilotSettings } from './project';

export interface CopilotSwitches {
  readonly personal: CopilotSettings;
  /** The repository's `.github/copilot/settings*.json`. */
  readonly shared: readonly CopilotSettings[];
  /** Of Claude Code's settings, Copilot takes `disableAllHooks` alone. */
  readonly borrowed: readonly CopilotSettings[];
}

export function withSwitches(
  source: FileSource | ServerSource,
  { personal, shared, borrowed }: CopilotSwitches,
): FileSource | ServerSource {
  function off(key: 'disabledSkills' | 'disabledMcpServers', name = ''): Finding[] {
    const settings = [...shared, personal].find((each) => each[key].includes(name));
    if (!settings) return [];
    const isSkill = key === 'disabledSkills';
    if (settings === personal) {
      return [switchedOff(`${key} in ${settings.shown}`, `Run “copilot ${isSkill ? 'skill' : 'mcp'} enable” on it.`)];
    }
    const exception = isSkill ? ', except under “copilot -p”' : '';
    return [switchedOff(`${key} in ${settings.shown}${exception}`, 'Remove its name there.')];
  }

  if (source.kind === 'server') {
    return {
      ...source,
      judgeServer: (server) => [...source.judgeServer(server), ...off('disabledMcpServers', server.name)],
    };
  }
  const noHooks = [...shared, ...borrowed, personal].find(({ disableAllHooks }) => disableAllHooks);
  if (source.kind === 'hook' && noHooks) {
    const found = switchedOff(`disableAllHooks in ${noHooks.shown}`, 'Remove disableAllHooks there.');
    return { ...source, findings: [found] };
  }
  if (source.kind !== 'skill') return source;
  return {
    ...source,
    judge(file) {
      const result = source.judge(file);
      return result && { ...result, findings: [...result.findings, ...off('disabledSkills', result.name)] };
    },
  };
}
