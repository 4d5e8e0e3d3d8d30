// The workbench's script. The page starts its workers from this same text, so the engine is in the file once.

import { serve } from '../report/live/workers.js';
import { ASKER, serveQuestion } from './ask/asker.js';

if (typeof document !== 'undefined') {
  const script = document.currentScript?.textContent ?? '';
  // A worker has no use for the editor, and would be slower to start if it set one up.
  import('./app.js').then(({ start }) => start(script));
} else if (self.name === ASKER) serveQuestion();
else serve();
