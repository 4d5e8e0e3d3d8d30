import type { Command } from '../options.js';

export const studies: Command[] = [];
