import { displayName } from '../../package.json';
import { showAbout, showCapability } from '../action';
import { VOCABULARY } from '../capabilities/vocabulary';
import type { ContextUse, Fact, Session } from '../session/session';
import { bullets, code, counted, joinBlocks, oneLine, plain, quoted } from '../text/markdown';
import { MODEL, withoutAddresses, type Reader } from '../text/reader';
import { estimateTokens } from '../text/tokens';
import type { Now, Provider } from './now';
import { introduce } from './prompt';

/** The allowance of a list that a person reads, who pays no tokens for it. */
const ROOM_ON_SCREEN = 1500;

const NO_CHAT = 'For the mode, model and context use of a chat, type `@self /about` there, or ask the agent.';

/** One short page however much is installed: each list has an allowance of tokens, and says what it left out. */
export function renderNow(now: Now, reader: Reader = MODEL): string {
  const { editor, version } = now.app;
  const host = editor ? `Editor ${plain(editor.version)}; ` : '';
  const { name, version: ownVersion, description } = now.identity;
  const facts = chatFacts(now.session, now.harnessTitle);
  const off = now.off.map((entry) => offLine(entry, reader));
  const offList = off.length > 0 && `## Off\n\n${lines(off, reader.say(170, ROOM_ON_SCREEN))}`;
  const tools = `## Tools\n\n${toolList(now, reader)}`;
  return joinBlocks(
    reader.say('# You, right now', `# ${plain(ownVersion ? `${name} ${ownVersion}` : name, 80)}`),
    `${reader.say(introduce(now.identity), `It is ${plain(description, 300).replace(/\.$/, '')}.`)} (${host}${displayName} ${version}.)`,
    bullets([
      ...(now.session.harness.value === null ? reader.say(facts, [NO_CHAT]) : facts),
      ...reader.say([], links(now, reader)),
      ...choices(now, reader),
      now.instructions.length > 0 &&
        `Instructions in every request: ${names(now.instructions, reader.say(30, ROOM_ON_SCREEN))}`,
      now.failing.length > 0 &&
        `Failed when last run${reader.say(' (diagnose says why)', '')}: ${names(now.failing, 30)}`,
      ...now.blindSpots.map((spot) => plain(spot)),
    ]),
    ...reader.say([tools, offList, '## More', bullets(pointers(now))], [offList, tools]),
  );
}

function chatFacts(
  { harness, client, mode, model, approval, context, savedAt, unread }: Session,
  title?: string,
): string[] {
  const facts: [string, Fact<string>][] = [
    [
      'Harness',
      shown(
        harness,
        () => title ?? (client ? `another MCP client (${quoted(client, 40)})` : 'one that is not recognized'),
      ),
    ],
    ['Mode', shown(mode, (name) => plain(name, 60))],
    ['Model', shown(model, (name) => plain(name, 60))],
    ['Approval level', shown(approval, (name) => plain(name, 60))],
    ['Context used', shown(context, contextUse)],
  ];
  const known: string[] = [];
  const unknown = new Map<string, string[]>();
  for (const [label, fact] of facts) {
    if (fact.value === null) unknown.set(fact.notExposed, [...(unknown.get(fact.notExposed) ?? []), label]);
    else known.push(`${label}${fact.asOf === 'now' ? '' : ` as of ${fact.asOf}`}: ${fact.value}`);
  }
  return [
    ...known,
    ...[...unknown].map(([where, labels]) => `${labels.join(', ')}: not exposed. ${plain(where)}`),
    ...(savedAt
      ? [`The chat was last saved ${Math.max(0, Math.round((Date.now() - Date.parse(savedAt)) / 1000))} s ago.`]
      : []),
    ...(unread ? [plain(unread)] : []),
  ];
}

function shown<T>(fact: Fact<T>, show: (value: T) => string): Fact<string> {
  return 'notExposed' in fact ? fact : { value: show(fact.value), asOf: fact.asOf };
}

function contextUse({ usedTokens, maxTokens }: ContextUse): string {
  const short = (tokens: number): string => (tokens < 1000 ? `${tokens}` : `${Math.round(tokens / 1000)}k`);
  if (!maxTokens) return `${short(usedTokens)} tokens, of a limit that is not exposed`;
  return `${Math.round((100 * usedTokens) / maxTokens)}%, ${short(usedTokens)} of ${short(maxTokens)} tokens`;
}

function choices({ modes, switchWith, subagents, slashCommands }: Now, reader: Reader): (string | false)[] {
  const how = [switchWith?.key && plain(switchWith.key), switchWith && reader.say(code(switchWith.command), '')].filter(
    Boolean,
  );
  const room = (tokens: number): number => reader.say(tokens, ROOM_ON_SCREEN);
  const typed = slashCommands.every((name) => name.startsWith('$'))
    ? 'Skills to name in a message'
    : 'Slash commands (typing / lists all)';
  return [
    modes.length > 0 &&
      `${reader.say('The person', 'You')} can switch to: ${names(modes, room(35))}${how.length > 0 ? ` (with ${how.join(' or ')})` : ''}`,
    subagents.length > 0 && `Subagents: ${names(subagents, room(30))}`,
    slashCommands.length > 0 && `${typed}: ${names(slashCommands, room(105))}`,
  ];
}

function toolList({ session, providers, waitingServers, programs, scripts, gaps }: Now, reader: Reader): string {
  const room = (tokens: number): number => reader.say(tokens, ROOM_ON_SCREEN);
  const builtIn = providers.filter(({ builtin }) => builtin);
  const added = providers.filter(({ builtin }) => !builtin);
  const builtInTools = builtIn.flatMap(({ tools, pickerNames }) => reader.say(tools, pickerNames));
  const builtInAbilities = [...new Set(builtIn.flatMap(({ capabilities }) => capabilities))];
  const allowance = Math.max(12, room(200) / added.length);
  return joinBlocks(
    session.loaded?.tools
      ? 'As this chat’s record lists them:'
      : `Installed, which is not the same as enabled in ${reader.say('this', 'a')} chat:`,
    [
      bullets([
        builtInTools.length > 0 &&
          `Built in: ${names(builtInTools, room(150))}${reader.say(`. For ${builtInAbilities.join(', ')}`, '')}`,
      ]),
      lines(
        added.map((provider) => providerLine(provider, allowance, reader)),
        room(330),
      ),
      bullets([
        waitingServers.length > 0 && `MCP servers whose tools are not known yet: ${names(waitingServers, room(30))}`,
        scripts.length > 0 && `Project scripts: ${names(scripts, room(25))}`,
        programs.length > 0 && `Well-known programs: ${names(programs, room(20))}`,
        gaps.length > 0 &&
          reader.say(
            `No dedicated tool for: ${names(gaps, 45)}`,
            `No dedicated tool to: ${gaps.map((id) => VOCABULARY[id].does).join('; ')}`,
          ),
      ]),
    ]
      .filter(Boolean)
      .join('\n'),
  );
}

function providerLine(
  { source, tools, capabilities, adds, help }: Provider,
  allowance: number,
  reader: Reader,
): string {
  const kind = source.type === 'server' ? 'MCP server' : source.type;
  const name = reader.link(
    plain(source.name, 50),
    showCapability({ kind: source.type, name: source.id ?? source.name }),
  );
  const title = source.type === 'caller' ? plain(source.name) : `${name} (${kind})`;
  const gives = tools.length > 0 ? names(tools, allowance) : adds.join(', ');
  const abilities = capabilities.length > 0 ? `. For ${names(capabilities, 15)}` : '';
  const says = help.length > 0 ? `. It says: ${quoted(help.join(' '), 240)}` : '';
  return `${title}: ${gives}${reader.say(abilities, '')}${says}`;
}

function offLine({ kind, name, path = name, reason }: Now['off'][number], reader: Reader): string {
  return `${kind} ${reader.link(code(oneLine(path, 100)), showCapability({ kind, name: path }))}: ${plain(reason, reader.say(140, 400))}`;
}

function pointers({ problemCounts: { errors, warnings }, hasGuide, routes, gate, docsPath }: Now): (string | false)[] {
  const topics = [...new Set(routes.map(({ topic }) => topic))];
  return [
    `Problems: ${errors + warnings === 0 ? 'none' : `${counted(errors, 'error')}, ${counted(warnings, 'warning')}; about_me part "problems" explains them`}.`,
    hasGuide && 'You have a guide to your job: about_me part "guide".',
    topics.length > 0 &&
      `Manual topics for read_docs: ${names(topics, 50)}${gate.open ? `. Files: ${code(docsPath)}` : ''}`,
    'find_capability searches all of this, and what is left out here.',
  ];
}

function links({ problemCounts: { errors, warnings }, hasGuide }: Now, reader: Reader): (string | false)[] {
  const counts = `${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;
  return [
    `Problems: ${errors + warnings === 0 ? 'none' : reader.link(counts, showAbout('problems'))}`,
    hasGuide && reader.link('The agent’s guide to its job', showAbout('guide')),
  ];
}

/** As many items as fit in the allowance, and always the first. */
function within(items: readonly string[], allowance: number): { kept: string[]; more: number } {
  let spent = 0;
  const end = items.findIndex((item) => (spent += estimateTokens(withoutAddresses(item)) + 1) > allowance);
  const kept = end === -1 ? [...items] : items.slice(0, Math.max(1, end));
  return { kept, more: items.length - kept.length };
}

function names(items: readonly string[], allowance: number): string {
  const { kept, more } = within(
    items.map((item) => plain(item, 100)),
    allowance,
  );
  return kept.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function lines(items: readonly string[], allowance: number): string {
  const { kept, more } = within(items, allowance);
  return bullets([...kept, more > 0 && `${more} more`]);
}
