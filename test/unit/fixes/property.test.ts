// No fix makes anything worse: judged on a real disk, with a Markdown parser that the fixes do not use.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { AGENTS } from '../../../src/agents';
import { decodeText } from '../../../src/files/read-text';
import { planFixes } from '../../../src/fixes/plan';
import { writePatch } from '../../../src/fixes/write-patch';
import { customizationsOf, installationOf } from '../../support/installation';
import { trialOf } from '../../support/quick-fix';

const PLACES = [
  '.github/prompts/*.prompt.md',
  '.github/prompts/*.prompt.md',
  '.github/prompts/team/*.prompt.md',
  '.github/skills/*/SKILL.md',
  '.github/skills/*.md',
  '.github/skill/*/skill.md',
  '.github/skills/team/*/SKILL.md',
  '.claude/skills/*/SKILL.md',
  '.agents/skills/*/SKILL.md',
  '.github/agents/*.agent.md',
  '.github/chatmodes/*.chatmode.md',
  '.github/instructions/*.md',
  '.github/copilot-instructions/*.instructions.md',
];
const NAMES = ['notes', 'Ship Release', 'ship-release', 'café (old)', '2024'];
const HEADERS = [
  '',
  '---\ndescription: Tidies\n---\n',
  '---\ndescription: Review code: style\nagent: agent\n---\n',
  '---\nname: My Notes\nmode: agent\nargument-hint: [file]\n---\n',
  '---\ndescription:\nmodel: big\n---\n',
  '\n---\ndescription: Starts late\n---\n',
  '---\ndescription: Never closed\n',
  `---\ndescription: ${'Long. '.repeat(200)}\n---\n`,
];
const SAVERS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(text.replaceAll('\n', '\r\n')),
  (text: string) => Buffer.from(`\ufeff${text}`),
  (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
];
const LINKS = [
  (to: string) => `See [x](${encodeURI(to)}).`,
  (to: string) => `![x](<./${to}> "A title")`,
  (to: string) => `[x](${encodeURI(to)}#part)`,
  (to: string) => `[x][${to}]\n\n[${to}]: <${to}>`,
  (to: string) => (to.includes(' ') ? '' : `Read #file:${to} first.`),
];

const fileOf = (places: string[]) =>
  fc.record({
    place: fc.constantFrom(...places),
    name: fc.constantFrom(...NAMES),
    header: fc.constantFrom(...HEADERS),
    save: fc.constantFrom(...SAVERS),
    links: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...LINKS)), { maxLength: 3 }),
  });

/** Each file carries a mark by which it is found again, wherever it moves. */
const workspaces = fc
  .tuple(fileOf(['docs/*.md']), fc.array(fileOf(PLACES), { minLength: 1, maxLength: 5 }))
  .map(([page, others]) => {
    const files = [page, ...others].map((file) => ({ ...file, at: file.place.replace('*', file.name) }));
    return Object.fromEntries(
      files.map(({ at, header, save, links }, index) => {
        const written = links.map(([to, link]) =>
          link(path.posix.relative(path.posix.dirname(at), files[to % files.length].at)),
        );
        return [at, save(`${header}Do the work.\n\n${written.join('\n\n')}\n\nMARK${index}\n`)];
      }),
    );
  });

const textOf = (file: string) => (decodeText(readFileSync(file)) as any).text as string;
const markOf = (file: string) => (existsSync(file) ? /MARK\d+/.exec(textOf(file))?.[0] : undefined);

/** For each file's mark: the marks that its links lead to, and the agents that load it. */
async function observe(installation: ReturnType<typeof installationOf>) {
  const root = installation.places.roots[0].path;
  const everyAgent = AGENTS.map(({ id }) => id);
  const { files } = await customizationsOf(installation, everyAgent);
  const all = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'));
  return new Map(
    all.map((name) => {
      const file = path.join(root, name);
      const html = new MarkdownIt().render(textOf(file).replace(/^[^]*Do the work\.\n\n/, ''));
      const links = [...html.matchAll(/(?:href="|src="|#file:)([^"# ]+)/g)].map(([, to]) =>
        markOf(path.resolve(path.dirname(file), decodeURIComponent(to))),
      );
      const loads = everyAgent.filter((id) => files.find((each) => each.file === file)?.loads[id]);
      return [markOf(file), { links, loads }];
    }),
  );
}

async function assertNoWorse(installation: ReturnType<typeof installationOf>, fix: () => Promise<void>) {
  const before = await observe(installation);
  await fix();
  const after = await observe(installation);
  assert.deepEqual([...after.keys()].sort(), [...before.keys()].sort());
  for (const [mark, { links, loads }] of before) {
    assert.deepEqual(after.get(mark)!.links, links, `the links of ${mark}`);
    const lost = loads.filter((id) => !after.get(mark)!.loads.includes(id));
    assert.deepEqual(lost, [], `${mark} no longer loads`);
  }
}

describe('after any fix, a file loads wherever it did and its links lead where they did', function () {
  this.timeout(600_000);
  const options = { numRuns: Number(process.env.PROPERTY_RUNS ?? 40), seed: Number(process.env.PROPERTY_SEED ?? 1) };

  it('for any choice among the planned fixes', async () => {
    let fixed = 0;
    const property = fc.asyncProperty(workspaces, fc.func(fc.nat(3)), (files, chance) => {
      const installation = installationOf(files);
      return assertNoWorse(installation, async () => {
        const { fixes, patch } = await planFixes(trialOf(installation), (subject) => chance(subject.path) > 0);
        fixed += fixes.length;
        await writePatch(patch);
      });
    });
    await fc.assert(property, options);
    assert.ok(fixed > options.numRuns / 2, `only ${fixed} fixes were applied`);
  });

  it('for one quick fix alone', async () => {
    let fixed = 0;
    const property = fc.asyncProperty(workspaces, fc.nat(), (files, choice) => {
      const installation = installationOf(files);
      return assertNoWorse(installation, async () => {
        const offers = (await customizationsOf(installation)).files.flatMap(({ file, problems }) =>
          problems.flatMap(({ quickFix }) => (quickFix ? [{ file, quickFix }] : [])),
        );
        const offer = offers[choice % offers.length];
        const outcome = offer && (await trialOf(installation).ofFix(offer.file, offer.quickFix));
        if (!outcome || outcome.harm) return;
        fixed += 1;
        await writePatch(outcome.patch);
      });
    });
    await fc.assert(property, options);
    assert.ok(fixed > options.numRuns / 2, `only ${fixed} fixes were applied`);
  });
});
