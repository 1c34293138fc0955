// How Copilot's runtime names and classes shell commands, as far as that was observed.
const setOf = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const WITH_SUBCOMMANDS = setOf(
  'bundle cargo composer conda dotnet flutter gh git glab go gradle mvn npm npx pip pnpm poetry swift yarn',
);
const READ_ONLY = setOf(
  `basename cat cd cut df diff dirname du echo false file free grep head hostname id ls nl printenv ps pwd readlink
  realpath rg stat tail tr true type uname uniq uptime wc which whoami`,
);
const READ_ONLY_IN_GIT = setOf('blame branch describe diff grep log ls-files rev-parse shortlog show status tag');

/** The programs that count as read-only only with some arguments. */
const READ_ONLY_IF: ReadonlyMap<string, (args: string) => boolean> = new Map([
  ['date', (args) => !/(^| )(-s|--set)/.test(args)],
  ['find', (args) => !/ -(delete|exec|ok|fprint|fls)/.test(args)],
  ['gh', (args) => /^\w+ (diff|list|status|view)\b/.test(args)],
  ['git', (args) => /^remote( -v)?$/.test(args)],
  ['sed', (args) => /^-n [\d,$]+p( [^-]\S*)*$/.test(args)],
  ['sort', (args) => !/(^| )(-o|--output)/.test(args)],
]);

/** What an approval is saved and matched under: the program, and for some programs the next word too. */
export function identifierOf([program = '', ...args]: readonly string[]): string {
  const [next] = program === 'git' && args[0] === '-C' ? args.slice(2) : args;
  return next !== undefined && WITH_SUBCOMMANDS.has(program) ? `${program} ${next}` : program;
}

export function isReadOnly(words: readonly string[]): boolean {
  const [program = '', subcommand = ''] = identifierOf(words).split(' ');
  return (
    READ_ONLY.has(program) ||
    (program === 'git' && READ_ONLY_IN_GIT.has(subcommand)) ||
    (READ_ONLY_IF.get(program)?.(words.slice(1).join(' ')) ?? false)
  );
}
