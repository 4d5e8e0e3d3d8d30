import type { Command } from '../options.js';

export const queue: Command[] = [];
