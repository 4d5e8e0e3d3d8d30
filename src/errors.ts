/** The user's input is wrong. The message is for them, so it is shown with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The input was fine, but the fights could not be finished: a plugin failed, say. */
export class RunError extends Error {
  override name = 'RunError';
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
