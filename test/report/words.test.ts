import { expect, test } from 'vitest';
import { percentRange } from '../../src/words.js';

test.for([
  [[0.635, 0.654], '63.5% to 65.4%'],
  [[0.9976, 0.9982], '99.76% to 99.82%'],
  [[0.5, 0.5], '50.0% to 50.0%'],
])('the interval %j reads %s', ([interval, text]) => {
  expect(percentRange(interval)).toBe(text);
});

test.for([
  [[0, 0.00128], [0, 0.001], '0% to 0.13%'],
  [[0.531, 0.5504], [0.45, 0.55], '53.10% to 55.04%'],
  [[0.531, 0.549], [0.45, 0.55], '53.1% to 54.9%'],
])('the interval %j, judged against %j, reads %s', ([interval, edges, text]) => {
  expect(percentRange(interval, edges)).toBe(text);
});
