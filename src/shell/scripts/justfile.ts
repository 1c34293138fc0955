import { commentAbove, indentedBelow, type ScriptReader } from './script';

const NAMES = ['justfile', 'Justfile', '.justfile', 'JUSTFILE'];
/** A public recipe's name, its parameters and its dependencies. An assignment has `:=`. */
const RECIPE = /^@?([a-z][\w-]*)((?: +[^\s:'"]*(?:'[^']*'|"[^"]*")?)*):(?!=)(.*)/i;
const STATEMENT = /^([\s#[)}'"`]|$|@?_|(import|mod|set|alias|export|unexport)\b|[\w-]+\s*:=)/;

export const justRecipes: ScriptReader = async (project) => {
  const name = NAMES.find((each) => project.has(each));
  const lines = ((name && (await project.text(name))) ?? '').split('\n');
  return lines.flatMap((line, index) => {
    const [, recipe, parameters = '', dependencies = ''] = RECIPE.exec(line.slice(0, 500)) ?? [];
    if (name && !recipe && !STATEMENT.test(line) && /^\s+\S/.test(lines[index + 1] ?? '') && !/[\\(,]$/.test(line)) {
      project.report(name, index + 1, 'This line is no recipe: it lacks a colon after the name.');
    }
    if (!name || !recipe || /^\[.*\bprivate\b/.test(lines[index - 1] ?? '')) return [];
    const required = parameters
      .replace(/=\s*('[^']*'|"[^"]*")/g, '=')
      .split(' ')
      .filter((each) => /^[$+]*[\w-]+$/.test(each));
    return {
      name: recipe,
      description: /^\[doc\(['"](.*)['"]\)/.exec(lines[index - 1] ?? '')?.[1] ?? commentAbove(lines, index, /^\[/),
      body: indentedBelow(lines, index).join('\n') || dependencies.trim().replace(/^./, 'just $&'),
      command: ['just', recipe, ...required.map((each) => each.replace(/^[$+]+/, '').toUpperCase())].join(' '),
      file: project.pathOf(name),
      line: index + 1,
    };
  });
};
