/** Lets the app tests wait on state and find things on screen, as `window.spall`. They act only by mouse and keys. */
export function exposeToTests(values: Readonly<Record<string, unknown>>): void {
  const page = globalThis as { spall?: object };
  page.spall = { ...page.spall, ...values };
}
