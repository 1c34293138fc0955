const FACT = /^- (Harness|Mode|Model|Approval level|Context used)(?: as of ([^:]+))?: (?!not exposed)(.+)$/gm;

/** The facts that an answer of `about_me` states about the chat, each as "value" or "value, as of when". */
export function statedFacts(answer: string): Record<string, string | undefined> {
  const matches = [...answer.matchAll(FACT)];
  return Object.fromEntries(matches.map(([, label, asOf, value]) => [label, asOf ? `${value}, as of ${asOf}` : value]));
}

/** How `about_me` words the use of a context window. */
export function contextUse(used: number, limit: number) {
  return `${Math.round((100 * used) / limit)}%, ${Math.round(used / 1000)}k of ${limit / 1000}k tokens`;
}

/** Lets `count` chats each wait until all of them are in the middle of a turn. */
export function meetingOf(count: number) {
  let open: () => void;
  const everyone = new Promise<void>((resolve) => (open = resolve));
  return () => {
    if (--count === 0) open();
    return everyone;
  };
}
