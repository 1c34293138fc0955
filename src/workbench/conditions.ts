/** The usual context keys, whose names do not say what they mean. */
const MEANINGS: Readonly<Partial<Record<string, string>>> = {
  editorTextFocus: 'the cursor is in an editor',
  editorFocus: 'an editor has focus',
  textInputFocus: 'the cursor is in a text',
  inputFocus: 'a text box has focus',
  editorReadonly: 'the editor is read-only',
  terminalFocus: 'the terminal has focus',
  inDebugMode: 'debugging',
  inChatInput: 'the cursor is in the chat box',
};

/** A key binding's `when` clause in plain words: `editorTextFocus && !editorReadonly`. */
export function conditionInWords(clause: string): string {
  return clause
    .split(/\s*(&&|\|\|)\s*/)
    .map((part) => (part === '&&' ? 'and' : part === '||' ? 'or' : termInWords(part)))
    .join(' ');
}

function termInWords(term: string): string {
  const [, open = '', not = '', key = '', operator = '', value = '', close = ''] =
    /^(\(*)(!?)([\w.:-]+)\s*(==|!=|=~)?\s*(.*?)(\)*)$/.exec(term) ?? [];
  if (!key) return term;
  const words =
    MEANINGS[key] ??
    key
      .replace(/^config\.(.*)/, 'the setting $1')
      .replace(/(?<!\..*)(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const comparison = operator && ` ${{ '==': 'is', '!=': 'is not' }[operator] ?? 'matches'} ${value}`;
  const denied = / is /.test(words) ? words.replace(' is ', ' is not ') : `not ${words}`;
  return `${open}${not ? denied : words}${comparison}${close}`;
}
