// Writes what the code defines into package.json, media, the manual and the README. A unit test fails when they drift apart.
import { readFileSync, writeFileSync } from 'node:fs';
import packageJson from '../package.json';
import { contributedFiles, contributions } from '../src/contributions/contributions';
import { withAgentsTable } from './agents-table';
import { referencePages } from './reference-pages';

writeFileSync('package.json', `${JSON.stringify({ ...packageJson, contributes: contributions() }, null, 2)}\n`);
for (const [file, text] of Object.entries({ ...contributedFiles(), ...referencePages() })) writeFileSync(file, text);
writeFileSync('README.md', withAgentsTable(readFileSync('README.md', 'utf8')));
