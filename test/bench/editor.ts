import { Editor } from '../support/editor';
import { productId } from '../support/installation';
import { until } from '../support/until';
import { setExpanded, sidebarRow } from '../support/workbench';

const PEER = 'vscode.merge-conflict';
const STARTS = 5;

const CALLS = [
  ['about_me', {}],
  ['search_docs', { query: 'silence a finding' }],
  ['read_docs', { id: 'settings' }],
  ['find_capability', { need: 'wrap long lines' }],
  ['describe_capability', { name: 'editor.fontSize' }],
] as const;

const median = (values: number[]) => Math.round(values.toSorted((a, b) => a - b)[values.length >> 1]);

/** What the product costs in a real editor. */
export async function measure() {
  return [
    ...(await inEditor({}, async (editor) => [await activation(editor), ...(await manyCalls(editor))])),
    ...(await inEditor({ extensions: [manyTools(5000)] }, largeTree)),
  ];
}

async function inEditor<T>(options, work: (editor: Editor) => Promise<T>) {
  const editor = new Editor({ files: { 'README.md': '# Project\n' }, ...options });
  await editor.start();
  return work(editor).finally(() => editor.stop());
}

/** Loading the code and running `activate`, by the extension host's own marks. */
async function activation(editor: Editor) {
  const timeOf = (id: string) =>
    until(async () => {
      const marks = await editor.run(() => (globalThis as any).MonacoPerformanceMarks.getMarks());
      const at = (event: string) => marks.find(({ name }) => name === `code/extHost/${event}/${id}`).startTime;
      return {
        ms:
          at('didLoadExtensionCode') -
          at('willLoadExtensionCode') +
          at('didActivateExtension') -
          at('willActivateExtension'),
      };
    });
  const [ours, peer] = [[], []];
  for (let start = 0; start < STARTS; start += 1) {
    if (start > 0) await editor.reload();
    ours.push((await timeOf(productId)).ms);
    peer.push((await timeOf(PEER)).ms);
  }
  return { figure: `activation, median of ${STARTS} (ms)`, ours: median(ours), [PEER]: median(peer) };
}

async function manyCalls(editor: Editor) {
  const callEach = (rounds: number) =>
    editor.run(
      async (vscode, { calls, rounds }) => {
        const times = calls.map(() => []);
        for (let round = 0; round < rounds; round += 1) {
          for (const [index, [name, input]] of calls.entries()) {
            const start = performance.now();
            await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
            times[index].push(performance.now() - start);
          }
        }
        require('node:v8').setFlagsFromString('--expose-gc');
        require('node:vm').runInNewContext('gc')();
        const { heapUsed, rss } = process.memoryUsage();
        return { times, memory: `${(heapUsed / 1e6).toFixed(1)} / ${Math.round(rss / 1e6)}` };
      },
      { calls: CALLS, rounds },
    );
  const first = await callEach(1);
  const batches = [];
  for (let batch = 0; batch < 6; batch += 1) batches.push(await callEach(200));
  return [
    ...CALLS.map(([name], index) => ({
      figure: `${name}: first call, median (ms)`,
      ours: `${Math.round(first.times[index][0])}, ${median(batches.at(-1).times[index])}`,
    })),
    ...batches.map(({ memory }, index) => ({
      figure: `heap / process after ${index + 1},000 calls (MB)`,
      ours: memory,
    })),
  ];
}

async function largeTree(editor: Editor) {
  const timed = async (figure: string, work: () => Promise<unknown>) => {
    const start = performance.now();
    await work();
    return { figure: `5,000 tools: ${figure} (ms)`, ours: Math.round(performance.now() - start) };
  };
  await until(() => editor.run((vscode) => vscode.lm.tools.length > 5000));
  // The editor itself freezes for seconds while it takes in so many tools.
  const switchViews = async () => {
    for (const view of ['search', 'explorer']) await editor.command(`workbench.view.${view}`);
    await sidebarRow(editor, /README/).waitFor();
  };
  for (let round = 0; round < 20; round += 1) await switchViews();
  return [
    await timed('peer: open Search, then the Explorer', switchViews),
    await timed('open the sidebar', async () => {
      await editor.command('selfKnowledge.agentView.focus');
      await sidebarRow(editor, 'Many').waitFor();
    }),
    await timed('expand their source and a group', async () => {
      for (const label of ['Many', '1 to 200']) await setExpanded(editor, label);
      await sidebarRow(editor, 'tool_0').waitFor();
    }),
  ];
}

function manyTools(length: number) {
  const languageModelTools = Array.from({ length }, (_, index) => ({
    name: `tool_${index}`,
    toolReferenceName: `tool_${index}`,
    canBeReferencedInPrompt: true,
    displayName: `Tool ${index}`,
    modelDescription: `Lists the records of table ${index}.`,
  }));
  const identity = { name: 'many', displayName: 'Many', publisher: 'fixtures', version: '1.0.0' };
  return { 'package.json': { ...identity, engines: { vscode: '^1.100.0' }, contributes: { languageModelTools } } };
}
