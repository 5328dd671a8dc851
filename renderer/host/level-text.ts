export function looksLikeLevel(text: string): boolean {
  return /^\s*\{/.test(text) && /"spall"\s*:/.test(text);
}
