"""SQLite FTS5 with Porter stems, over the sections of a folder. Answers each line of standard input."""
import json
import pathlib
import re
import sqlite3
import sys


def sections_of(file):
    heading, lines, in_fence = '', [], False
    for line in file.read_text(encoding='utf-8', errors='replace').split('\n'):
        in_fence ^= line.lstrip().startswith('```')
        match = None if in_fence else re.match(r'#{1,6} +(.*)', line)
        if match:
            yield heading, '\n'.join(lines)
            heading, lines = re.sub(r'<a .*', '', match[1]).strip(), []
        else:
            lines.append(line)
    yield heading, '\n'.join(lines)


folder = pathlib.Path(sys.argv[1])
database = sqlite3.connect(':memory:')
database.execute("create virtual table docs using fts5(path unindexed, heading, text, tokenize='porter unicode61')")
for file in sorted([*folder.rglob('*.md'), *folder.rglob('*.mdx')]):
    path = file.relative_to(folder).as_posix()
    rows = [(path, heading, text) for heading, text in sections_of(file) if heading or text.strip()]
    database.executemany('insert into docs values (?, ?, ?)', rows)

for query in sys.stdin:
    words = ' OR '.join(f'"{word}"' for word in re.findall(r'\w+', query)) or '""'
    rows = database.execute('select path, heading from docs where docs match ? order by rank limit 5', [words])
    print(json.dumps({'hits': [{'path': path, 'heading': heading} for path, heading in rows]}), flush=True)
