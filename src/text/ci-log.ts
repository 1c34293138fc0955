/** A line that a CI runner takes for text: `::error` at its start and `##[error]` or `##vso[` anywhere are commands. */
export function inertInLog(line: string): string {
  return line.replace(/^(\s*)::/, '$1./::').replace(/##(?=\w*\[)/g, '## ');
}
