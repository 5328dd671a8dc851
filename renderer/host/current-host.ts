import { createBrowserHost } from './browser-host.ts';
import type { Host } from './host.ts';

/** The desktop app's preload provides its own. */
export const host: Host = (globalThis as { desktopHost?: Host }).desktopHost ?? createBrowserHost();
