// Writes the JSON Schema that editors use. A test fails when the file is out of date.

import { writeFileSync } from 'node:fs';
import { editorSchema } from '../dist/scenario/editor-schema.js';

writeFileSync('scenarios/scenario.schema.json', `${JSON.stringify(editorSchema(), null, 2)}\n`);
