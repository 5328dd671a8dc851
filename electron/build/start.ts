import { spawnSync } from 'node:child_process';
import { APP_FOLDER, buildApp } from './build-app.ts';
import { findElectron, nodeTooOld, SANDBOX_SWITCHES } from './electron-runtime.ts';
import { serveToBrowser } from './serve-to-browser.ts';

/** The browser keeps levels and unsaved work by address, so the port should be the same each time. */
const USUAL_PORT = 5820;

/** Gives the reason where there can be no window; otherwise it ends the process when the window closes. */
function runDesktopApp(args: readonly string[]): string {
  if (args.includes('--browser')) return 'You asked for the browser.';
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return 'There is no display for Electron to open a window on.';
  }
  console.log('Starting Electron. The first start downloads its runtime.');
  const electron = findElectron();
  if (!electron) return `Electron's runtime could not be downloaded. ${nodeTooOld() ?? ''}`.trim();
  // npm runs scripts in the project's folder, but a level is named from where the command was typed.
  const { status } = spawnSync(electron, [...SANDBOX_SWITCHES, APP_FOLDER, ...args], {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  });
  return status === 0 ? process.exit(0) : 'Electron could not run on this machine.';
}

console.log('Building Spall…');
await buildApp();
const reason = runDesktopApp(process.argv.slice(2));
const { address } = await serveToBrowser(APP_FOLDER, USUAL_PORT).catch(() => serveToBrowser(APP_FOLDER, 0));
console.log(`${reason} The same editor is served to your browser instead:\n\n  ${address}\n\nPress Ctrl+C to stop.`);
