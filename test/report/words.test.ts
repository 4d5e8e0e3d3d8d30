import { expect, test } from 'vitest';
import { percentRange } from '../../src/words.js';

test.for([
  [[0.635, 0.654], '63.5% to 65.4%'],
  [[0.9976, 0.9982], '99.76% to 99.82%'],
  [[0.5, 0.5], '50.0% to 50.0%'],
])('the interval %j reads %s', ([interval, text]) => {
  expect(percentRange(interval)).toBe(text);
});
