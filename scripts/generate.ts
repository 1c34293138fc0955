// Writes what the code defines into package.json, media and the manual. A unit test fails when they drift apart.
import { writeFileSync } from 'node:fs';
import packageJson from '../package.json';
import { contributedFiles, contributions } from '../src/contributions/contributions';
import { referencePages } from './reference-pages';

writeFileSync('package.json', `${JSON.stringify({ ...packageJson, contributes: contributions() }, null, 2)}\n`);
for (const [file, text] of Object.entries({ ...contributedFiles(), ...referencePages() })) writeFileSync(file, text);
