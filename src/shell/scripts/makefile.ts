import { shellWord } from '../quote';
import { commentAbove, indentedBelow, type ScriptReader } from './script';

const NAMES = ['GNUmakefile', 'makefile', 'Makefile'];
/** Targets, then prerequisites, then a comment. A pattern rule and a variable's assignment do not match. */
const RULE = /^([\w][\w./ -]*?) *::?(?![:=])([^=#]*)(?:#+(.*))?$/;
/** A line that may be indented with spaces: a rule, an assignment, a function call, a comment or a directive. */
const NO_RECIPE = /[:=]|^\s*(#|\$[({]|(if\w+|else|endif|-?s?include|export|unexport|define|endef|override|vpath)\b)/;

export const makefileTargets: ScriptReader = async (project) => {
  const name = NAMES.find((each) => project.has(each));
  const text = name && (await project.text(name));
  if (!text) return [];
  const lines = text.replace(/^define\b[^]*?^endef/gm, (block) => block.replace(/.+/g, '')).split('\n');
  const isContinued = (index: number): boolean => lines[index - 1]?.endsWith('\\') === true;
  const spaced = lines.findIndex((line, index) => /^ +\S/.test(line) && !NO_RECIPE.test(line) && !isContinued(index));
  if (spaced !== -1 && !text.includes('.RECIPEPREFIX')) {
    project.report(
      name,
      spaced + 1,
      'This line of a recipe is indented with spaces, so make runs no target at all.',
      'Indent it with a tab.',
    );
    return [];
  }
  return lines.flatMap((line, index) => {
    const [, targets = '', prerequisites = '', comment] = (!isContinued(index) && RULE.exec(line)) || [];
    return targets
      .split(' ')
      .filter((target) => target && !/\/|\.\w{1,4}$/.test(target))
      .map((target) => ({
        name: target,
        // A file that prints its own help repeats the target's name in the comment.
        description: (comment ?? commentAbove(lines, index, /^\.PHONY/)).trim().replace(`${target}: `, ''),
        body: indentedBelow(lines, index).join('\n') || prerequisites.trim().replace(/^./, 'make $&'),
        command: `make ${shellWord(target, project.reading)}`,
        file: project.pathOf(name),
        line: index + 1,
      }));
  });
};
