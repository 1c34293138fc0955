import MarkdownIt from 'markdown-it';
import { addressOf } from '../action';
import type { PersonAnswer } from './person-answer';

const parser = new MarkdownIt();

/** The editor gives a webview its font, its colours and the look of links, code and quotes. */
const STYLE = `
main { max-width: 60em; margin: 1.5em auto; font-size: 14px; line-height: 1.6; overflow-wrap: break-word; }
h1, h2 { font-weight: 600; line-height: 1.25; }
h2 { font-size: 1.3em; margin-top: 1.4em; }
a, a code { color: var(--vscode-textLink-foreground); text-decoration: none; }
a:hover { text-decoration: underline; }
li { margin: 0.25em 0; }
blockquote { margin: 1em 0; padding: 1px 1em; border-left: 4px solid var(--vscode-textBlockQuote-border); }
pre { padding: 0.8em; white-space: pre-wrap; background: var(--vscode-textCodeBlock-background); }
pre code { padding: 0; color: inherit; background: none; }
table { border-collapse: collapse; }
th, td { padding: 0.3em 0.8em; text-align: left; border-bottom: 1px solid var(--vscode-editorWidget-border); }
nav { position: sticky; bottom: 0; display: flex; flex-wrap: wrap; gap: 0.6em; padding: 0.8em 0;
  background: var(--vscode-editor-background); }
nav:empty { display: none; }
nav a, nav a:hover { padding: 0.2em 0.9em; border: 1px solid var(--vscode-button-border, transparent); border-radius: 4px;
  color: var(--vscode-button-foreground); background: var(--vscode-button-background); text-decoration: none; }
nav a:hover { background: var(--vscode-button-hoverBackground); }
`;

/** A whole document, which runs no script and loads nothing. */
export function pageHtml({ markdown, buttons = [] }: PersonAnswer): string {
  const links = buttons.map(
    ({ label, action }) => `<a href="${addressOf(action)}">${parser.utils.escapeHtml(label)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${STYLE}</style>
</head>
<body><main>${parser.render(markdown)}<nav>${links.join('')}</nav></main></body>
</html>`;
}
