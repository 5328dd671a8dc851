/** A fault in a user's file or arguments, not in Spall. The message names the file, the place, the cause and the way out. */
export class InputError extends Error {
  override name = 'InputError';
}
