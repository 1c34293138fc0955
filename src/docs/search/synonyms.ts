import { stem } from '../../text/stem';

/** Words that software documentation uses for one another, a group to a line. */
const GROUPS = `
  delete remove clear erase uninstall
  create add generate
  change modify edit update customize
  enable activate allow
  disable deactivate prevent stop
  list show view display
  run execute start launch
  setting config configuration configure option
  folder directory dir
  location path
  limit maximum max quota
  minimum min
  error failure fail exception
  fix troubleshoot resolve
  ignore exclude skip
  check verify validate
  need require prerequisite
  parameter param argument arg flag
  auth authentication authenticate login
  price pricing cost billing
  fast speed performance
  doc documentation
  repo repository
  env environment
  app application
  db database
  dev development
  prod production
  dep dependency
  pr pull
  js javascript
  ts typescript
  k8s kubernetes
  choose decide decision`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' ').map(stem));

export function synonymsOf(term: string): string[] {
  return GROUPS.filter((group) => group.includes(term)).flatMap((group) => group.filter((other) => other !== term));
}
