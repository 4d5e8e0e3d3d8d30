import type { Command } from '../options.js';

export const strategy: Command[] = [];
